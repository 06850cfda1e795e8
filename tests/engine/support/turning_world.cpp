#include "engine/support/turning_world.h"

#include <array>
#include <random>

namespace fb {
namespace {

class ShapeMaker {
 public:
  using Json = nlohmann::json;

  ShapeMaker(std::uint32_t seed, const Variation& variation, double turn)
      : dice_(seed), variation_(variation), turn_(turn) {}

  RandomWorld make() {
    world_.is_isolated = chance(0.3);
    if (!world_.is_isolated) turn_ = 0;
    world_.file = {{"freebody", 2}, {"gravity", world_.is_isolated ? 0 : 9.81 * (1 + variation_.nudge)}};
    world_.file["collisions"] = {{"restitution", bounce()}, {"friction", roughness()}};
    const int count = 1 + pick(4);
    for (int index = 0; index < count; ++index) add_body(index, count);
    if (!world_.is_isolated) add_ground();
    if (count > 1 && chance(0.5)) add_link(pick(count - 1));
    return world_;
  }

 private:
  double between(double low, double high) { return low + (high - low) * (static_cast<double>(dice_()) / 4294967296.0); }
  bool chance(double probability) { return between(0, 1) < probability; }
  int pick(int count) { return static_cast<int>(between(0, count)); }
  double bounce() { return chance(0.3) ? 0 : between(0.1, 0.9); }
  double roughness() { return chance(0.3) ? 0 : between(0.05, 0.9); }
  static std::string name(int index) { return "B" + std::to_string(index); }

  [[nodiscard]] Json own(Vec2 vector) const { return {variation_.mirror * vector.x, vector.y}; }
  [[nodiscard]] Json arrow(Vec2 vector, Vec2 shift = {}) const {
    const Vec2 seen = turned({variation_.mirror * vector.x, vector.y}, turn_) + shift;
    return {seen.x, seen.y};
  }
  [[nodiscard]] Json place(Vec2 point) const { return arrow(point, variation_.shift); }

  Json shape() {
    const double a = between(0.1, 0.3);
    const double b = between(0.1, 0.3);
    switch (pick(7)) {
      case 0: return {{"shape", "hoop"}, {"radius", a}};
      case 1: return {{"shape", "disc"}, {"radius", a}, {"offset", own({b / 4, 0})}};
      case 2: return {{"shape", "beam"}, {"length", 2 * a}, {"radius", chance(0.5) ? 0 : b / 4}};
      case 3: return {{"shape", "polygon"}, {"points", {own({0, 0}), own({1.5 * a, 0}), own({b / 2, 1.5 * b})}}};
      case 4: return {{"shape", "polygon"}, {"points", {own({-a, 0}), own({0, -b}), own({a, 0}), own({0, -b / 2})}}};
      default: return {{"shape", "box"}, {"size", {2 * a, 1.5 * b}}};
    }
  }

  // Each has a cell of its own, and is thrown toward the middle.
  void add_body(int index, int count) {
    const Vec2 start{0.95 * (index - (count - 1) / 2.0), between(1.1, 1.6)};
    const Vec2 velocity{-start.x * between(0, 2) + between(-0.5, 0.5), between(-0.5, 0.5)};
    starts_.push_back(start);
    angles_.push_back(chance(0.3) ? 0 : between(-3, 3));
    Json body = shape();
    body.update({{"name", name(index)},
                 {"mass", between(0.3, 4)},
                 {"position", place(start)},
                 {"velocity", arrow((1 + variation_.nudge) * velocity)},
                 {"angle", variation_.mirror * angles_.back() + turn_},
                 {"omega", variation_.mirror * (chance(0.3) ? 0 : between(-6, 6))}});
    body["marks"]["knot"] = own({0.05, 0.02});
    world_.file["bodies"].push_back(body);
  }

  void add_ground() {
    Json ground{{"name", "ground"}, {"restitution", bounce()}, {"friction", {{"kinetic", roughness()}}}};
    const double height = between(0.05, 0.3);
    if (chance(0.3)) {
      ground["y"] = std::to_string(variation_.shift.y) + " + " + std::to_string(height) + " cos(2 (x - " +
                    std::to_string(variation_.shift.x) + "))";
      world_.height_above_ground = [rounded = std::stod(std::to_string(height))](Vec2 point) {
        return point.y - rounded * std::cos(2 * point.x);
      };
    } else {
      const std::array<Vec2, 6> corners{{{-3, 30}, {-3, 0}, {-0.5, 0}, {0.4, height}, {3, 0}, {3, 30}}};
      for (const Vec2 corner : corners) ground["points"].push_back(place(corner));
      ground["flip"] = variation_.mirror < 0;
      world_.height_above_ground = [height](Vec2 point) {
        return std::min(3 - std::abs(point.x),
                        point.y - height * std::max(0.0, std::min((point.x + 0.5) / 0.9, (3 - point.x) / 2.6)));
      };
    }
    world_.file["tracks"].push_back(ground);
  }

  void add_link(int first) {
    const int kind = pick(5);
    const Json knots{name(first) + ".knot", name(first + 1) + ".knot"};
    Json& file = world_.file;
    if (kind == 0)
      return file["forces"].push_back({{"type", "spring"}, {"between", knots}, {"stiffness", between(5, 50)}});
    if (kind == 1) return file["constraints"].push_back({{"type", "cable"}, {"through", knots}});
    if (kind < 4) return file["constraints"].push_back({{"type", kind == 2 ? "rod" : "weld"}, {"between", knots}});
    const auto index = static_cast<std::size_t>(first);
    const Vec2 hinge = 0.5 * (starts_[index] + starts_[index + 1]);
    for (const std::size_t body : {index, index + 1})
      file["bodies"][body]["marks"]["knot"] = own(turned(hinge - starts_[body], -angles_[body]));
    file["constraints"].push_back({{"type", "pin"}, {"between", knots}});
  }

  std::mt19937 dice_;
  Variation variation_;
  double turn_;
  RandomWorld world_;
  std::vector<Vec2> starts_;
  std::vector<double> angles_;
};

}  // namespace

RandomWorld random_turning_world(std::uint32_t seed, const Variation& variation, double turn) {
  return ShapeMaker(seed, variation, turn).make();
}

}  // namespace fb
