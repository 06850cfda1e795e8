#include <cmath>

#include "formula/text.h"
#include "io/step/step_translation.h"

// In Step, impacts are elastic and without friction, so a disk's spin never reaches the motion of its centre.
// Particles hit disks and polygons but not one another, and only particles gravitate.
namespace fb {
namespace {

constexpr std::size_t most_pair_forces = 20'000;

Json json_point(Vec2 point) { return Json::array({point.x, point.y}); }

Vec2 turned_by(Vec2 point, double angle) {
  return {point.x * std::cos(angle) - point.y * std::sin(angle), point.x * std::sin(angle) + point.y * std::cos(angle)};
}

bool is_step_polygon(const StepItem& item) { return item.kind == "Box" || item.kind == "Polygon"; }
bool is_step_body(const StepItem& item) {
  return is_step_particle(item) || item.kind == "Disk" || is_step_polygon(item);
}

bool only_watches_or_groups(const StepItem& item) {
  static const std::set<std::string> kinds{"World", "SoftBody", "Gas",       "ItemGroup",   "Graph",     "Meter",
                                           "Note",  "Tracer",   "NoteImage", "NoteFormula", "Controller"};
  return kinds.contains(item.kind) || item.kind.ends_with("Solver");
}

class StepPhysics {
 public:
  explicit StepPhysics(StepTranslation& step) : step_(step), collides_(!step.all_of("GJKCollisionSolver").empty()) {}

  void translate() {
    for (const StepItem& item : step_.items) {
      if (item.kind == "Anchor" || item.kind == "Pin") hold(item);
    }
    for (const StepItem& item : step_.items) {
      if (is_step_polygon(item)) add_wall(item);
      if (is_step_particle(item) || item.kind == "Disk") add_body(item);
    }
    for (const StepItem& item : step_.items) add_action(item);
    step_.world["gravity"] = total("WeightForce", "weightConst");
    add_gravitation();
    add_pair_forces(step_.all_of("ChargedParticle"), "coulomb", total("CoulombForce", "coulombConst"), "charge");
    if (collides_ && !step_.all_of("Disk").empty()) step_.world["collisions"] = Json::object();
  }

 private:
  /// Null for the background.
  [[nodiscard]] const StepItem* body_of(const StepItem& item, const std::string& property) const {
    const StepItem* body = step_.linked(item, property);
    if (body != nullptr && body->kind == "World") return nullptr;
    if (body != nullptr && !is_step_body(*body))
      throw item.error("It is attached to " + body->label() + ", which is not a body.");
    return body;
  }

  void hold(const StepItem& joint) {
    const StepItem* body = body_of(joint, "body");
    if (body == nullptr) return step_.leave_out(joint, "it holds nothing.");
    if (joint.kind == "Pin" && !is_step_particle(*body) && joint.vector("localPosition") != Vec2{})
      throw joint.error("It lets " + body->label() + " swing as a rigid body, and bodies here do not turn.");
    held_.insert(body);
    if (joint.kind == "Anchor") anchored_.insert(body);
  }

  [[nodiscard]] bool stays(const StepItem& body) const {
    return held_.contains(&body) || (std::isinf(body.number("mass")) && body.vector("velocity") == Vec2{});
  }

  [[nodiscard]] bool stays_unturned(const StepItem& body) const {
    return anchored_.contains(&body) ||
           (stays(body) && std::isinf(body.number("inertia")) && body.number("angularVelocity") == 0);
  }

  static Vec2 in_world(const StepItem& body, Vec2 local) {
    return body.vector("position") + turned_by(local, body.number("angle"));
  }

  void add_wall(const StepItem& polygon) {
    if (!stays_unturned(polygon))
      throw polygon.error("It can move and turn, and bodies here are points and discs. Anchor it to make it a wall.");
    const Vec2 half = polygon.kind == "Box" ? polygon.vector("size") / 2 : Vec2{};
    std::vector<Vec2> corners = polygon.kind == "Box"
                                    ? std::vector<Vec2>{half, {half.x, -half.y}, -half, {-half.x, half.y}}
                                    : polygon.vectors("vertexes");
    corners.push_back(corners.front());
    double twice_area = 0;
    Json points = Json::array();
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
      if (corner > 0) twice_area += cross(corners[corner - 1], corners[corner]);
      points.push_back(json_point(in_world(polygon, corners[corner])));
    }
    Json& track = step_.add_part("tracks", polygon);
    track.update({{"points", points}, {"restitution", 1}});
    if (twice_area > 0) track["flip"] = true;
    if (!collides_) track["bodies"] = Json::array();
  }

