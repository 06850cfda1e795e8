#include "engine/dynamics/dynamics.h"

#include <algorithm>

#include "engine/core/run_failure.h"

namespace fb {
namespace {

bool same_rows(const Contact& a, const Contact& b) {
  const auto mode = [](const Contact& c) {
    return std::tuple(c.side, c.closed, c.friction, c.slip_sign, c.press_sign, c.friction_share);
  };
  return a.identity() == b.identity() && mode(a) == mode(b);
}

}  // namespace

void place_on_path(const System& system, const Modes& modes, std::size_t node, Motion& motion) {
  const Particle& body = system.nodes[node];
  const Switches switches = body.path_switches.of(modes.switches);
  motion.position(node) = body.path->point(motion.time, switches);
  motion.velocity(node) = body.path->first_derivative(motion.time, switches);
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

void applied_accelerations(const System& system, const Modes& modes, const Motion& motion,
                           std::vector<Vec2>& accelerations, std::vector<ForceOnBody>* listed) {
  accelerations.assign(motion.size(), {});
  ForceSink sink(accelerations, listed);
  static constexpr ForceLabel thrust{ForceKind::Thrust};
  sink.set_label(thrust);
  for (std::size_t body = 0; body < modes.steering.size(); ++body) {
    if (modes.steering[body] != Vec2{}) sink.add(body, system.nodes[body].thrust * modes.steering[body]);
  }
  if (listed == nullptr) {
    for (const std::unique_ptr<ForceBatch>& batch : system.batches) batch->apply(motion, accelerations);
  }
  for (const std::size_t index : listed == nullptr ? system.unbatched_forces() : system.force_order) {
    const AppliedForce& force = system.forces[index];
    if (modes.switches[force.window] != 0) continue;
    sink.set_label(force.label);
    force.law->apply(motion, force.switches.of(modes.switches), sink);
  }
  for (std::size_t node = 0; node < accelerations.size(); ++node) {
    accelerations[node] = system.is_free(node) ? system.inverse_mass[node] * accelerations[node] : Vec2{};
  }
  for (const std::size_t node : system.prescribed) {
    const Particle& body = system.nodes[node];
    accelerations[node] = body.path->second_derivative(motion.time, body.path_switches.of(modes.switches));
  }
}

void note_accelerations(const System& system, std::span<const Vec2> accelerations, Scales& scales) {
  double mass = 0;
  double force = 0;
  for (std::size_t body = 0; body < system.body_count(); ++body) {
    if (!system.is_free(body)) continue;
    mass += system.nodes[body].mass;
    force += system.nodes[body].mass * norm(accelerations[body]);
  }
  if (std::isfinite(force / mass)) scales.acceleration = std::max(scales.acceleration, force / mass);
}

void Dynamics::adopt(const Modes& modes, const Motion& start) {
  const bool unchanged = std::ranges::equal(modes.contacts, modes_.contacts, same_rows);
  const auto same_switch = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  const bool same_equations = unchanged && islands_.empty() && modes.steering == modes_.steering &&
                              std::ranges::equal(modes.switches, modes_.switches, same_switch);
  if (!same_equations) ++revision_;
  modes_ = modes;
  if (!unchanged) {
    std::vector<ContactPoint> points;
    for (std::size_t i = 0; i < modes.contacts.size(); ++i) {
      if (modes.contacts[i].closed) points.push_back(measured_point(*system_, modes.contacts[i], start, i));
    }
    islands_ = split_into_islands(*system_, std::move(points));
    for (Island& island : islands_) {
      island.analyse();
      island.look_for_linkage();
    }
  }
  for (Island& island : islands_) island.begin_step(start, accelerations_);
}

std::span<const Vec2> Dynamics::accelerate(const Motion& motion, std::vector<ForceOnBody>* listed) {
  applied_accelerations(*system_, modes_, motion, accelerations_, listed);
  for (Island& island : islands_) {
    island.measure(motion);
    island.solve(accelerations_);
  }
  if (listed != nullptr) {
    list_contact_forces(*listed);
    std::erase_if(*listed, [&](const ForceOnBody& force) { return force.body >= system_->body_count(); });
  }
  return accelerations_;
}

void Dynamics::list_contact_forces(std::vector<ForceOnBody>& listed) const {
  for (const Island& island : islands_) {
    for (const ContactPoint& point : island.points) {
      const Contact& contact = point.contact;
      const bool is_constraint = contact.shape == ContactShape::Constraint;
      for (const Term& term : point.rows.terms) {
        const PartRef source =
            is_constraint || term.node == contact.body ? touched_part(*system_, contact) : body_ref(contact.body);
        listed.push_back({term.node,
                          {is_constraint ? ForceKind::Tension : ForceKind::Normal, source},
                          point.normal_force * term.normal});
        if (contact.is_rough())
          listed.push_back({term.node, {ForceKind::Friction, source}, point.friction_force * term.tangent});
      }
    }
  }
}

bool Dynamics::rate(Motion& motion, std::span<Vec2> rate) {
  place_prescribed(*system_, modes_, motion);
  applied_accelerations(*system_, modes_, motion, accelerations_);
  for (Island& island : islands_) {
    if (Linkage* linkage = island.linkage()) {
      linkage->constrain(motion, accelerations_);
    } else {
      island.measure(motion);
      island.solve(accelerations_);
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

void Dynamics::fail_as_not_finite(const Motion& motion) {
  const auto fail = [&](const std::string& message, std::vector<PartRef> culprits) {
    throw RunFailure({FailureKind::NotFinite, message, std::move(culprits)});
  };
  std::vector<ForceOnBody> forces;
  const std::span<const Vec2> accelerations = accelerate(motion, &forces);
  for (const std::size_t node : system_->prescribed) {
    if (is_finite(motion.position(node) + motion.velocity(node) + accelerations[node])) continue;
    fail("The path of " + system_->name_of(body_ref(node)) + " has no finite position, velocity or acceleration here.",
         {body_ref(node)});
  }
  for (const ForceOnBody& force : forces) {
    if (is_finite(force.force)) continue;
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
