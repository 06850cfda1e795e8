#include "engine/observe/observation.h"

#include <algorithm>

#include "engine/integrators/flight.h"
#include "engine/observe/link_angles.h"
#include "engine/observe/spread_forces.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

void merge_by_label(std::vector<ForceOnBody>& forces) {
  std::ranges::stable_sort(forces, {}, &ForceOnBody::origin);
  std::size_t kept = 0;
  double weight = 0;
  for (const ForceOnBody& force : forces) {
    const double size = extent(force.force);
    if (kept == 0 || forces[kept - 1].origin() != force.origin()) {
      forces[kept++] = force;
      weight = size;
      continue;
    }
    ForceOnBody& sum = forces[kept - 1];
    weight += size;
    if (size > 0) sum.arm += (size / weight) * (force.arm - sum.arm);
    sum.force += force.force;
    sum.work += force.work;
    sum.torque += force.torque;
  }
  forces.resize(kept);
}

double potential_of(const AppliedForce& force, const Modes& modes, const Motion& motion) {
  return modes.switches[force.window] == 0 ? force.law->potential(motion, force.switches.of(modes.switches)) : 0;
}

}  // namespace

double potential_of_forces(const System& system, const Modes& modes, const Motion& motion) {
  double sum = 0;
  for (const AppliedForce& force : system.forces) sum += potential_of(force, modes, motion);
  return sum;
}

double kinetic_energy(const System& system, const Motion& motion) {
  double sum = 0;
  for (std::size_t node = 0; node < motion.size(); ++node) {
    if (system.is_free(node))
      sum += system.nodes[node].mass_at(motion.time) * dot(motion.velocity(node), motion.velocity(node)) / 2;
  }
  return sum;
}

Observation::Observation(Dynamics& dynamics, const RunState& state, const Step& step, double elapsed, Motion motion)
    : dynamics_(&dynamics), state_(&state), step_(&step), elapsed_(elapsed), motion_(std::move(motion)) {}

Observation::Observation(Dynamics& dynamics, const RunState& state, const Step& step, double elapsed)
    : Observation(dynamics, state, step, elapsed, {step.start.time + elapsed}) {}

Observation Observation::at(double elapsed) const {
  Observation other(*dynamics_, *state_, *step_, elapsed);
  if (elapsed == elapsed_) other.motion_ = motion_;
  other.ahead_ = ahead_;
  return other;
}

const Motion& Observation::motion() const {
  if (!motion_.phase.empty()) return motion_;
  const double now = motion_.time;
  step_->place_all(system(), state_->modes, elapsed_, motion_);
  motion_.time = now;
  for (std::size_t i = 0; is_shaken_ && i < motion_.phase.size(); ++i) motion_.phase[i] = shaken(i, motion_.phase[i]);
  return motion_;
}

Vec2 Observation::component(std::size_t index) const {
  if (!motion_.phase.empty() || system().nodes[index / 2].path) return motion().phase[index];
  const Vec2 value = step_->component_at(index, elapsed_);
  return is_shaken_ ? shaken(index, value) : value;
}

Vec2 Observation::shaken(std::size_t index, Vec2 value) const {
  const std::size_t node = index / 2;
  const bool is_position = index % 2 == 0;
  const Scale& scale = state_->scales[node];
  const double size = tolerance::halt_shake * (is_position ? scale.length : scale.typical_speed());
  if (node >= system().body_count()) return value + Vec2{system().nodes[node].is_angle ? size : 0, 0};
  const double phase = 0.7 + 2.4 * static_cast<double>(node);
  if (!is_position) return value + size * Vec2{std::sin(phase), std::cos(phase)};
  const double rounding = tolerance::touching_roundings * tolerance::coordinate_rounding * extent(value);
  return value + (size + rounding) * Vec2{std::cos(phase), std::sin(phase)};
}

bool Observation::has_own_modes() const { return step_->flight && elapsed_ > 0 && !step_->flight->legs.empty(); }

Dynamics& Observation::dynamics_now() const {
  if (!has_own_modes()) return *dynamics_;
  if (!own_dynamics_) {
    own_dynamics_ = std::make_shared<Dynamics>(system(), QuickPaths::On);
    own_dynamics_->adopt(step_->flight->modes_at(system(), state_->modes, elapsed_), motion());
  }
  return *own_dynamics_;
}

void Observation::remove_drift() {
  std::ignore = motion();
  dynamics_now().remove_drift(state_->scales, motion_);
}

void Observation::solve() {
  if (std::exchange(solved_, true)) return;
  const std::span<const Vec2> accelerations = dynamics_now().accelerate(motion(), &forces_);
  accelerations_.assign(accelerations.begin(), accelerations.end());
  std::ranges::copy_if(forces_, std::back_inserter(pushes_on_shapes_), [&](const ForceOnBody& force) {
    return force.label.kind >= ForceKind::Tension && force.force != Vec2{} && system().nodes[force.body].turning;
  });
  merge_by_label(forces_);
  const std::size_t row_count = system().constraint_row_count();
  rows_.resize(row_count);
  for (const Island& island : dynamics_now().islands()) {
    for (const ContactPoint& point : island.points) {
      if (point.index < row_count) rows_[point.index] = {point.rows.gap, point.force.normal};
    }
  }
  for (std::size_t row = 0; row < row_count; ++row) {
    const Contact& contact = modes().contacts[row];
    if (!contact.mode.closed) rows_[row] = {measured(system(), contact, motion()).gap, 0, false};
  }
}

