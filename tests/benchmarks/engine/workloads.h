#pragma once

#include <freebody/freebody.h>

#include <cmath>
#include <utility>
#include <vector>

// The scenes that every engine runs, and how their frames are scored.
namespace bench {

using freebody::Body;
using Frame = std::vector<Body>;
using Frames = std::vector<Frame>;

inline constexpr double gravity = 9.81;
inline constexpr double frame_interval = 0.05;

/// Unit masses on rods, released straight. Two links fall from the horizontal for 10 s; more fall from 30° for 1 s.
struct Chain {
  explicit Chain(int link_count);
  [[nodiscard]] Body start(int link) const;
  /// Relative to the energy above hanging at rest.
  [[nodiscard]] double energy_error(const Frames& frames) const;

  int links;
  double rod = 1;
  double angle;
  double seconds = 10;
};

/// 100 uniform beams of unit mass, pinned end to end and released straight from 30°, for 1 s.
struct Beams {
  static constexpr int count = 100;
  static constexpr double length = 0.01;
  static constexpr double inertia = length * length / 12;

  /// Of one beam, from its upper end to its lower.
  static Body span();
  /// The frames have the centres, which settle the ends, and so each beam's spin.
  static double energy_error(const Frames& frames);
};

/// x″ = μ (1 − x²) x′ − x from rest at x = 2.
struct VanDerPol {
  static constexpr double mu = 1000;
  static constexpr double seconds = 2000;

  /// Against the reference value of the Test Set for IVP Solvers.
  static double error(double x) { return std::abs(x - 1.706167732170469); }
};

/// Bodies on springs in a square, hung from the top row, the rest launched sideways, for 1 s.
struct Lattice {
  static constexpr double spacing = 0.1;
  static constexpr double mass = 0.01;
  static constexpr double dt = 1e-3;

  static Lattice soft() { return {30, 1000, 0}; }
  static Lattice stiff() { return {10, 1e6, 100}; }
  Lattice(std::size_t across, double of_springs, double of_dampers);
  [[nodiscard]] bool is_pinned(std::size_t body) const { return body < side; }
  /// Of x, y, vx and vy of each body in turn.
  void find_rates(const double* state, double* rates) const;
  /// Relative to the starting kinetic energy.
  [[nodiscard]] double energy_error(const Frames& frames) const;
  /// Of the stiff one: how far a body ends from where 200,000 plain steps of RK4 put it.
  static double position_error(const Frame& end);

  std::size_t side;
  double stiffness;
  double damping;
  Frame start;
  std::vector<std::pair<std::size_t, std::size_t>> springs;
};

/// Equal elastic discs of unit mass that cover a tenth of a square box, for 1 s. A spring joins the first two.
struct Gas {
  static constexpr double radius = 0.1;
  static constexpr double stiffness = 100;

  explicit Gas(int discs);
  [[nodiscard]] double energy_error(const Frames& frames) const;

  double side;
  Frame start;
};

/// 1000 equal masses at rest in a square, with G = 1.
struct Cluster {
  static constexpr double mass = 1e-3;
  static constexpr double dt = 1e-12;
  static constexpr int steps = 100;

  Cluster();
  /// From the velocities after `time`, in which no body moves by a bit: the largest error in an acceleration, relative
  /// to that acceleration.
  [[nodiscard]] double force_error(const Frame& frame, double time) const;

  Frame start;
};

/// Two bodies with G (m₁ + m₂) = 1, a = 1 and e = 0.9, from apocentre, for 1000 turns.
struct Orbit {
  static constexpr double star = 1 / 1.001;
  static constexpr double planet = 1e-3 / 1.001;

  Orbit();
  [[nodiscard]] double energy_error(const Frame& end) const;

  double seconds;
  Frame start;
};

}  // namespace bench