  void add_body(const StepItem& item) {
    Json& body = step_.add_part("bodies", item);
    const bool is_immovable = std::isinf(item.number("mass"));
    if (!is_immovable) body["mass"] = step_.adjustable_number(item, "mass");
    if (stays(item)) {
      body.update({{"position", step_.adjustable_vector(item, "position")}, {"fixed", true}});
    } else if (is_immovable) {
      const Vec2 start = item.vector("position");
      const Vec2 velocity = item.vector("velocity");
      const std::string elapsed = ") (t - (" + exact_text(step_.items.front().number("time")) + "))";
      body["path"] = {{"x", exact_text(start.x) + " + (" + exact_text(velocity.x) + elapsed},
                      {"y", exact_text(start.y) + " + (" + exact_text(velocity.y) + elapsed}};
    } else {
      body["position"] = step_.adjustable_vector(item, "position");
      body["velocity"] = step_.adjustable_vector(item, "velocity");
    }
    // Black is Step's default, and would vanish in the dark theme. In a crowd, grey lets the marked ones stand out.
    if (const std::string argb = item.text("color"); argb.size() == 9 && !argb.ends_with("000000")) {
      body["color"] = "#" + argb.substr(3);
    } else if (item.kind == "SoftBodyParticle" || item.kind == "GasParticle") {
      body["color"] = "#7b8ba3";
    }
    if (item.kind != "Disk") return;
    body["radius"] = step_.adjustable_number(item, "radius");
    if (item.number("angularVelocity") != 0) step_.leave_out(item, "only its spin, which does not affect its path.");
  }

  /// The name of a body, or a fixed point.
  [[nodiscard]] Json end_of(const StepItem& link, const std::string& number) const {
    const StepItem* body = body_of(link, "body" + number);
    const Vec2 local = link.vector("localPosition" + number);
    if (body == nullptr) return json_point(local);
    if (is_step_particle(*body) || (body->kind == "Disk" && local == Vec2{})) return step_.name_of(*body);
    if (stays_unturned(*body)) return json_point(in_world(*body, local));
    throw link.error("It is attached off the centre of " + body->label() +
                     " and would turn it, but bodies here do not turn.");
  }

  void add_link(const StepItem& item) {
    const Json ends = Json::array({end_of(item, "1"), end_of(item, "2")});
    const auto is_still = [&](const std::string& property) {
      const StepItem* body = body_of(item, property);
      return body == nullptr || stays(*body);
    };
    if (is_still("body1") && is_still("body2")) return step_.leave_out(item, "neither of its ends can move.");
    const bool is_stick = item.kind == "Stick";
    Json& link = step_.add_part(is_stick ? "constraints" : "forces", item);
    link.update({{"type", is_stick ? "rod" : "spring"},
                 {"between", ends},
                 {"length", step_.adjustable_number(item, "restLength")}});
    if (is_stick) return;
    link["stiffness"] = step_.adjustable_number(item, "stiffness");
    link["damping"] = step_.adjustable_number(item, "damping");
  }

  // The force keeps its direction, so where it acts on a disk makes no difference to the centre.
  void add_motor(const StepItem& motor) {
    const StepItem* body = body_of(motor, "body");
    if (body == nullptr || stays(*body)) return step_.leave_out(motor, "it pushes nothing that can move.");
    const Json force = step_.adjustable_vector(motor, "forceValue");
    step_.add_part("forces", motor)
        .update({{"type", "custom"}, {"body", step_.name_of(*body)}, {"x", force[0]}, {"y", force[1]}});
  }

  void add_action(const StepItem& item) {
    static const std::set<std::string> done_elsewhere{"Anchor", "Pin", "WeightForce", "GravitationForce",
                                                      "CoulombForce"};
    if (item.kind == "Spring" || item.kind == "SoftBodySpring" || item.kind == "Stick") return add_link(item);
    if (item.kind == "LinearMotor") return add_motor(item);
    if (item.kind == "CircularMotor") return step_.leave_out(item, "it gives only spin, which affects no path.");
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
    if (constant > 0 && step_.all_of("Disk").empty()) {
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
        if (stays(*bodies[first]) && stays(*bodies[second])) continue;
        step_.world["forces"].push_back(
            {{"type", "inverse_square"},
             {"name", step_.claim_name(name)},
             {"between", Json::array({step_.name_of(*bodies[first]), step_.name_of(*bodies[second])})},
             {"k", exact_text(constant) + strengths[first] + strengths[second]}});
      }
    }
  }

  StepTranslation& step_;
  bool collides_;
  std::set<const StepItem*> held_;      ///< by an anchor or a pin
  std::set<const StepItem*> anchored_;  ///< which cannot turn either
};

}  // namespace

void translate_physics(StepTranslation& step) { StepPhysics(step).translate(); }

}  // namespace fb
