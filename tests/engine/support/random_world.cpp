#include "engine/support/random_world.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cstdlib>
#include <numeric>
#include <random>
#include <sstream>

#include "formula/text.h"

namespace fb {
namespace {

using Json = nlohmann::json;

class WorldMaker {
 public:
  WorldMaker(std::uint32_t seed, const Variation& variation)
      : dice_(seed),
        scale_(variation.scale),
        mirror_(variation.mirror),
        nudge_(1 + variation.nudge),
        jitter_(variation.jitter),
        shift_(variation.shift) {}

  RandomWorld make() {
    world_.is_isolated = chance(0.15);
    begin();
    add_bodies();
    if (world_.is_isolated || chance(0.7)) add_collisions();
    if (!world_.is_isolated) add_ground();
    if (!world_.is_isolated && chance(0.2)) add_wire();
    if (!world_.is_isolated && chance(0.1)) add_driver();
    for (int links = pick(4); links > 0; --links) add_link();
    if (!world_.is_isolated && chance(0.3)) add_force();
    return world_;
  }

  RandomWorld make_crowd() {
    begin();
    const int columns = 2 + pick(5);
    count_ = 6 + pick(25);
    const auto fit = static_cast<Fit>(pick(4));
    const double width = columns * (fit == Fit::Loose ? between(0.24, 0.3) : 0.2);
    fill_box(columns, width, fit);
    const double bounce = chance(0.25) ? 0 : between(0.1, 0.7);
    const bool is_rough = chance(0.5);
    file()["collisions"] = {{"restitution", bounce}, {"friction", is_rough ? between(0.05, 0.6) : 0}};
    file()["tracks"].push_back({{"name", "box"},
                                {"points", {place({0, 60}), place({0, 0}), place({width, 0}), place({width, 60})}},
                                {"flip", mirror_ < 0},
                                {"restitution", bounce},
                                {"friction", is_rough ? friction() : Json{{"kinetic", 0}}}});
    world_.height_above_ground = [width](Vec2 point) { return std::min({point.x, point.y, width - point.x}); };
    for (int links = pick(3); links > 0; --links) {
      const int first = pick(count_ - 1);
      file()["constraints"].push_back(chance(0.5)
                                          ? Json{{"type", "rod"}, {"between", {body(first), body(first + 1)}}}
                                          : Json{{"type", "cable"}, {"through", {body(first), body(first + 1)}}});
    }
    return world_;
  }

 private:
  enum class Fit { Loose, FallingRows, Stacked, Staggered };

  void begin() {
    file() = {{"freebody", 1},
              {"gravity", world_.is_isolated ? 0 : 9.81 * scale_ * nudge_},
              {"parameters", {{"s", scale_}, {"f", mirror_}, {"X", shift_.x}, {"Y", shift_.y}}}};
  }

  // The last disc is thrown onto the others.
  void fill_box(int columns, double width, Fit fit) {
    const double rise = fit == Fit::Stacked ? 0.2 : (fit == Fit::Staggered ? 0.1 * std::sqrt(3.0) : 0.25);
    for (int i = 0, row = 0, column = 0; i < count_; ++i) {
      const int inset = fit == Fit::Staggered ? row % 2 : 0;
      Vec2 start{(column + 0.5 + 0.5 * inset) * width / columns, 0.1 + rise * row};
      Vec2 velocity;
      if (fit == Fit::Loose) start += Vec2{between(-0.015, 0.015), between(0, 0.04)};
      if (i == count_ - 1) {
        start = {between(0.1, width - 0.1), start.y + between(0.25, 0.5)};
        velocity = {between(-1, 1), between(-2, 0)};
      }
      const double radius = fit == Fit::Loose ? between(0.06, 0.1) : 0.1;
      file()["bodies"].push_back({{"name", body(i)},
                                  {"position", place(start + jitter_ * Vec2{std::sin(2.4 * i), std::cos(2.4 * i)})},
                                  {"velocity", arrow(nudge_ * velocity)},
                                  {"mass", scale_ * between(0.5, 2)},
                                  {"radius", scale_ * radius}});
      if (++column < columns - inset) continue;
      column = 0;
      ++row;
    }
  }

  Json& file() { return world_.file; }
  // Not a standard distribution, whose numbers differ between libraries.
  double between(double low, double high) { return low + (high - low) * static_cast<double>(dice_()) / 4294967296.0; }
  bool chance(double probability) { return between(0, 1) < probability; }
  int pick(int count) { return static_cast<int>(between(0, count)); }
  [[nodiscard]] Json arrow(Vec2 vector) const { return {mirror_ * scale_ * vector.x, scale_ * vector.y}; }
  [[nodiscard]] Json place(Vec2 point) const {
    return {mirror_ * scale_ * point.x + shift_.x, scale_ * point.y + shift_.y};
  }
  static std::string body(int index) { return "B" + std::to_string(index); }
  double restitution() { return chance(0.3) ? 0 : (chance(0.2) ? 1 : between(0.1, 0.9)); }

