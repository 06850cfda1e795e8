#include "engine/dynamics/island.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

#include "engine/core/run_failure.h"

namespace fb {
namespace {

double extent(Vec2 v) { return std::abs(v.x) + std::abs(v.y); }

// Saturated friction is −μ |N| along the slip, so it is this multiple of N.
double friction_per_normal(const Touch& touch) {
  const Contact& contact = touch.contact;
  return contact.is_saturated() ? -touch.friction_coefficient() * contact.slip_sign * contact.press_sign : 0;
}

}  // namespace

double Touch::normal_motion(std::span<const Vec2> u) const {
  double sum = frame.normal_bias;
  for (const Lever& lever : frame.levers) sum += dot(lever.normal, u[lever.node]);
  return sum;
}

double Touch::tangent_motion(std::span<const Vec2> u) const {
  double sum = frame.tangent_bias;
  for (const Lever& lever : frame.levers) sum += dot(lever.tangent, u[lever.node]);
  return sum;
}

Island::Island(const System& system, std::vector<Touch> members) : touches(std::move(members)), system_(&system) {
  for (const Touch& touch : touches) {
    for (const Lever& lever : touch.frame.levers) {
      if (system.is_free(lever.node)) free_nodes_.push_back(lever.node);
      if (system.nodes[lever.node].path) is_driven_ = true;
    }
  }
  std::ranges::sort(free_nodes_);
  free_nodes_.erase(std::unique(free_nodes_.begin(), free_nodes_.end()), free_nodes_.end());
}

void Island::measure(const Motion& motion) {
  for (Touch& touch : touches) fb::measure(*system_, touch.contact, motion, touch.frame);
}

// Nodes that are not free only add their known motion to the bias.
void Island::write_rows(std::span<const Vec2> u, Pushes pushes) {
  rows_.terms.clear();
  rows_.bias.clear();
  const auto add_row = [&](const ContactFrame& frame, Vec2 Lever::*measured, double tilt, double bias) {
    for (const Lever& lever : frame.levers) {
      if (system_->is_free(lever.node)) {
        rows_.terms.push_back({rows_.bias.size(), lever.node, lever.*measured, lever.*measured + tilt * lever.tangent});
      } else if (!u.empty()) {
        bias += dot(lever.*measured, u[lever.node]);
      }
    }
    rows_.bias.push_back(bias);
    return rows_.bias.size() - 1;
  };
  for (Touch& touch : touches) {
    touch.normal_row = touch.stick_row = std::nullopt;
    if (!touch.contact.closed) continue;
    const double tilt = pushes == Pushes::All ? friction_per_normal(touch) : 0;
    if (!touch.contact.is_soft())
      touch.normal_row = add_row(touch.frame, &Lever::normal, tilt, touch.frame.normal_bias);
    if (touch.contact.grip == Grip::Stuck)
      touch.stick_row = add_row(touch.frame, &Lever::tangent, 0, touch.frame.tangent_bias);
  }
}

void Island::analyse() {
  write_rows({}, Pushes::GeometryOnly);
  rows_.analyse(system_->inverse_mass);
  rows_.judge_rank();
}

void Island::look_for_linkage() {
  std::vector<const Tether*> links(touches.size());
  for (const Touch& touch : touches) {
    const Contact& contact = touch.contact;
    if (contact.shape != ContactShape::Tether || system_->tethers[contact.other].nodes.size() != 2) return;
  }
  for (std::size_t row = 0; row < touches.size(); ++row)
    links[rows_.place_of(row)] = &system_->tethers[touches[row].contact.other];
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
  for (Touch& touch : touches) {
    touch.normal_force = touch.friction_force = 0;
    const Material& material = touch.contact.material;
    if (!touch.contact.closed || !touch.contact.is_soft() || pushes != Pushes::All) continue;
    touch.normal_force = -material.stiffness * touch.frame.gap - material.damping * touch.frame.parting;
    for (const Lever& lever : touch.frame.levers) {
      u[lever.node] += (system_->inverse_mass[lever.node] * touch.normal_force) *
                       (lever.normal + friction_per_normal(touch) * lever.tangent);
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
  for (Touch& touch : touches) {
    if (touch.normal_row) touch.normal_force = rows_.multiplier(*touch.normal_row);
    touch.friction_force =
        touch.stick_row ? rows_.multiplier(*touch.stick_row) : friction_per_normal(touch) * touch.normal_force;
    force_scale_ = std::max(force_scale_, std::abs(touch.normal_force));
  }
}

ContactForce Island::strained_force(const Touch& touch) const {
  const double noise = acceptable_breach * motion_scale_;
  return {touch.normal_row ? rows_.strained_multiplier(*touch.normal_row, noise) : touch.normal_force,
          touch.stick_row ? rows_.strained_multiplier(*touch.stick_row, noise) : touch.friction_force};
}

// In a heap, rows that are only nearly dependent leave such a slip too.
bool Island::is_dragged(const Touch& touch, double fraction) const {
  constexpr std::size_t most_touches = 8;
  return is_driven_ && touches.size() <= most_touches && touch.stick_row &&
         rows_.contradiction(*touch.stick_row) > fraction * motion_scale_;
}

bool Island::can_slip(const Touch& touch) {
  std::vector<Vec2> response(system_->nodes.size());
  for (const Lever& lever : touch.frame.levers)
    response[lever.node] += system_->inverse_mass[lever.node] * lever.tangent;
  const auto slip = [&] { return touch.tangent_motion(response) - touch.frame.tangent_bias; };
  const double unhindered = slip();
  std::ranges::fill(rows_.bias, 0);
  rows_.solve(response);
  return std::abs(slip()) > 1e-10 * unhindered;
}

Touch measured_touch(const System& system, const Contact& contact, const Motion& motion, std::size_t index) {
  Touch touch{.contact = contact, .index = index};
  measure(system, contact, motion, touch.frame);
  return touch;
}

std::vector<PartRef> parts_in(const System& system, const Island& island) {
  std::vector<PartRef> parts;
  for (const Touch& touch : island.touches) {
    const PartRef part = touched_part(system, touch.contact);
    if (std::ranges::count(parts, part) == 0) parts.push_back(part);
  }
  return parts;
}

void fail_as_crushed(const System& system, const Island& island) {
  const std::vector<PartRef> culprits = parts_in(system, island);
  throw RunFailure({FailureKind::ContradictoryConstraints,
                    list_names(system, culprits) + " cannot all hold: a body is being crushed or torn.", culprits});
}

std::vector<Island> split_into_islands(const System& system, std::vector<Touch> touches) {
  const std::size_t nodes = system.nodes.size();
  boost::disjoint_sets_with_storage<> sets(nodes + touches.size());
  for (std::size_t i = 0; i < touches.size(); ++i) {
    for (const Lever& lever : touches[i].frame.levers) {
      if (system.is_free(lever.node)) sets.union_set(nodes + i, lever.node);
    }
  }
  std::vector<std::vector<Touch>> groups;
  std::vector<std::optional<std::size_t>> group_of(nodes + touches.size());
  for (std::size_t i = 0; i < touches.size(); ++i) {
    std::optional<std::size_t>& group = group_of[sets.find_set(nodes + i)];
    if (!group) {
      group = groups.size();
      groups.emplace_back();
    }
    groups[*group].push_back(std::move(touches[i]));
  }
  std::vector<Island> islands;
  islands.reserve(groups.size());
  for (std::vector<Touch>& group : groups) islands.emplace_back(system, std::move(group));
  return islands;
}

}  // namespace fb
