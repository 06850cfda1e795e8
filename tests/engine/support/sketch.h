#pragma once

#include "engine/support/trial.h"

namespace fb {

/// A world of one body, A, put together a part at a time.
class Sketch {
 public:
  using Json = nlohmann::json;

  explicit Sketch(Vec2 position = {}, Vec2 velocity = {}, double radius = 0) {
    add("bodies", {{"name", "A"},
                   {"position", {position.x, position.y}},
                   {"velocity", {velocity.x, velocity.y}},
                   {"radius", radius}});
  }

  Sketch& set(const std::string& key, const Json& value) {
    file_[key] = value;
    return *this;
  }
  Sketch& add(const std::string& section, const Json& part) {
    file_[section].push_back(part);
    return *this;
  }
  Sketch& weightless() { return set("gravity", 0); }
  /// A force F along x.
  Sketch& push(const std::string& formula, Json more = Json::object()) {
    more.update({{"type", "custom"}, {"name", "F"}, {"body", "A"}, {"x", formula}});
    return add("forces", more);
  }
  Sketch& surface(Json shape, const std::string& name = "T") {
    shape["name"] = name;
    return add("tracks", shape);
  }
  Sketch& wire(Json shape) {
    shape.update({{"kind", "wire"}, {"bodies", {"A"}}});
    return surface(shape);
  }
  Sketch& when(const std::string& condition, int count = 1) {
    return add("halts", {{"when", condition}, {"count", count}});
  }
  Sketch& on(const std::string& event) { return add("halts", {{"on", event}}); }

  [[nodiscard]] Trial run() const { return Trial(world_from(file_)); }
  /// All its warnings up to that time, as one text.
  [[nodiscard]] std::string warnings(double time) const {
    std::string all;
    for (const std::string& warning : run().until(time).simulation.warnings()) all += warning;
    return all;
  }

 private:
  Json file_;
};

inline testing::AssertionResult mentions(const std::string& text, std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) {
    if (text.find(word) == std::string::npos)
      return testing::AssertionFailure() << "no \"" << word << "\" in: " << text;
  }
  return testing::AssertionSuccess();
}

}  // namespace fb