  Json friction() {
    const double kinetic = chance(0.35) ? 0 : between(0.05, 0.7);
    return {{"kinetic", kinetic}, {"static", kinetic * (chance(0.5) ? 1 : between(1, 1.5))}};
  }

  void add_bodies() {
    count_ = 1 + pick(5);
    for (int i = 0; i < count_; ++i) {
      starts_.push_back({-1.2 + 0.6 * i + between(-0.08, 0.08), between(1.2, 2.2)});
      const Vec2 velocity = chance(0.3) ? Vec2{} : Vec2{between(-3, 3), between(-3, 2)};
      const double mass = std::pow(10, between(-1, 1));
      const double radius = chance(0.25) ? 0 : between(0.08, 0.2);
      file()["bodies"].push_back({{"name", body(i)},
                                  {"position", place(starts_.back())},
                                  {"velocity", arrow(nudge_ * velocity)},
                                  {"mass", scale_ * mass},
                                  {"radius", scale_ * radius}});
    }
  }

  void add_collisions() {
    world_.is_soft = chance(0.12);
    Json& collisions =
        file()["collisions"] = {{"restitution", restitution()}, {"friction", chance(0.5) ? 0 : between(0.05, 0.6)}};
    if (world_.is_soft) collisions.update({{"model", "soft"}, {"stiffness", 2e4 * scale_}});
  }

  void add_ground() {
    Json track{{"name", "ground"}, {"friction", friction()}, {"restitution", restitution()}};
    const double a = between(0.05, 0.35);
    const double k = between(0.5, 2);
    const auto graph = [&](const std::string& height, const std::function<double(double)>& same) {
      file()["parameters"].update({{"a", a}, {"k", k}});
      track["y"] = "Y + s (" + boost::replace_all_copy(height, "x", "(x - X)") + ")";
      world_.height_above_ground = [same](Vec2 point) { return point.y - same(point.x); };
    };
    switch (pick(world_.is_soft ? 3 : 7)) {
      case 0: graph("a f x/s", [a](double x) { return a * x; }); break;
      case 1: graph("a sin(k f x/s)", [a, k](double x) { return a * std::sin(k * x); }); break;
      case 2:
        track.update({{"x", "X + 3 f s cos(u)"},
                      {"y", "Y + s (2.8 + 3 sin(u))"},
                      {"range", {0, "2 pi"}},
                      {"flip", mirror_ < 0}});
        world_.height_above_ground = [](Vec2 point) { return 3 - norm(point - Vec2{0, 2.8}); };
        break;
      case 3: graph("a abs(f x/s - k + 1)", [a, k](double x) { return a * std::abs(x - k + 1); }); break;
      case 4: graph("a abs(sin(k f x/s))", [a, k](double x) { return a * std::abs(std::sin(k * x)); }); break;
      default: add_bumpy_box(track);
    }
    file()["tracks"].push_back(track);
  }

  void add_bumpy_box(Json& track) {
    std::vector<Vec2> corners{{-2.5, 60}};
    for (int i = 0; i <= 4; ++i) corners.push_back({-2.5 + 1.25 * i, between(0, 0.8)});
    corners.push_back({2.5, 60});
    for (const Vec2 corner : corners) track["points"].push_back(place(corner));
    const double fillet = chance(0.4) ? between(0.05, 0.3) : 0;
    track.update({{"flip", mirror_ < 0}, {"fillet", scale_ * fillet}});
    world_.height_above_ground = [corners, fillet](Vec2 point) {
      const auto side = static_cast<std::size_t>(std::clamp((point.x + 2.5) / 1.25, 0.0, 3.5)) + 1;
      const Vec2 along = direction(corners[side + 1] - corners[side]);
      // A fillet cuts at most a fifth of its radius off these peaks.
      return std::min(cross(along, point - corners[side]) + 0.2 * fillet, 2.5 - std::abs(point.x));
    };
  }

  void add_wire() {
    Json wire{{"name", "wire"}, {"kind", "wire"}, {"bodies", {body(0)}}, {"friction", friction()}};
    const Vec2 start = starts_[0];
    if (chance(0.5)) {
      wire["points"] = {place(start + Vec2{-0.6, 0.5}), place(start), place(start + Vec2{0.5, between(-0.3, 0.4)}),
                        place(start + Vec2{1, 0.6})};
    } else {
      wire.update({{"x", "X + f s (" + exact_text(start.x) + " + 0.4 sin(u))"},
                   {"y", "Y + s (" + exact_text(start.y) + " + 0.25 sin(2u))"},
                   {"range", {0, "2 pi"}}});
    }
    file()["tracks"].push_back(wire);
  }

