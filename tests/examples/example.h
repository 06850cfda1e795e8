#pragma once

#include <gtest/gtest.h>

#include <freebody/freebody.h>
#include <cmath>
#include <numbers>
#include <string>

// Each example is checked against its textbook answer or a conserved quantity.
namespace examples {

using freebody::Result;
using freebody::Status;
using std::numbers::pi;

inline constexpr double g = 9.81;
inline constexpr double degree = pi / 180;
inline constexpr double eight_digits = 1e-8;

inline freebody::World example(const std::string& name) {
  return freebody::World::load("examples/" + name + ".freebody");
}

inline Result at_halt(const freebody::World& world) {
  Result result = world.run();
  EXPECT_EQ(result.status(), Status::Halted) << result.error();
  return result;
}

inline Result at_time(const freebody::World& world, double time) {
  Result result = world.run(time);
  EXPECT_EQ(result.status(), Status::Finished) << result.error();
  return result;
}

/// 2π√(L/g) over the arithmetic-geometric mean of 1 and cos(θ/2).
inline double pendulum_period(double length, double amplitude) {
  double arithmetic = 1;
  double geometric = std::cos(amplitude / 2);
  for (int round = 0; round < 10; ++round) {
    const double product = arithmetic * geometric;
    arithmetic = (arithmetic + geometric) / 2;
    geometric = std::sqrt(product);
  }
  return 2 * pi * std::sqrt(length / g) / arithmetic;
}

inline freebody::World example(const std::string& name, const std::string& parameter, double value) {
  freebody::World world = example(name);
  world.set(parameter, value);
  return world;
}

}  // namespace examples
