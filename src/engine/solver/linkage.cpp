#include "engine/solver/linkage.h"

#include <algorithm>
#include <map>
#include <utility>

#include "numerics/ordering.h"
#include "numerics/tolerances.h"

namespace fb {

namespace {

// Each link comes at the place of its last free node.
void order_links(const System& system, std::span<const std::size_t> free_nodes, std::vector<StraightLink>& links) {
  if (free_nodes.size() <= 2) return;
  const auto slot_of = [&](std::size_t node) {
    return static_cast<std::size_t>(std::ranges::lower_bound(free_nodes, node) - free_nodes.begin());
  };
  std::vector<std::pair<std::size_t, std::size_t>> edges;
  for (const StraightLink& link : links) {
    if (system.is_free(link.from) && system.is_free(link.to)) edges.emplace_back(slot_of(link.from), slot_of(link.to));
  }
  const std::vector<std::size_t> places = narrow_band_places(free_nodes.size(), edges);
  std::vector<std::array<std::size_t, 3>> order;  // the later place, the earlier, and the link
  order.reserve(links.size());
  for (const StraightLink& link : links) {
    const std::size_t from = places[slot_of(system.is_free(link.from) ? link.from : link.to)];
    const std::size_t to = places[slot_of(system.is_free(link.to) ? link.to : link.from)];
    order.push_back({std::max(from, to), std::min(from, to), order.size()});
  }
  std::ranges::sort(order);
  const std::vector<StraightLink> given = links;
  std::ranges::transform(order, links.begin(), [&](const auto& entry) { return given[entry.back()]; });
}

}  // namespace

std::optional<Linkage> Linkage::of(const System& system, std::span<const std::size_t> free_nodes,
                                   std::vector<StraightLink> links) {
  constexpr std::size_t widest_mean = 12;
  order_links(system, free_nodes, links);
  Linkage linkage;
  std::map<std::size_t, std::size_t> first_row_at;
  for (const StraightLink& given : links) {
    Link link{given.from, given.to};
    const StraightLink* next = &given == &links.back() ? nullptr : &given + 1;
    if (linkage.links_.empty() ? next != nullptr && (link.from == next->from || link.from == next->to)
                               : link.to == linkage.links_.back().to)
      std::swap(link.from, link.to);
    link.from_mobility = system.inverse_mass[link.from];
    link.to_mobility = system.inverse_mass[link.to];
    link.length = given.length;
    link.first = linkage.links_.size();
    link.start = linkage.entries_.size();
    for (const std::size_t node : {given.from, given.to}) {
      const std::size_t row = first_row_at.try_emplace(node, linkage.links_.size()).first->second;
      if (system.is_free(node)) link.first = std::min(link.first, row);
    }
    for (const Link& other : std::span(linkage.links_).subspan(link.first)) {
      const auto sign = [&](std::size_t node) { return (node == other.to ? 1 : 0) - (node == other.from ? 1 : 0); };
      linkage.entries_.push_back({link.to_mobility * sign(link.to) - link.from_mobility * sign(link.from)});
    }
    linkage.largest_mobility_ = std::max({linkage.largest_mobility_, link.from_mobility, link.to_mobility});
    linkage.is_chain_ = linkage.is_chain_ && (linkage.links_.empty() || (link.first + 1 == linkage.links_.size() &&
                                                                         link.from == linkage.links_.back().to &&
                                                                         link.to != linkage.links_.back().from));
    linkage.links_.push_back(link);
    if (linkage.entries_.size() > widest_mean * links.size()) return std::nullopt;
  }
  for (const auto& [node, row] : first_row_at) linkage.nodes_.push_back(node);
  return linkage;
}

// The matrix is tridiagonal. Each pivot is the ratio of two leading minors, whose recurrence waits for no division.
template <class Bias>
void Linkage::solve_chain(const Motion& motion, std::span<Vec2> u, const Bias& bias) {
  double leading = 1;
  double leading_before = 0;
  double inverse_pivot = 0;
  double excess = 0;
  Vec2 leg_before;
  for (Link& link : links_) {
    const Vec2 leg = link.leg = motion.position(link.to) - motion.position(link.from);
    const double coupling = link.from_mobility * dot(leg, std::exchange(leg_before, leg));
    link.upper = coupling * inverse_pivot;
    excess = dot(leg, u[link.to] - u[link.from]) + bias(link) + link.upper * excess;
    const double next =
        (link.from_mobility + link.to_mobility) * dot(leg, leg) * leading - coupling * coupling * leading_before;
    link.inverse_pivot = inverse_pivot = leading / next;
    link.multiplier = excess * inverse_pivot;
    leading_before = std::exchange(leading, next);
    if (leading > 1e-100 && leading < 1e100) continue;
    leading_before = inverse_pivot;
    leading = 1;
  }
  double carried = 0;
  Vec2 pull_after;
  for (std::size_t i = links_.size(); i-- > 0;) {
    const Link& link = links_[i];
    const double multiplier = link.multiplier + carried;
    carried = link.upper * multiplier;
    const Vec2 pull = multiplier * link.leg;
    u[link.to] += link.to_mobility * (std::exchange(pull_after, pull) - pull);
  }
  u[links_.front().from] += links_.front().from_mobility * pull_after;
}

// A = L D Lᵀ inside the envelope. Each row is assembled, factored and substituted forward while it is at hand.
template <class Bias>
void Linkage::solve(const Motion& motion, std::span<Vec2> u, const Bias& bias) {
  if (is_chain_) return solve_chain(motion, u, bias);
  for (std::size_t i = 0; i < links_.size(); ++i) {
    Link& link = links_[i];
    const Vec2 leg = motion.position(link.to) - motion.position(link.from);
    link.leg = leg;
    double pivot = (link.from_mobility + link.to_mobility) * dot(leg, leg);
    double excess = dot(leg, u[link.to] - u[link.from]) + bias(link);
    Entry* row = entries_.data() + link.start;
    for (std::size_t j = link.first; j < i; ++j) {
      const Link& other = links_[j];
      Entry& entry = row[j - link.first];
      double scaled = entry.mobility * dot(leg, other.leg);
      for (std::size_t k = std::max(link.first, other.first); k < j; ++k) {
        scaled -= row[k - link.first].scaled * entries_[other.start + k - other.first].lower;
      }
      entry.scaled = scaled;
      entry.lower = scaled * other.inverse_pivot;
      pivot -= scaled * entry.lower;
      excess -= scaled * other.multiplier;
    }
    link.inverse_pivot = 1 / pivot;
    link.multiplier = excess * link.inverse_pivot;
  }
  for (std::size_t i = links_.size(); i-- > 0;) {
    const Link& link = links_[i];
    const double multiplier = link.multiplier;
    for (std::size_t j = link.first; j < i; ++j) {
      links_[j].multiplier -= entries_[link.start + j - link.first].lower * multiplier;
    }
    u[link.from] += (link.from_mobility * multiplier) * link.leg;
    u[link.to] -= (link.to_mobility * multiplier) * link.leg;
  }
}

bool Linkage::is_well_conditioned(const Motion& motion, std::vector<Vec2>& scratch) {
  scratch.resize(motion.size());
  solve(motion, scratch, [](const Link&) { return 0.0; });
  return std::ranges::all_of(links_, [&](const Link& link) {
    const double smallness = link.inverse_pivot * largest_mobility_ * dot(link.leg, link.leg);
    return smallness > 0 && smallness < 1 / tolerance::sound_pivot;
  });
}

// |leg| |leg|″ = leg·Δa + (leg × Δv)² / |leg|².
void Linkage::constrain(const Motion& motion, std::span<Vec2> accelerations) {
  solve(motion, accelerations, [&](const Link& link) {
    const double swing = cross(link.leg, motion.velocity(link.to) - motion.velocity(link.from));
    return swing * swing / dot(link.leg, link.leg);
  });
}

// As a fraction of the link's length, beyond what the rounding of its coordinates accounts for.
double Linkage::worst_error(const Motion& motion) const {
  double worst = 0;
  for (const Link& link : links_) {
    const double error = std::abs(norm(motion.position(link.to) - motion.position(link.from)) - link.length) -
                         tolerance::rounding_gap * extent(motion.position(link.from));
    worst = std::isnan(error) ? infinity : std::max(worst, error / link.length);
  }
  return worst;
}

bool Linkage::remove_drift(Motion& motion, std::vector<Vec2>& scratch) {
  scratch.resize(motion.size());
  double worst = worst_error(motion);
  double last = infinity;
  for (int pass = 0; pass < cap::drift_corrections && worst > tolerance::rounding_gap && worst < last / 2; ++pass) {
    for (const std::size_t node : nodes_) scratch[node] = {};
    solve(motion, scratch, [](const Link& link) { return (dot(link.leg, link.leg) - link.length * link.length) / 2; });
    for (const std::size_t node : nodes_) motion.position(node) += scratch[node];
    last = std::exchange(worst, worst_error(motion));
  }
  for (const std::size_t node : nodes_) scratch[node] = motion.velocity(node);
  solve(motion, scratch, [](const Link&) { return 0.0; });
  for (const std::size_t node : nodes_) motion.velocity(node) = scratch[node];
  return worst < tolerance::contradictory_gap;
}

}  // namespace fb