  void add_driver() {
    world_.is_driven = true;
    file()["bodies"].push_back(
        {{"name", "driver"}, {"path", {{"x", "X + 0.5 f s sin(3t)"}, {"y", "Y + s (3 + 0.1 cos(5t))"}}}});
    file()["constraints"].push_back(
        {{"type", chance(0.5) ? "rod" : "cable"}, {"between", {"driver", body(count_ - 1)}}});
    Json& link = file()["constraints"].back();
    if (link["type"] == "cable") link = {{"type", "cable"}, {"through", link["between"]}};
  }

  void add_link() {
    const int first = pick(count_);
    const int second = pick(count_);
    const Vec2 anchor{between(-1.5, 1.5), between(2.5, 3.2)};
    if (first == second && world_.is_isolated) return;
    const Json ends{body(first), first == second ? place(anchor) : Json(body(second))};
    const double span = norm(starts_[static_cast<std::size_t>(first)] -
                             (first == second ? anchor : starts_[static_cast<std::size_t>(second)]));
    // A solid link between neighbours starts clear of the other bodies.
    const bool solid = std::abs(first - second) == 1 && chance(0.5);
    switch (pick(4)) {
      case 0: file()["constraints"].push_back({{"type", "rod"}, {"between", ends}, {"solid", solid}}); break;
      case 1:
        file()["constraints"].push_back({{"type", "cable"},
                                         {"through", ends},
                                         {"length", scale_ * span * (chance(0.5) ? 1 : between(1, 1.3))},
                                         {"restitution", restitution()}});
        break;
      case 2:
        if (first == second || world_.is_isolated) break;
        file()["constraints"].push_back(
            {{"type", "cable"}, {"through", {body(first), place(anchor + Vec2{0, 2}), body(second)}}});
        break;
      default:
        file()["forces"].push_back({{"type", "spring"},
                                    {"between", ends},
                                    {"stiffness", scale_ * between(5, 80)},
                                    {"acts", chance(0.5) ? "both" : "pull"},
                                    {"solid", solid}});
    }
  }

  void add_force() {
    const std::string target = body(pick(count_));
    switch (pick(3)) {
      case 0:
        file()["forces"].push_back(
            {{"type", "drag"}, {"body", target}, {"linear", scale_ * between(0, 1)}, {"quadratic", between(0, 0.5)}});
        break;
      case 1:
        file()["forces"].push_back({{"type", "periodic"},
                                    {"body", target},
                                    {"frequency", between(0.5, 2)},
                                    {"amplitude", arrow(scale_ * Vec2{between(-3, 3), between(-1, 1)})}});
        break;
      default:
        file()["forces"].push_back(
            {{"type", "custom"}, {"body", target}, {"x", "3 f s m abs(t - 0.9)"}, {"until", between(0.5, 2)}});
    }
  }

  std::mt19937 dice_;
  double scale_;
  double mirror_;
  double nudge_;
  double jitter_;
  Vec2 shift_;
  int count_ = 0;
  std::vector<Vec2> starts_;
  RandomWorld world_;
};

void reverse_list(Json& owner, const char* key) {
  if (owner.contains(key)) std::reverse(owner[key].begin(), owner[key].end());
}

void reverse_all(Json& file) {
  for (const char* section : {"bodies", "forces", "constraints", "tracks"}) {
    if (!file.contains(section)) continue;
    reverse_list(file, section);
    for (Json& part : file[section]) {
      for (const char* key : {"between", "through", "points"}) reverse_list(part, key);
      if (part.contains("flip")) part["flip"] = !part["flip"].get<bool>();
      if (!part.contains("range")) continue;
      for (const char* key : {"x", "y"}) part[key] = boost::replace_all_copy(part[key].get<std::string>(), "u", "(-u)");
    }
  }
}

RandomWorld varied(RandomWorld world, const Variation& variation) {
  if (variation.is_reversed) reverse_all(world.file);
  if (variation.has_far_body)
    world.file["bodies"].push_back(
        {{"name", "far"}, {"position", {0, 1e6}}, {"velocity", {1e3, 1e4}}, {"radius", 0.1}});
  return world;
}

}  // namespace

RandomWorld random_world(std::uint32_t seed, const Variation& variation) {
  return varied(WorldMaker(seed, variation).make(), variation);
}

RandomWorld random_crowd(std::uint32_t seed, const Variation& variation) {
  return varied(WorldMaker(seed, variation).make_crowd(), variation);
}

std::vector<std::uint32_t> seeds_to_run(std::uint32_t count, const std::vector<std::uint32_t>& rare) {
  std::uint32_t first = 0;
  const char* given = std::getenv("FREEBODY_SEEDS");
  char colon = 0;
  if (given != nullptr) std::istringstream(given) >> first >> colon >> count;
  std::vector<std::uint32_t> seeds(count);
  std::iota(seeds.begin(), seeds.end(), first);
  if (given == nullptr) seeds.insert(seeds.end(), rare.begin(), rare.end());
  return seeds;
}

}  // namespace fb
