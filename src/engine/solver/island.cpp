#include "engine/solver/island.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <numeric>

#include "numerics/tolerances.h"

namespace fb {
namespace {

std::vector<std::size_t> free_nodes_of(const System& system, const std::vector<ContactPoint>& points) {
  std::vector<std::size_t> nodes;
  nodes.reserve(2 * points.size());
  for (const ContactPoint& point : points) {
    for (const Term& term : point.rows.terms) {
      if (system.is_free(term.node)) nodes.push_back(term.node);
    }
  }
  std::ranges::sort(nodes);
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  return nodes;
}

std::vector<double> inverse_masses(const System& system, const std::vector<std::size_t>& nodes, double time) {
  std::vector<double> masses(nodes.size());
  std::ranges::transform(nodes, masses.begin(), [&](std::size_t node) { return system.inverse_mass_at(node, time); });
  return masses;
}

// A row of discs that is θ off straight holds by θ² without friction, but wedges by μθ with it. A path's drag on a
// stuck point shows only against stiff springs.
double softness_of(const System& system, const std::vector<ContactPoint>& points) {
  bool can_wedge = false;
  for (const ContactPoint& point : points) {
    const auto& terms = point.rows.terms;
    if (std::ranges::any_of(terms, [&](const Term& term) { return system.nodes[term.node].path != nullptr; }))
      return tolerance::free_direction * tolerance::free_direction;
    const auto is_free = [&](const Term& term) { return system.is_free(term.node); };
    const auto is_angle = [&](const Term& term) { return system.nodes[term.node].is_angle; };
    can_wedge = can_wedge || (point.law.is_rough() && std::ranges::count_if(terms, is_free) > 1 &&
                              std::ranges::none_of(terms, is_angle));
  }
  return tolerance::free_direction * (can_wedge ? 1 : tolerance::free_direction);
}

}  // namespace

Island::Island(const System& system, std::vector<ContactPoint> members)
    : points(std::move(members)),
      system_(&system),
      free_nodes_(free_nodes_of(system, points)),
      rows_(inverse_masses(system, free_nodes_, 0), softness_of(system, points)),
      loses_mass_(std::ranges::any_of(
          system.burning, [&](std::size_t body) { return std::ranges::binary_search(free_nodes_, body); })) {
  number_slots();
  lay_out_rows();
}

void Island::number_slots() {
  first_slots_.reserve(points.size());
  slots_.reserve(2 * points.size());
  for (const ContactPoint& point : points) {
    first_slots_.push_back(slots_.size());
    for (const Term& term : point.rows.terms) {
      const auto place =
          system_->is_free(term.node) ? std::ranges::lower_bound(free_nodes_, term.node) : free_nodes_.end();
      slots_.push_back(static_cast<std::size_t>(place - free_nodes_.begin()));
      is_driven_ = is_driven_ || system_->nodes[term.node].path;
    }
  }
}

// A point has a block to itself, except that two smooth rows on the same nodes, as a pin has, share one. A route may
// pass one node twice.
void Island::lay_out_rows() {
  const auto is_single = [](const ContactPoint& point) { return point.law.two_sided && !point.law.is_rough(); };
  std::vector<TermPlace>& places = rows_.places;
  places.reserve(slots_.size());
  block_terms_.reserve(slots_.size());
  first_rows_.reserve(points.size());
  std::uint32_t blocks = 0;
  std::ptrdiff_t first_term = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const bool shares =
        i > 0 && first_rows_.back() % 2 == 0 && is_single(points[i]) && is_single(points[i - 1]) &&
        std::ranges::equal(points[i].rows.terms, points[i - 1].rows.terms, {}, &Term::node, &Term::node);
    first_rows_.push_back(shares ? first_rows_.back() + 1 : 2 * blocks++);
    if (!shares) first_term = std::ssize(places);
    for (const std::size_t slot : std::span(slots_of(points[i]), points[i].rows.terms.size())) {
      const TermPlace place{blocks - 1, static_cast<std::uint32_t>(slot)};
      const auto same = std::find(places.begin() + first_term, places.end(), place);
      block_terms_.push_back(static_cast<std::size_t>(same - places.begin()));
      if (same == places.end() && slot < free_nodes_.size()) places.push_back(place);
    }
  }
  rows_.bias.resize(2 * blocks);
  rows_.is_held.resize(2 * blocks);
}

