#include <cmath>

#include "formula/text.h"
#include "io/step/step_bodies.h"

// In Step, particles hit disks and polygons but not one another, and only particles gravitate.
namespace fb {
namespace {

constexpr std::size_t most_pair_forces = 20'000;

bool only_watches_or_groups(const StepItem& item) {
  static const std::set<std::string> kinds{"World", "SoftBody", "Gas",       "ItemGroup",   "Graph",     "Meter",
                                           "Note",  "Tracer",   "NoteImage", "NoteFormula", "Controller"};
  return kinds.contains(item.kind) || item.kind.ends_with("Solver");
}

class StepPhysics {
 public:
  explicit StepPhysics(StepTranslation& step) : step_(step), bodies_(step) {}

  void translate() {
    for (const StepItem& item : step_.items) add_action(item);
    step_.world["gravity"] = total("WeightForce", "weightConst");
    add_gravitation();
    add_pair_forces(step_.all_of("ChargedParticle"), "coulomb", total("CoulombForce", "coulombConst"), "charge");
  }

 private:
  [[nodiscard]] bool is_still(const StepItem* body) const { return body == nullptr || bodies_.is_still(*body); }

  void add_link(const StepItem& item) {
    const StepItem* first = bodies_.body_of(item, "body1");
    const StepItem* second = bodies_.body_of(item, "body2");
    if (is_still(first) && is_still(second)) return step_.leave_out(item, "neither of its ends can move.");
    Json ends = Json::array({bodies_.place_on(first, item.vector("localPosition1"))});
    ends.push_back(bodies_.place_on(second, item.vector("localPosition2")));
    const bool is_stick = item.kind == "Stick";
    Json& link = step_.add_part(is_stick ? "constraints" : "forces", item);
    link.update({{"type", is_stick ? "rod" : "spring"},
                 {"between", ends},
                 {"length", step_.adjustable_number(item, "restLength")}});
    if (is_stick) return;
    link["stiffness"] = step_.adjustable_number(item, "stiffness");
    link["damping"] = step_.adjustable_number(item, "damping");
  }

  // Its force keeps its direction as the body turns.
  void add_linear_motor(const StepItem& motor) {
    const StepItem* body = bodies_.body_of(motor, "body");
    if (is_still(body)) return step_.leave_out(motor, "it pushes nothing that can move.");
    const Json place = bodies_.place_on(body, bodies_.turns(*body) ? motor.vector("localPosition") : Vec2{});
    const Json force = step_.adjustable_vector(motor, "forceValue");
    step_.add_part("forces", motor).update({{"type", "custom"}, {"body", place}, {"x", force[0]}, {"y", force[1]}});
  }

  void add_circular_motor(const StepItem& motor) {
    const StepItem* body = bodies_.body_of(motor, "body");
    if (body == nullptr || !bodies_.turns(*body)) return step_.leave_out(motor, "it twists nothing that can turn.");
    const Json torque = step_.adjustable_number(motor, "torqueValue");
    step_.add_part("forces", motor).update({{"type", "torque"}, {"body", step_.name_of(*body)}, {"torque", torque}});
  }

  void add_action(const StepItem& item) {
    static const std::set<std::string> done_elsewhere{"Anchor", "Pin", "WeightForce", "GravitationForce",
                                                      "CoulombForce"};
    if (is_step_link(item)) return add_link(item);
    if (item.kind == "LinearMotor") return add_linear_motor(item);
    if (item.kind == "CircularMotor") return add_circular_motor(item);
    if (!is_step_body(item) && !done_elsewhere.contains(item.kind) && !only_watches_or_groups(item))
      throw item.error("Freebody has nothing of this kind, and without it the motion would change.");
  }

  /// Step lets a world have a field twice over.
  [[nodiscard]] double total(const std::string& kind, const std::string& constant) const {
    double sum = 0;
    for (const StepItem* field : step_.all_of(kind)) {
      sum += field->number(constant);
      if (!std::isfinite(sum)) throw field->error("Its " + constant + " is infinite.");
    }
    return sum;
  }

  void add_gravitation() {
    const double constant = total("GravitationForce", "gravitationConst");
    if (constant == 0) return;
    std::vector<const StepItem*> particles;
    for (const StepItem& item : step_.items) {
      if (!is_step_particle(item)) continue;
      if (std::isinf(item.number("mass"))) throw item.error("Its infinite mass would attract with an infinite force.");
      particles.push_back(&item);
    }
    if (constant > 0 && step_.world.value("bodies", Json::array()).size() == particles.size()) {
      step_.world["gravitation"] = {{"G", constant}};
    } else {
      add_pair_forces(particles, "attraction", -constant, "mass");
    }
  }

  /// F = constant · q₁q₂ / r², where q is the property `source`.
  void add_pair_forces(const std::vector<const StepItem*>& bodies, const std::string& name, double constant,
                       const std::string& source) {
    if (constant == 0 || bodies.size() < 2) return;
    if (bodies.size() * (bodies.size() - 1) / 2 > most_pair_forces) {
      throw InputError(std::to_string(bodies.size()) + " particles that act on one another make more than " +
                       std::to_string(most_pair_forces) + " forces.");
    }
    std::vector<std::string> strengths;
    strengths.reserve(bodies.size());
    for (const StepItem* body : bodies) {
      const Json strength = step_.adjustable_number(*body, source);
      strengths.push_back(" (" + (strength.is_string() ? strength.get<std::string>() : exact_text(strength)) + ")");
    }
    for (std::size_t first = 0; first < bodies.size(); ++first) {
      for (std::size_t second = first + 1; second < bodies.size(); ++second) {
        if (is_still(bodies[first]) && is_still(bodies[second])) continue;
        step_.world["forces"].push_back(
            {{"type", "inverse_square"},
             {"name", step_.claim_name(name)},
             {"between", Json::array({step_.name_of(*bodies[first]), step_.name_of(*bodies[second])})},
             {"k", exact_text(constant) + strengths[first] + strengths[second]}});
      }
    }
  }

  StepTranslation& step_;
  StepBodies bodies_;
};

}  // namespace

void translate_physics(StepTranslation& step) { StepPhysics(step).translate(); }

}  // namespace fb
