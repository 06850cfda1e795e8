#include "engine/dynamics/dynamics.h"

#include <algorithm>

#include "engine/core/run_failure.h"
#include "engine/dynamics/projection.h"
#include "engine/solver/hinges.h"
#include "engine/solver/linkage.h"

namespace fb {
namespace {

bool same_feature(const Contact& a, const Contact& b) { return a.identity() == b.identity() && a.side == b.side; }

std::unique_ptr<QuickIsland> quick_form_of(std::span<const Contact> contacts, const Island& island) {
  if (island.loses_mass() || island.free_nodes().empty()) return nullptr;
  std::vector<StraightLink> links;
  std::vector<Hinge> hinges;
  for (const ContactPoint& point : island.points) {
    const Contact& contact = contacts[point.index];
    if (contact.kind != ContactKind::Constraint) return nullptr;
    const Constraint& law = *island.system().constraints[contact.other].law;
    if (const std::optional<StraightLink> link = law.as_straight_link()) links.push_back(*link);
    const std::optional<Hinge> hinge = contact.piece.index == 0 ? law.as_hinge() : std::nullopt;
    if (hinge && hinge->size > 0 && (!hinge->second || hinge->second->node != hinge->first.node))
      hinges.push_back(*hinge);
  }
  if (2 * hinges.size() == island.points.size())
    return std::make_unique<Hinges>(island.system(), island.free_nodes(), std::move(hinges));
  if (links.size() < island.points.size()) return nullptr;
  std::optional<Linkage> linkage = Linkage::of(island.system(), island.free_nodes(), std::move(links));
  return linkage ? std::make_unique<Linkage>(std::move(*linkage)) : nullptr;
}

}  // namespace

void place_on_path(const System& system, const Modes& modes, std::size_t node, Motion& motion) {
  const Particle& body = system.nodes[node];
  body.follow_path(body.path_switches.of(modes.switches), node, motion);
}

void place_prescribed(const System& system, const Modes& modes, Motion& motion) {
  for (const std::size_t node : system.prescribed) place_on_path(system, modes, node, motion);
}

void choose_switches(const System& system, const Motion& motion, std::vector<double>& switches) {
  for (const std::size_t node : system.prescribed) {
    system.nodes[node].path->choose_switches(motion.time, system.nodes[node].path_switches.of(switches));
  }
  for (const AppliedForce& force : system.forces) {
    switches[force.window] = motion.time < force.from ? -1 : (motion.time < force.until ? 0 : 1);
    // A force that is not acting yet meets the bodies afresh when it does.
    const std::span<double> own = force.switches.of(switches);
    if (switches[force.window] == 0) force.law->choose_switches(motion, own);
  }
}

namespace {

BOOST_FORCEINLINE void sum_forces(const System& system, const Modes& modes, const Motion& motion,
                                  std::vector<Vec2>& totals, std::vector<ForceOnBody>* listed, QuickPaths quick_paths) {
  ForceSink sink(totals, listed);
  static constexpr ForceLabel thrust{ForceKind::Thrust};
  sink.set_label(thrust);
  for (std::size_t body = 0; body < modes.steering.size(); ++body) {
    if (modes.steering[body] != Vec2{}) sink.add(body, system.nodes[body].thrust * modes.steering[body]);
  }
  const bool in_batches = listed == nullptr && quick_paths == QuickPaths::On;
  if (in_batches) {
    for (const std::unique_ptr<ForceBatch>& batch : system.batches) batch->apply(motion, totals);
  }
  for (const std::size_t index : in_batches ? system.unbatched_forces() : system.force_order) {
    const AppliedForce& force = system.forces[index];
    if (modes.switches[force.window] != 0) continue;
    sink.set_label(force.label);
    force.law->apply(motion, force.switches.of(modes.switches), sink);
  }
}

}  // namespace

void applied_accelerations(const System& system, const Modes& modes, const Motion& motion,
                           std::vector<Vec2>& accelerations, std::vector<ForceOnBody>* listed, QuickPaths quick_paths) {
  accelerations.assign(motion.size(), {});
  sum_forces(system, modes, motion, accelerations, listed, quick_paths);
  for (std::size_t node = 0; node < accelerations.size(); ++node)
    accelerations[node] = system.is_free(node) ? system.inverse_mass[node] * accelerations[node] : Vec2{};
  for (const std::size_t body : system.burning)
    accelerations[body] = (system.nodes[body].mass / system.nodes[body].mass_at(motion.time)) * accelerations[body];
  for (const std::size_t node : system.prescribed) {
    const Particle& body = system.nodes[node];
    accelerations[node] = body.path_acceleration(motion.time, body.path_switches.of(modes.switches));
  }
}

void list_pushes(const System& system, const Contact& contact, const ContactRows& rows, ContactForce force,
                 std::vector<ForceOnBody>& listed) {
  const bool is_constraint = contact.kind == ContactKind::Constraint;
  for (const Term& term : rows.terms) {
    const Particle& node = system.nodes[term.node];
    const std::size_t body = node.is_angle ? node.owner.index : term.node;
    const PartRef source =
        is_constraint || body == contact.body ? touched_part(system, contact) : body_ref(contact.body);
    const auto list = [&](ForceKind kind, Vec2 push) {
      listed.push_back(node.is_angle ? ForceOnBody{body, {kind, source}, {}, 0, push.x * node.reach}
                                     : ForceOnBody{body, {kind, source}, push, 0, 0, term.arm});
    };
    list(is_constraint ? ForceKind::Tension : ForceKind::Normal, force.normal * term.normal);
    if (contact.law.is_rough()) list(ForceKind::Friction, force.friction * term.tangent);
  }
}

void Dynamics::form_islands(const Motion& start) {
  renew_closed_islands(*system_, modes_.contacts, start, islands_);
  shortcuts_.clear();
  for (Island& island : islands_) {
    island.judge_rank();
    shortcuts_.push_back({quick_paths_ == QuickPaths::On ? quick_form_of(modes_.contacts, island) : nullptr});
  }
}

void Dynamics::adopt(const Modes& modes, const Motion& start) {
  const bool same_list = std::ranges::equal(modes.contacts, modes_.contacts, same_feature);
  const bool unchanged =
      same_list && std::ranges::equal(modes.contacts, modes_.contacts, {}, &Contact::mode, &Contact::mode);
  const auto same_switch = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  const bool same_equations = unchanged && islands_.empty() && modes.steering == modes_.steering &&
                              std::ranges::equal(modes.switches, modes_.switches, same_switch);
  if (!same_equations) ++revision_;
  modes_ = modes;
  if (!same_list) islands_.clear();
  if (!unchanged) form_islands(start);
  for (std::size_t i = 0; i < islands_.size(); ++i) {
    Shortcut& shortcut = shortcuts_[i];
    shortcut.is_sound = shortcut.quick && shortcut.quick->is_well_conditioned(start, scratch_);
    if (!unchanged || (shortcut.is_sound && !islands_[i].rows().has_dependent_rows())) continue;
    measure(modes_.contacts, start, islands_[i]);
    islands_[i].judge_rank();
  }
}

bool Dynamics::remove_drift(const Scales& scales, Motion& motion) {
  bool is_held = true;
  for (std::size_t i = 0; i < islands_.size(); ++i) {
    auto& [quick, is_sound] = shortcuts_[i];
    is_held &= quick && is_sound ? quick->remove_drift(motion, scratch_)
                                 : fb::remove_drift(modes_.contacts, islands_[i], scales, motion, scratch_);
  }
  return is_held;
}

std::span<const Vec2> Dynamics::accelerate(const Motion& motion, std::vector<ForceOnBody>* listed) {
  applied_accelerations(*system_, modes_, motion, accelerations_, listed, quick_paths_);
  for (Island& island : islands_) {
    measure(modes_.contacts, motion, island);
    island.solve(accelerations_);
  }
  if (listed != nullptr) {
    for (const Island& island : islands_) {
      for (const ContactPoint& point : island.points)
        list_pushes(*system_, modes_.contacts[point.index], point.rows, point.force, *listed);
    }
    std::erase_if(*listed, [&](const ForceOnBody& force) { return force.body >= system_->body_count(); });
  }
  return accelerations_;
}

// Of a soft contact, this is all the work that it takes, though it stores some.
double Dynamics::dissipation(const Motion& motion) const {
  double power = 0;
  for (const AppliedForce& force : system_->forces) {
    if (modes_.switches[force.window] == 0) power += force.law->dissipation(motion, force.switches.of(modes_.switches));
  }
  for (const Island& island : islands_) {
    for (const ContactPoint& point : island.points) {
      if (point.mode.friction == FrictionMode::Sliding) power -= point.force.friction * point.rows.slip;
      if (point.law.is_soft()) power -= point.force.normal * point.rows.parting;
    }
  }
  return power;
}

// With nothing to solve, one pass over the nodes does, and leaves the totals zero for the next time.
bool Dynamics::free_rate(const Motion& motion, std::span<Vec2> rate) {
  sum_forces(*system_, modes_, motion, totals_, nullptr, quick_paths_);
  const double* inverse_mass = system_->inverse_mass.data();
  const Vec2* phase = motion.phase.data();
  Vec2* totals = totals_.data();
  Vec2 sum;
  for (std::size_t node = 0, count = totals_.size(); node < count; ++node) {
    const Vec2 velocity = phase[2 * node + 1];
    const Vec2 acceleration = inverse_mass[node] > 0 ? inverse_mass[node] * totals[node] : Vec2{};
    totals[node] = {};
    rate[2 * node] = velocity;
    rate[2 * node + 1] = acceleration;
    sum += velocity + acceleration;
  }
  return is_finite(sum);
}

bool Dynamics::rate(Motion& motion, std::span<Vec2> rate) {
  if (islands_.empty() && system_->prescribed.empty() && system_->burning.empty()) return free_rate(motion, rate);
  place_prescribed(*system_, modes_, motion);
  applied_accelerations(*system_, modes_, motion, accelerations_, nullptr, quick_paths_);
  for (std::size_t i = 0; i < islands_.size(); ++i) {
    if (auto& [quick, is_sound] = shortcuts_[i]; quick && is_sound) {
      quick->constrain(motion, accelerations_);
    } else {
      measure(modes_.contacts, motion, islands_[i]);
      islands_[i].solve(accelerations_);
    }
  }
  Vec2 sum;
  for (std::size_t node = 0; node < accelerations_.size(); ++node) {
    rate[2 * node] = motion.velocity(node);
    rate[2 * node + 1] = accelerations_[node];
    sum += motion.velocity(node) + accelerations_[node];
  }
  return is_finite(sum);
}

double Dynamics::time_to_first_stop() const {
  double first = infinity;
  for (const Island& island : islands_) {
    for (const ContactPoint& point : island.points) {
      if (point.mode.friction != FrictionMode::Sliding) continue;
      const double slowing = -point.mode.slip_sign * point.tangent_motion(accelerations_);
      const double slip = point.mode.slip_sign * point.rows.slip;
      if (slip > 0 && slip < first * slowing) first = slip / slowing;
    }
  }
  return first;
}

void Dynamics::fail_as_not_finite(const Motion& motion) {
  const auto fail = [&](const std::string& message, std::vector<PartRef> culprits) {
    throw RunFailure({FailureKind::NotFinite, message, std::move(culprits)});
  };
  std::vector<ForceOnBody> forces;
  const std::span<const Vec2> accelerations = accelerate(motion, &forces);
  for (const std::size_t node : system_->prescribed) {
    if (is_finite(motion.position(node) + motion.velocity(node) + accelerations[node])) continue;
    const PartRef owner = system_->nodes[node].owner;
    fail("The path of " + system_->name_of(owner) + " has no finite position, velocity or acceleration here.", {owner});
  }
  for (const ForceOnBody& force : forces) {
    if (is_finite(force.force) && std::isfinite(force.torque)) continue;
    const std::string body = system_->name_of(body_ref(force.body));
    if (!force.label.source)
      fail(body + " is at the same point as another body, where gravitation is infinite.", {body_ref(force.body)});
    const PartRef source = force.label.source.value_or(PartRef{});
    fail("The force of " + system_->name_of(source) + " on " + body + " has no finite value here.",
         {source, body_ref(force.body)});
  }
  throw RunFailure({FailureKind::NotFinite, "The motion has grown too large for numbers to hold.", {}});
}

}  // namespace fb
