#include "engine/dynamics/island.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

#include "engine/core/run_failure.h"

namespace fb {
namespace {

double extent(Vec2 v) { return std::abs(v.x) + std::abs(v.y); }

// Saturated friction is −μ |N| along the slip, so it is this multiple of N.
double friction_per_normal(const ContactPoint& point) {
  const Contact& contact = point.contact;
  return contact.is_saturated() ? -point.friction_coefficient() * contact.slip_sign * contact.press_sign : 0;
}

}  // namespace

double ContactPoint::normal_motion(std::span<const Vec2> u) const {
  double sum = rows.normal_bias;
  for (const Term& term : rows.terms) sum += dot(term.normal, u[term.node]);
  return sum;
}

double ContactPoint::tangent_motion(std::span<const Vec2> u) const {
  double sum = rows.tangent_bias;
  for (const Term& term : rows.terms) sum += dot(term.tangent, u[term.node]);
  return sum;
}

Island::Island(const System& system, std::vector<ContactPoint> members) : points(std::move(members)), system_(&system) {
  for (const ContactPoint& point : points) {
    for (const Term& term : point.rows.terms) {
      if (system.is_free(term.node)) free_nodes_.push_back(term.node);
      if (system.nodes[term.node].path) is_driven_ = true;
    }
  }
  std::ranges::sort(free_nodes_);
  free_nodes_.erase(std::unique(free_nodes_.begin(), free_nodes_.end()), free_nodes_.end());
}

void Island::measure(const Motion& motion) {
  for (ContactPoint& point : points) fb::measure(*system_, point.contact, motion, point.rows);
}

// Nodes that are not free only add their known motion to the bias.
void Island::write_rows(std::span<const Vec2> u, Pushes pushes) {
  rows_.terms.clear();
  rows_.bias.clear();
  const auto add_row = [&](const ContactRows& rows, Vec2 Term::*measured, double tilt, double bias) {
    for (const Term& term : rows.terms) {
      if (system_->is_free(term.node)) {
        rows_.terms.push_back({rows_.bias.size(), term.node, term.*measured, term.*measured + tilt * term.tangent});
      } else if (!u.empty()) {
        bias += dot(term.*measured, u[term.node]);
      }
    }
    rows_.bias.push_back(bias);
    return rows_.bias.size() - 1;
  };
  for (ContactPoint& point : points) {
    point.normal_row = point.stick_row = std::nullopt;
    if (!point.contact.closed) continue;
    const double tilt = pushes == Pushes::All ? friction_per_normal(point) : 0;
    if (!point.contact.is_soft()) point.normal_row = add_row(point.rows, &Term::normal, tilt, point.rows.normal_bias);
    if (point.contact.friction == FrictionMode::Stuck)
      point.stick_row = add_row(point.rows, &Term::tangent, 0, point.rows.tangent_bias);
  }
}

void Island::analyse() {
  write_rows({}, Pushes::GeometryOnly);
  rows_.analyse(system_->inverse_mass);
  rows_.judge_rank();
}

void Island::look_for_linkage() {
  std::vector<StraightLink> links(points.size());
  for (std::size_t row = 0; row < points.size(); ++row) {
    const Contact& contact = points[row].contact;
    if (contact.shape != ContactShape::Constraint) return;
    const std::optional<StraightLink> link = system_->constraints[contact.other].law->as_straight_link();
    if (!link) return;
    links[rows_.place_of(row)] = *link;
  }
  linkage_ = std::make_unique<Linkage>(*system_, links);
}

void Island::begin_step(const Motion& start, std::vector<Vec2>& scratch) {
  is_quick_ = linkage_ && linkage_->is_well_conditioned(start, scratch);
  if (is_quick_ && !rows_.has_dependent_rows()) return;
  measure(start);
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

void Island::solve(std::span<Vec2> u, Pushes pushes) {
  for (ContactPoint& point : points) {
    point.normal_force = point.friction_force = 0;
    const Material& material = point.contact.material;
    if (!point.contact.closed || !point.contact.is_soft() || pushes != Pushes::All) continue;
    point.normal_force = -material.stiffness * point.rows.gap - material.damping * point.rows.parting;
    for (const Term& term : point.rows.terms) {
      u[term.node] += (system_->inverse_mass[term.node] * point.normal_force) *
                      (term.normal + friction_per_normal(point) * term.tangent);
    }
  }
  unconstrained_.clear();
  for (const std::size_t node : free_nodes_) unconstrained_.push_back(u[node]);
  write_rows(u, pushes);
  rows_.factor();
  rows_.solve(u);

  force_scale_ = 0;
  double mass = 0;
  double momentum = 0;
  motion_scale_ = 0;
  for (std::size_t i = 0; i < free_nodes_.size(); ++i) {
    Vec2& result = u[free_nodes_[i]];
    // What is left when forces cancel is rounding error. Dropping it keeps a body at rest exactly so.
    if (extent(result) < 1e-15 * extent(unconstrained_[i])) result = {};
    const double node_mass = system_->nodes[free_nodes_[i]].mass;
    force_scale_ = std::max(force_scale_, node_mass * extent(unconstrained_[i]));
    motion_scale_ = std::max(motion_scale_, extent(result));
    mass += node_mass;
    momentum += node_mass * extent(unconstrained_[i]);
  }
  if (mass > 0) motion_scale_ = std::max(motion_scale_, momentum / mass);
  for (ContactPoint& point : points) {
    if (point.normal_row) point.normal_force = rows_.multiplier(*point.normal_row);
    point.friction_force =
        point.stick_row ? rows_.multiplier(*point.stick_row) : friction_per_normal(point) * point.normal_force;
    force_scale_ = std::max(force_scale_, std::abs(point.normal_force));
  }
}

ContactForce Island::strained_force(const ContactPoint& point) const {
  const double noise = acceptable_breach * motion_scale_;
  return {point.normal_row ? rows_.strained_multiplier(*point.normal_row, noise) : point.normal_force,
          point.stick_row ? rows_.strained_multiplier(*point.stick_row, noise) : point.friction_force};
}

// In a heap, rows that are only nearly dependent leave such a slip too.
bool Island::is_dragged(const ContactPoint& point, double fraction) const {
  constexpr std::size_t most_touches = 8;
  return is_driven_ && points.size() <= most_touches && point.stick_row &&
         rows_.contradiction(*point.stick_row) > fraction * motion_scale_;
}

bool Island::can_slip(const ContactPoint& point) {
  std::vector<Vec2> response(system_->nodes.size());
  for (const Term& term : point.rows.terms) response[term.node] += system_->inverse_mass[term.node] * term.tangent;
  const auto slip = [&] { return point.tangent_motion(response) - point.rows.tangent_bias; };
  const double unhindered = slip();
  std::ranges::fill(rows_.bias, 0);
  rows_.solve(response);
  return std::abs(slip()) > 1e-10 * unhindered;
}

ContactPoint measured_point(const System& system, const Contact& contact, const Motion& motion, std::size_t index) {
  ContactPoint point{.contact = contact, .index = index};
  measure(system, contact, motion, point.rows);
  return point;
}

std::vector<PartRef> parts_in(const System& system, const Island& island) {
  std::vector<PartRef> parts;
  for (const ContactPoint& point : island.points) {
    const PartRef part = touched_part(system, point.contact);
    if (std::ranges::count(parts, part) == 0) parts.push_back(part);
  }
  return parts;
}

void fail_as_crushed(const System& system, const Island& island) {
  const std::vector<PartRef> culprits = parts_in(system, island);
  throw RunFailure({FailureKind::ContradictoryConstraints,
                    list_names(system, culprits) + " cannot all hold: a body is being crushed or torn.", culprits});
}

std::vector<Island> split_into_islands(const System& system, std::vector<ContactPoint> points) {
  const std::size_t nodes = system.nodes.size();
  boost::disjoint_sets_with_storage<> sets(nodes + points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (const Term& term : points[i].rows.terms) {
      if (system.is_free(term.node)) sets.union_set(nodes + i, term.node);
    }
  }
  std::vector<std::vector<ContactPoint>> groups;
  std::vector<std::optional<std::size_t>> group_of(nodes + points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    std::optional<std::size_t>& group = group_of[sets.find_set(nodes + i)];
    if (!group) {
      group = groups.size();
      groups.emplace_back();
    }
    groups[*group].push_back(std::move(points[i]));
  }
  std::vector<Island> islands;
  islands.reserve(groups.size());
  for (std::vector<ContactPoint>& group : groups) islands.emplace_back(system, std::move(group));
  return islands;
}

}  // namespace fb
