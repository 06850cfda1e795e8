#pragma once

#include <span>
#include <vector>

#include "engine/solver/contact_point.h"
#include "engine/solver/row_solver.h"

namespace fb {

/// Whether sliding friction and soft contacts push, or the closed contacts act as bare geometry.
enum class Pushes { All, GeometryOnly };

/// Contact points that share free bodies, and so are solved together. It serves accelerations, impulses and projection
/// alike: the biases in its rows say which.
class Island {
 public:
  /// Of all these points, whether or not they share bodies.
  static Island of(const System& system, Buffer<ContactPoint> members);
  /// `bodies` is room for a number for each node of the system.
  Island(const System& system, Buffer<ContactPoint> members, Buffer<std::size_t> free_nodes,
         std::span<std::uint32_t> bodies);

  Buffer<ContactPoint> points;  ///< whose terms only `remeasure` may change

  [[nodiscard]] const System& system() const { return *system_; }
  /// In order.
  [[nodiscard]] std::span<const std::size_t> free_nodes() const { return free_nodes_; }
  [[nodiscard]] const RowSolver& rows() const { return rows_; }
  /// For a search with laws of its own, after a solve. The next solve writes the modes and the biases afresh.
  [[nodiscard]] RowSolver& rows_to_vary() { return rows_; }
  /// That of a point's normal. Friction has the next.
  [[nodiscard]] std::size_t row_of(const ContactPoint& point) const { return seat_of(point).row; }
  /// Whether a prescribed body takes part.
  [[nodiscard]] bool is_driven() const { return is_driven_; }
  [[nodiscard]] bool loses_mass() const { return loses_mass_; }

  /// The island's share of a vector for every node, and the way back, so that a solve can be undone.
  [[nodiscard]] Buffer<Vec2> share_of(std::span<const Vec2> u) const;
  void put_back(std::span<const Vec2> share, std::span<Vec2> u) const;

  /// Calls measure(point) for each, which may change its rows but not their nodes.
  template <class Measure>
  void remeasure(Measure measure) {
    for (ContactPoint& point : points) measure(point);
    has_terms_ = false;
  }
  /// After modes have changed, a rigid solve needs the rank. That holds until it is judged again.
  void judge_rank();
  /// Changes u, given for every node, so that the closed contacts hold, and records their forces.
  void solve(std::span<Vec2> u, Pushes pushes = Pushes::All, Holding holding = Holding::Rigid);

  /// What the rounding error in a point's forces is relative to: the largest force on the least loaded of its bodies.
  [[nodiscard]] double force_scale(const ContactPoint& point) const;
  /// The same for u.
  [[nodiscard]] double motion_scale() const { return motion_scale_; }
  [[nodiscard]] bool has_finite_forces() const { return has_finite_forces_; }

  /// A point's forces in the last solve if the rows were very stiff springs: huge where they contradict each other.
  [[nodiscard]] ContactForce strained_force(const ContactPoint& point) const;
  /// Whether, in the last solve, a prescribed body drags a stuck point by more than this fraction of the motion.
  [[nodiscard]] bool is_dragged(const ContactPoint& point, double fraction) const {
    return is_driven_ && point.stick_row && rows_.contradiction(*point.stick_row) > fraction * motion_scale_;
  }
  /// Those of some points that the rows of the last solve leave free to slip. It spoils that solve's strains.
  [[nodiscard]] std::vector<ContactPoint*> free_to_slip(std::vector<ContactPoint*> some);

 private:
  using Index = std::uint32_t;
  static constexpr Index none = std::numeric_limits<Index>::max();

  /// One of the solver's: the nodes of a centre and an angle, either of which may not be free or in any row.
  struct Body {
    Index centre = none;
    Index angle = none;
    double mass = 0;  ///< at the start
    double angle_mass = 0;
  };
  /// Where a point's rows and terms are among the solver's.
  struct Seat {
    Index row = 0;
    Index first_term = 0;
    Index end_of_terms = 0;
    bool shares_a_block = false;
    bool has_fixed_nodes = false;
  };
  /// Where one term of a point goes.
  struct Target {
    Index term = none;
    bool is_angle = false;
  };

  [[nodiscard]] const Seat& seat_of(const ContactPoint& point) const {
    return seats_[static_cast<std::size_t>(&point - points.data())];
  }
  void number_bodies(std::span<Index> bodies);
  void lay_out_rows(std::span<const Index> bodies);
  [[nodiscard]] Buffer<Triple> inverse_masses(double time) const;
  void write_terms();
  void write_modes(std::span<const Vec2> u, Pushes pushes);
  [[nodiscard]] double mean_size(std::span<const Triple> motions) const;
  void read_forces(double given_scale);
  /// Pushes each point along its tangent, and keeps those that slip by more than this share of what each alone would.
  void keep_slipping(std::vector<ContactPoint*>& some, double least_share);

  const System* system_;
  Buffer<std::size_t> free_nodes_;
  Buffer<Body> bodies_;
  Buffer<Seat> seats_;      ///< by point
  Buffer<Target> targets_;  ///< for each term of each point in turn
  RowSolver rows_;
  bool loses_mass_;
  bool is_driven_ = false;
  bool has_terms_ = false;        ///< whether the solver's are those of the points
  Buffer<Triple> unconstrained_;  ///< by body
  Buffer<Triple> constrained_;
  Buffer<double> body_forces_;
  double motion_scale_ = 0;
  bool has_finite_forces_ = true;
};

/// The points, grouped by the free bodies that they share.
Buffer<Island> split_into_islands(const System& system, Buffer<ContactPoint> points);

}  // namespace fb
