#include "piles.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "geometry/vec2.h"

namespace bench {
namespace {

using fb::Vec2;
using Kind = Pile::Thing::Kind;

// Rows of discs of about 5 cm, every other one shifted.
void add_loose_stack(int count, Vec2 corner, std::vector<Pile::Thing>& things) {
  std::mt19937 random(1);
  const auto share = [&] { return static_cast<double>(random()) / 4294967296.0; };
  for (int disc = 0; disc < count; ++disc) {
    const int row = disc / 10;
    const Pose start{corner.x + 0.125 * (disc % 10) + 0.04 * (row % 2) + 0.008 * share(), corner.y + 0.125 * row};
    things.push_back({Kind::Disc, start, 0.045 + 0.01 * share()});
  }
}

double extent_along(const Pile::Thing& thing, const Pose& pose, Vec2 axis) {
  return thing.kind == Kind::Box ? thing.radius * extent(fb::turned(axis, -pose.angle)) : thing.radius;
}

double distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
  return norm(point - from -
              std::clamp(dot(point - from, to - from) / dot(to - from, to - from), 0.0, 1.0) * (to - from));
}

// `one` is a box if either is. Boxes are parted by one of their own axes, if by any.
double depth_between(const Pile::Thing& one, const Pose& first, const Pile::Thing& other, const Pose& second) {
  const Vec2 apart{second.x - first.x, second.y - first.y};
  if (one.kind != Kind::Box) return one.radius + other.radius - norm(apart);
  if (other.kind != Kind::Box) {
    const Vec2 local = fb::turned(apart, -first.angle);
    return other.radius -
           norm(Vec2{std::max(std::abs(local.x) - one.radius, 0.0), std::max(std::abs(local.y) - one.radius, 0.0)});
  }
  double depth = fb::infinity;
  for (const double angle : {first.angle, second.angle}) {
    for (const Vec2 axis : {fb::turned({1, 0}, angle), fb::turned({0, 1}, angle)})
      depth = std::min(depth,
                       extent_along(one, first, axis) + extent_along(other, second, axis) - std::abs(dot(apart, axis)));
  }
  return depth;
}

}  // namespace

Pile Pile::heap() {
  Pile pile{.name = "heap", .walls = {{{0, 3}, {0, 0}, {1.31, 0}, {1.31, 3}}}};
  add_loose_stack(100, {0.0625, 0.1}, pile.things);
  return pile;
}

Pile Pile::hourglass() {
  Pile pile{.name = "hourglass",
            .walls = {{{-0.7, 3},
                       {-0.7, 1.6},
                       {-0.22, 1},
                       {-0.7, 0.6},
                       {-0.7, 0},
                       {0.7, 0},
                       {0.7, 0.6},
                       {0.22, 1},
                       {0.7, 1.6},
                       {0.7, 3}}}};
  add_loose_stack(60, {-0.58, 1.7}, pile.things);
  return pile;
}

Pile Pile::galton_board() {
  Pile pile{.name = "galton", .seconds = 8, .walls = {{{-1.9, 30}, {-1.9, 0}, {1.9, 0}, {1.9, 30}}}};
  for (int ball = 0; ball < 100; ++ball) {
    const int row = ball / 5;
    pile.things.push_back(
        {Kind::Disc, {-0.2 + 0.1 * (ball % 5) + 0.01 * std::sin(ball * ball), 3.4 + 0.3 * row}, 0.035});
  }
  for (int row = 0; row < 8; ++row) {
    for (int peg = 0; peg < 12 - row % 2; ++peg)
      pile.things.push_back({Kind::Peg, {0.3 * (peg - 5.5 + 0.5 * (row % 2)), 3 - 0.26 * row}, 0.03});
  }
  for (int wall = -5; wall <= 5; ++wall)
    pile.walls.push_back(
        {{0.3 * wall - 0.005, 0}, {0.3 * wall - 0.005, 0.9}, {0.3 * wall + 0.005, 0.9}, {0.3 * wall + 0.005, 0}});
  return pile;
}

// The disc is thrown from high up, and comes down on the third row at 20 m/s.
Pile Pile::pyramid() {
  Pile pile{.name = "pyramid", .friction = 0.5, .restitution = 0, .walls = {{{-40, 0}, {40, 0}}}};
  for (int row = 0; row < 10; ++row) {
    for (int box = 0; box < 10 - row; ++box)
      pile.things.push_back({Kind::Box, {1.05 * (box + 0.5 * row), 0.5 + row}, 0.5});
  }
  pile.things.push_back({Kind::Disc, {-11.4, 23.4}, 0.4, 6});
  return pile;
}

double Pile::overlap(const std::vector<Poses>& frames) const {
  double deepest = 0;
  for (const Poses& poses : frames) {
    for (std::size_t i = 0; i < things.size(); ++i) {
      for (std::size_t j = i + 1; j < things.size(); ++j)
        deepest = std::max(deepest, depth_between(things[i], poses[i], things[j], poses[j]));
      for (const Poses& wall : walls) {
        for (std::size_t k = 1; k < wall.size(); ++k) {
          const Vec2 from{wall[k - 1].x, wall[k - 1].y};
          const Vec2 to{wall[k].x, wall[k].y};
          deepest = std::max(deepest, extent_along(things[i], poses[i], left_of(direction(to - from))) -
                                          distance_to_segment({poses[i].x, poses[i].y}, from, to));
        }
      }
    }
  }
  return deepest;
}

}  // namespace bench
