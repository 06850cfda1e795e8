#include "io/step/step_bodies.h"

#include <algorithm>
#include <cmath>

#include "formula/text.h"
#include "geometry/polygon.h"

// In Step, impacts are elastic and without friction, so only what acts off a disk's centre can turn it. A mass or an
// inertia may be infinite by itself: the centre, or the angle, then keeps its velocity.
namespace fb {
namespace {

Json json_point(Vec2 point) { return Json::array({point.x, point.y}); }

Vec2 in_world(const StepItem& body, Vec2 local) {
  return body.vector("position") + turned(local, body.number("angle"));
}

bool is_infinite(const StepItem& body, const std::string& property) { return std::isinf(body.number(property)); }

// Black is Step's default, and would vanish in the dark theme. In a crowd, grey lets the marked ones stand out.
void give_color(const StepItem& item, Json& body) {
  if (const std::string argb = item.text("color"); argb.size() == 9 && !argb.ends_with("000000")) {
    body["color"] = "#" + argb.substr(3);
  } else if (item.kind == "SoftBodyParticle" || item.kind == "GasParticle") {
    body["color"] = "#7b8ba3";
  }
}

}  // namespace

bool is_step_polygon(const StepItem& item) { return item.kind == "Box" || item.kind == "Polygon"; }
bool is_step_body(const StepItem& item) {
  return is_step_particle(item) || item.kind == "Disk" || is_step_polygon(item);
}

StepBodies::StepBodies(StepTranslation& step) : step_(step) {
  note_holds();
  note_what_turns();
  bool can_be_hit = false;
  for (const StepItem& item : step_.items) {
    if (is_step_polygon(item) && is_still(item)) {
      add_wall(item);
    } else if (is_step_body(item)) {
      add_body(item);
      can_be_hit = can_be_hit || !is_step_particle(item);
    }
  }
  for (const StepItem& item : step_.items) {
    if (turns(item)) hold_turning_body(item);
    if (item.kind == "Pin") add_pin(item);
  }
  if (can_be_hit && step_.has_collisions()) step_.world["collisions"] = Json::object();
}

const StepItem* StepBodies::body_of(const StepItem& item, const std::string& property) const {
  const StepItem* body = step_.linked(item, property);
  if (body != nullptr && body->kind == "World") return nullptr;
  if (body != nullptr && !is_step_body(*body))
    throw item.error("It is attached to " + body->label() + ", which is not a body.");
  return body;
}

void StepBodies::note_holds() {
  for (const StepItem& joint : step_.items) {
    if (joint.kind != "Anchor" && joint.kind != "Pin") continue;
    const StepItem* body = body_of(joint, "body");
    if (body == nullptr) {
      step_.leave_out(joint, "it holds nothing.");
    } else if (joint.kind == "Anchor" || is_step_particle(*body) || joint.vector("localPosition") == Vec2{}) {
      held_.insert(body);
      if (joint.kind == "Anchor") anchored_.insert(body);
    }
  }
}

void StepBodies::note_what_turns() {
  const auto note = [&](const StepItem* body) {
    if (body != nullptr && can_turn(*body)) turning_.insert(body);
  };
  const auto note_if_off_centre = [&](const StepItem& item, const std::string& end) {
    const StepItem* body = body_of(item, "body" + end);
    if (body != nullptr && !is_step_particle(*body) && item.vector("localPosition" + end) != Vec2{}) note(body);
  };
  for (const StepItem& item : step_.items) {
    if (is_step_polygon(item) || (item.kind == "Disk" && item.number("angularVelocity") != 0)) note(&item);
    if (item.kind == "CircularMotor") note(body_of(item, "body"));
    if (item.kind == "Pin" || item.kind == "LinearMotor") note_if_off_centre(item, "");
    if (!is_step_link(item)) continue;
    note_if_off_centre(item, "1");
    note_if_off_centre(item, "2");
  }
}

bool StepBodies::centre_stays(const StepItem& body) const {
  return held_.contains(&body) || (is_infinite(body, "mass") && body.vector("velocity") == Vec2{});
}

bool StepBodies::can_turn(const StepItem& body) const {
  return !is_step_particle(body) && !anchored_.contains(&body) &&
         (!is_infinite(body, "inertia") || body.number("angularVelocity") != 0);
}

bool StepBodies::is_still(const StepItem& body) const { return centre_stays(body) && !turns(body); }

std::string StepBodies::steady(double start, double rate) const {
  return exact_text(start) + " + (" + exact_text(rate) + ") (t - (" + exact_text(step_.items.front().number("time")) +
         "))";
}

Json StepBodies::steady_path(const StepItem& body) const {
  const Vec2 start = body.vector("position");
  const Vec2 velocity = body.vector("velocity");
  return {{"x", steady(start.x, velocity.x)}, {"y", steady(start.y, velocity.y)}};
}

void StepBodies::add_wall(const StepItem& polygon) {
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
  if (!step_.has_collisions()) track["bodies"] = Json::array();
}

void StepBodies::add_body(const StepItem& item) {
  Json& body = step_.add_part("bodies", item);
  const bool is_immovable = is_infinite(item, "mass");
  if (!is_immovable) body["mass"] = step_.adjustable_number(item, "mass");
  if (is_still(item)) {
    body.update({{"position", step_.adjustable_vector(item, "position")}, {"fixed", true}});
  } else if (is_immovable && !turns(item)) {
    body["path"] = steady_path(item);
  } else if (centre_stays(item) || is_immovable) {
    body["position"] = json_point(item.vector("position"));
    if (!centre_stays(item)) body["velocity"] = json_point(item.vector("velocity"));
  } else {
    body["position"] = step_.adjustable_vector(item, "position");
    body["velocity"] = step_.adjustable_vector(item, "velocity");
  }
  give_color(item, body);
  if (item.kind == "Disk") body["radius"] = step_.adjustable_number(item, "radius");
  if (turns(item) || is_step_polygon(item)) describe_shape(item, body);
}

// Step turns a polygon about its position, wherever its corners lie.
void StepBodies::describe_shape(const StepItem& item, Json& body) {
  step_.world["freebody"] = 2;
  if (item.kind == "Disk") {
    body["shape"] = "disc";
  } else if (item.kind == "Box") {
    body.update({{"shape", "box"}, {"size", step_.adjustable_vector(item, "size")}});
  } else {
    const std::vector<Vec2> corners = item.vectors("vertexes");
    body["shape"] = "polygon";
    for (const Vec2 corner : corners) body["points"].push_back(json_point(corner));
    try {
      if (const Vec2 middle = uniform_plate(corners).centroid; middle != Vec2{}) body["offset"] = json_point(middle);
    } catch (const InputError& error) {
      throw item.error(error.what());
    }
  }
  body["angle"] = item.number("angle");
  if (!turns(item)) {
    body["turns"] = false;
  } else if (is_infinite(item, "inertia")) {
    body["omega"] = item.number("angularVelocity");
  } else {
    body["omega"] = step_.adjustable_number(item, "angularVelocity");
    body["inertia"] = step_.adjustable_number(item, "inertia");
  }
}

void StepBodies::hold_turning_body(const StepItem& item) {
  const std::string name = step_.name_of(item);
  if (centre_stays(item) || is_infinite(item, "mass")) {
    Json axle = json_point(item.vector("position"));
    if (!centre_stays(item)) {
      axle = step_.claim_name(name + "_centre");
      step_.world["bodies"].push_back({{"name", axle}, {"path", steady_path(item)}});
    }
    step_.world["constraints"].push_back(
        {{"type", "pin"}, {"name", step_.claim_name(name + "_axle")}, {"between", Json::array({name, axle})}});
  }
  if (!is_infinite(item, "inertia")) return;
  step_.world["constraints"].push_back({{"type", "motor"},
                                        {"name", step_.claim_name(name + "_spin")},
                                        {"body", name},
                                        {"angle", steady(item.number("angle"), item.number("angularVelocity"))}});
}

void StepBodies::add_pin(const StepItem& pin) {
  const StepItem* body = body_of(pin, "body");
  if (body == nullptr || is_still(*body) || is_step_particle(*body) || pin.vector("localPosition") == Vec2{}) return;
  const Vec2 local = pin.vector("localPosition");
  const Json ends = Json::array({place_on(body, local), json_point(in_world(*body, local))});
  step_.add_part("constraints", pin).update({{"type", "pin"}, {"between", ends}});
}

Json StepBodies::place_on(const StepItem* body, Vec2 local) {
  if (body == nullptr) return json_point(local);
  const std::string name = step_.name_of(*body);

  if (is_step_particle(*body) || (local == Vec2{} && !step_.is_wall(*body))) return name;
  if (is_still(*body)) return json_point(in_world(*body, local));
  step_.world["freebody"] = 2;
  const std::string mark = step_.claim_name("point");
  Json& part = *std::find_if(step_.world["bodies"].begin(), step_.world["bodies"].end(),
                             [&](const Json& each) { return each["name"] == name; });
  part["angle"] = body->number("angle");
  part["marks"][mark] = json_point(local);
  return name + "." + mark;
}

}  // namespace fb