// Nodes that are not free only add their known motion to the bias.
void Island::write_rows(std::span<const Vec2> u, Pushes pushes) {
  if (loses_mass_) rows_.set_inverse_masses(inverse_masses(*system_, free_nodes_, points.front().time));
  rows_.terms.assign(rows_.places.size(), {});
  std::ranges::fill(rows_.bias, 0);
  std::ranges::fill(rows_.is_held, 0);
  for (std::size_t i = 0; i < points.size(); ++i) {
    ContactPoint& point = points[i];
    const std::size_t row = first_rows_[i];
    const bool has_normal = point.mode.closed && !point.law.is_soft();
    const bool sticks = point.mode.closed && point.mode.friction == FrictionMode::Stuck;
    point.normal_row = has_normal ? std::optional(row) : std::nullopt;
    point.stick_row = sticks ? std::optional(row + 1) : std::nullopt;
    if (!has_normal && !sticks) continue;
    const double tilt = pushes == Pushes::All ? point.friction_per_normal() : 0;
    double normal_bias = point.rows.normal_bias;
    double tangent_bias = point.rows.tangent_bias;
    std::size_t index = first_slots_[i];
    for (const Term& term : point.rows.terms) {
      if (slots_[index] < free_nodes_.size()) {
        BlockTerm& own = rows_.terms[block_terms_[index]];
        if (has_normal) {
          own.measure[row % 2] += term.normal;
          own.push[row % 2] += term.normal + tilt * term.tangent;
        }
        if (sticks) own.push[1] = own.measure[1] += term.tangent;
      } else if (!u.empty()) {
        normal_bias += dot(term.normal, u[term.node]);
        tangent_bias += dot(term.tangent, u[term.node]);
      }
      ++index;
    }
    if (has_normal) rows_.hold(row, normal_bias);
    if (sticks) rows_.hold(row + 1, tangent_bias);
  }
}

void Island::judge_rank() {
  write_rows({}, Pushes::GeometryOnly);
  rows_.judge_rank();
}

std::vector<Vec2> Island::share_of(std::span<const Vec2> u) const {
  std::vector<Vec2> share(free_nodes_.size());
  for (std::size_t i = 0; i < share.size(); ++i) share[i] = u[free_nodes_[i]];
  return share;
}

void Island::put_back(std::span<const Vec2> share, std::span<Vec2> u) const {
  for (std::size_t i = 0; i < share.size(); ++i) u[free_nodes_[i]] = share[i];
}

void Island::solve(std::span<Vec2> u, Pushes pushes, Holding holding) {
  for (ContactPoint& point : points) {
    point.force = {};
    if (!point.mode.closed || !point.law.is_soft() || pushes != Pushes::All) continue;
    point.force.normal = -point.law.stiffness * point.rows.gap - point.law.damping * point.rows.parting;
    point.push(*system_, {point.force.normal, point.friction_per_normal() * point.force.normal}, u);
  }
  unconstrained_.resize(free_nodes_.size());
  for (std::size_t i = 0; i < free_nodes_.size(); ++i) unconstrained_[i] = u[free_nodes_[i]];
  constrained_ = unconstrained_;
  write_rows(u, pushes);
  rows_.solve(constrained_, holding);
  for (ContactPoint& point : points) {
    if (point.normal_row) point.force.normal = rows_.multiplier(*point.normal_row);
    point.force.friction =
        point.stick_row ? rows_.multiplier(*point.stick_row) : point.friction_per_normal() * point.force.normal;
  }
  note_scales();
  // What is left when forces cancel is rounding error. Dropping it keeps a body at rest exactly so.
  for (std::size_t i = 0; i < free_nodes_.size(); ++i) {
    const double noise = tolerance::row_residual * std::min(extent(unconstrained_[i]), motion_scale_);
    u[free_nodes_[i]] = extent(constrained_[i]) < noise ? Vec2{} : constrained_[i];
  }
}

