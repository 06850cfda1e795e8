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
  Island(const System& system, std::vector<ContactPoint> members);

  std::vector<ContactPoint> points;

  [[nodiscard]] const System& system() const { return *system_; }
  [[nodiscard]] const std::vector<std::size_t>& free_nodes() const { return free_nodes_; }
  [[nodiscard]] const RowSolver& rows() const { return rows_; }
  /// Whether a prescribed body takes part.
  [[nodiscard]] bool is_driven() const { return is_driven_; }
  [[nodiscard]] bool loses_mass() const { return loses_mass_; }

  /// The island's share of a vector for every node, and the way back, so that a solve can be undone.
  [[nodiscard]] std::vector<Vec2> share_of(std::span<const Vec2> u) const;
  void put_back(std::span<const Vec2> share, std::span<Vec2> u) const;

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
  [[nodiscard]] bool is_dragged(const ContactPoint& point, double fraction) const;
  /// Whether the rows of the last solve leave a point free to slip. It spoils that solve's strains.
  [[nodiscard]] bool can_slip(const ContactPoint& point);

 private:
  /// The place in `free_nodes_` of each term of a point; past the end for a node that is not free.
  [[nodiscard]] const std::size_t* slots_of(const ContactPoint& point) const {
    return slots_.data() + first_slots_[static_cast<std::size_t>(&point - points.data())];
  }
  void number_slots();
  void lay_out_rows();
  void write_rows(std::span<const Vec2> u, Pushes pushes);
  void note_scales();

  const System* system_;
  std::vector<std::size_t> free_nodes_;
  std::vector<std::size_t> slots_;
  std::vector<std::size_t> first_slots_;
  std::vector<std::size_t> first_rows_;   ///< by point
  std::vector<std::size_t> block_terms_;  ///< beside each slot, its place among the solver's terms
  RowSolver rows_;
  bool loses_mass_;
  bool is_driven_ = false;
  std::vector<Vec2> unconstrained_;
  std::vector<Vec2> constrained_;
  std::vector<double> node_forces_;
  double motion_scale_ = 0;
  bool has_finite_forces_ = true;
};

/// The points, grouped by the free bodies that they share.
std::vector<Island> split_into_islands(const System& system, std::vector<ContactPoint> points);

}  // namespace fb
