#pragma once

#include "engine/support/trial.h"

// Short ways to write bodies that turn.
namespace fb {

inline nlohmann::json with(nlohmann::json part, const nlohmann::json& more) {
  part.update(more);
  return part;
}
inline nlohmann::json point_at(const std::string& name, Vec2 position, Vec2 velocity = {}) {
  return {{"name", name}, {"position", {position.x, position.y}}, {"velocity", {velocity.x, velocity.y}}};
}
inline nlohmann::json box_at(const std::string& name, Vec2 position, Vec2 size, Vec2 velocity = {}) {
  return with(point_at(name, position, velocity), {{"shape", "box"}, {"size", {size.x, size.y}}});
}
inline nlohmann::json beam_at(const std::string& name, Vec2 position, double length, Vec2 velocity = {}) {
  return with(point_at(name, position, velocity), {{"shape", "beam"}, {"length", length}});
}
inline nlohmann::json disc_at(const std::string& name, Vec2 position, double radius, Vec2 velocity = {}) {
  return with(point_at(name, position, velocity), {{"shape", "disc"}, {"radius", radius}});
}
inline nlohmann::json floor_of(double friction, double restitution = 0) {
  return {{"name", "ground"}, {"y", "0"}, {"friction", {{"kinetic", friction}}}, {"restitution", restitution}};
}

/// `rest` is the text of the world's other members.
inline Trial scene_of(const std::vector<nlohmann::json>& bodies, const std::vector<nlohmann::json>& tracks,
                      const std::string& rest = "") {
  return Trial(world_from(with(nlohmann::json::parse("{" + rest + "}"), {{"bodies", bodies}, {"tracks", tracks}})));
}

}  // namespace fb