Vec2 Observation::acceleration(std::size_t body) {
  solve();
  return accelerations_[body];
}

double Observation::angular_acceleration(std::size_t body) {
  const std::optional<Turning>& turning = system().nodes[body].turning;
  return turning ? acceleration(turning->node).x / turning->radius : 0;
}

std::span<const ForceOnBody> Observation::forces() {
  solve();
  return forces_;
}

std::span<const ForceOnBody> Observation::forces_on(std::size_t body) {
  const std::span<const ForceOnBody> all = forces();
  return {std::ranges::lower_bound(all, body, {}, &ForceOnBody::body),
          std::ranges::upper_bound(all, body, {}, &ForceOnBody::body)};
}

const Integrals& Observation::work() {
  if (!work_) {
    work_ = state_->integrals;
    add_force_integrals(*dynamics_, *step_, state_->scales, elapsed_, *work_);
  }
  return *work_;
}

double Observation::path(std::size_t body) const {
  return state_->integrals.path.at(body) + path_within(*dynamics_, *step_, elapsed_, body);
}

double Observation::link_angle(std::size_t chord) const {
  return angle_within(*dynamics_, *step_, elapsed_, system().chords[chord], state_->integrals.link_angles.at(chord),
                      motion());
}

std::optional<LinkState> Observation::force_link(std::size_t force) const {
  const AppliedForce& applied = system().forces[force];
  std::optional<LinkState> link = applied.law->link(motion(), applied.switches.of(modes().switches));
  if (!link || !applied.label.source) return std::nullopt;
  link->part = *applied.label.source;
  if (modes().switches[applied.window] != 0) {
    link->tension = 0;
    link->slack = true;
  }
  return link;
}

std::span<const RowReading> Observation::rows_of(const AppliedConstraint& constraint) {
  solve();
  return std::span(rows_).subspan(constraint.first_row, constraint.rows.size());
}

double Observation::constraint_quantity(std::size_t constraint, std::size_t quantity) {
  const AppliedConstraint& applied = system().constraints[constraint];
  return applied.law->read(quantity, motion(), rows_of(applied));
}

double Observation::force_potential(std::size_t force) const {
  return potential_of(system().forces[force], modes(), motion());
}

double Observation::potential_energy() const {
  return potential_of_forces(system(), modes(), motion()) + soft_energy(system(), modes().contacts, motion());
}

double Observation::drift(std::optional<std::size_t> track) const {
  double largest = 0;
  ContactRows rows;
  for (const Contact& contact : modes().contacts) {
    if (contact.law.is_soft() || (track && !(contact.is_with_a_track() && contact.other == *track))) continue;
    measure(system(), contact, motion(), rows);
    largest = std::max(largest, contact.mode.closed ? std::abs(rows.gap) : -rows.gap);
  }
  return largest;
}

std::size_t Observation::impacts() const {
  return state_->impacts + (step_->flight ? step_->flight->toll_before(elapsed_).impacts : 0);
}

double Observation::impact_loss() const {
  return state_->impact_loss + (step_->flight ? step_->flight->toll_before(elapsed_).loss : 0);
}

Snapshot Observation::snapshot(WorkDone work_done) {
  solve();
  Snapshot result{.time = time(),
                  .forces = forces_,
                  .spread_forces = spread_among(pushes_on_shapes_),
                  .kinetic_energy = kinetic_energy(system(), motion()),
                  .potential_energy = potential_energy()};
  const auto shown = [](Vec2 value) { return is_finite(value) ? value : Vec2{}; };
  for (std::size_t body = 0; body < system().body_count(); ++body) {
    const Anchor centre = system().centre_of(body);
    result.bodies.push_back({motion().position(body), motion().velocity(body), shown(accelerations_[body]),
                             centre.angle(motion()), centre.spin(motion()), system().nodes[body].mass_at(time()),
                             system().nodes[body].inertia, shown({angular_acceleration(body), 0}).x});
  }
  for (ForceOnBody& force : result.forces) {
    force.force = shown(force.force);
    force.arm = shown(force.arm);
    force.torque = shown({force.torque, 0}).x;
  }
  if (work_done == WorkDone::Found) {
    for (const auto& [key, done] : work().work) {
      if (done != 0) result.forces.push_back({key.first, key.second, {}, done});
    }
    merge_by_label(result.forces);
    result.impulses = work().impulse;
  }
  for (std::size_t force = 0; force < system().forces.size(); ++force) {
    if (std::optional<LinkState> link = force_link(force)) result.links.push_back(std::move(*link));
  }
  for (const AppliedConstraint& constraint : system().constraints) {
    std::optional<LinkState> link = constraint.law->link(motion(), rows_of(constraint));
    if (!link) continue;
    link->part = constraint.part;
    result.links.push_back(std::move(*link));
  }
  return result;
}

}  // namespace fb
