#pragma once

#include <numbers>
#include <random>
#include <string>
#include <vector>

#include "analysis/closed_forms/family.h"

namespace fb {

using Real = long double;
inline constexpr Real half_turn = std::numbers::pi_v<Real>;

/// Draws the parameters of one world. Each has g, a mass M, and a place (X, Y).
class Draw {
 public:
  explicit Draw(unsigned seed);

  int whole(int low, int high);
  bool one_in(int count) { return whole(1, count) == 1; }
  /// A power of ten.
  Real decade(int low, int high);

  // Each of these adds a parameter to the world.
  Real named(const std::string& name, Real value);
  Real number(const std::string& name, double low, double high, Real unit = 1);
  Real length(const std::string& name, double low, double high) { return number(name, low, high, metre); }
  Real speed(const std::string& name, double low, double high) { return number(name, low, high, metre / second); }

  Real end_time(double low, double high);
  /// `members` of the file, and about how long the run takes.
  void describe(const std::string& members, Real duration);

  Real metre = 1;
  Real second = 1;
  Real x = 0;
  Real y = 0;
  Real mass = 0;
  Real gravity = 0;
  KnownWorld known;

 private:
  Real decimal(double low, double high);
  std::string solver(Real duration);

  std::mt19937 random_;
  std::string parameters_;
};

struct KindOfWorld {
  const char* name;
  void (*make)(Draw&);
};

std::vector<KindOfWorld> kinds_with_forces();
std::vector<KindOfWorld> kinds_with_links();
std::vector<KindOfWorld> kinds_with_tracks();
std::vector<KindOfWorld> kinds_with_impacts();

}  // namespace fb