// The mean of the given motion is weighted by mass, so that a light body cannot inflate it.
void Island::note_scales() {
  double mass = 0;
  double momentum = 0;
  motion_scale_ = 0;
  for (std::size_t i = 0; i < free_nodes_.size(); ++i) {
    const double own = system_->nodes[free_nodes_[i]].mass;
    mass += own;
    momentum += own * extent(unconstrained_[i]);
    motion_scale_ = std::max(motion_scale_, extent(constrained_[i]));
  }
  if (mass > 0) motion_scale_ = std::max(motion_scale_, momentum / mass);
  node_forces_.resize(free_nodes_.size() + 1);
  for (std::size_t i = 0; i < free_nodes_.size(); ++i)
    node_forces_[i] = system_->nodes[free_nodes_[i]].mass * std::max(extent(unconstrained_[i]), motion_scale_);
  node_forces_.back() = infinity;
  has_finite_forces_ = true;
  for (const ContactPoint& point : points) {
    const double size = std::abs(point.force.normal) + std::abs(point.force.friction);
    has_finite_forces_ = has_finite_forces_ && std::isfinite(size);
    for (const std::size_t slot : std::span(slots_of(point), point.rows.terms.size()))
      node_forces_[slot] = std::max(node_forces_[slot], size);
  }
}

double Island::force_scale(const ContactPoint& point) const {
  double least = infinity;
  for (const std::size_t slot : std::span(slots_of(point), point.rows.terms.size()))
    least = std::min(least, node_forces_[slot]);
  return std::isinf(least) ? 0 : least;
}

ContactForce Island::strained_force(const ContactPoint& point) const {
  if (!rows_.has_dependent_rows()) return point.force;
  const double noise = tolerance::acceptable_breach * motion_scale_;
  return {point.normal_row ? rows_.strained_multiplier(*point.normal_row, noise) : point.force.normal,
          point.stick_row ? rows_.strained_multiplier(*point.stick_row, noise) : point.force.friction};
}

bool Island::is_dragged(const ContactPoint& point, double fraction) const {
  return is_driven_ && point.stick_row && rows_.contradiction(*point.stick_row) > fraction * motion_scale_;
}

bool Island::can_slip(const ContactPoint& point) {
  std::vector<Vec2> response(free_nodes_.size() + 1);
  const std::size_t* slots = slots_of(point);
  const auto& terms = point.rows.terms;
  for (std::size_t i = 0; i < terms.size(); ++i)
    response[slots[i]] += system_->inverse_mass_at(terms[i].node, point.time) * terms[i].tangent;
  const auto slip = [&] {
    double sum = 0;
    for (std::size_t i = 0; i < terms.size(); ++i) sum += dot(terms[i].tangent, response[slots[i]]);
    return sum;
  };
  const double unhindered = slip();
  std::ranges::fill(rows_.bias, 0);
  rows_.solve(std::span(response).first(free_nodes_.size()), Holding::Rigid);
  return std::abs(slip()) > tolerance::hindered_slip * unhindered;
}

std::vector<Island> split_into_islands(const System& system, std::vector<ContactPoint> points) {
  const std::size_t nodes = system.nodes.size();
  boost::disjoint_sets_with_storage<> sets(nodes + points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (const Term& term : points[i].rows.terms) {
      if (system.is_free(term.node)) sets.union_set(nodes + i, term.node);
    }
  }
  std::vector<std::size_t> sizes(nodes + points.size());
  for (std::size_t i = 0; i < points.size(); ++i) ++sizes[sets.find_set(nodes + i)];
  std::vector<std::vector<ContactPoint>> groups;
  std::vector<std::optional<std::size_t>> group_of(sizes.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::size_t set = sets.find_set(nodes + i);
    std::optional<std::size_t>& group = group_of[set];
    if (!group) {
      group = groups.size();
      groups.emplace_back().reserve(sizes[set]);
    }
    groups[*group].push_back(std::move(points[i]));
  }
  std::vector<Island> islands;
  islands.reserve(groups.size());
  for (std::vector<ContactPoint>& group : groups) islands.emplace_back(system, std::move(group));
  return islands;
}

}  // namespace fb
