#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/collision/contact.h"
#include "engine/solver/linkage.h"
#include "engine/solver/row_solver.h"

namespace fb {

/// A contact while it is being solved.
struct ContactPoint {
  Contact contact;
  ContactRows rows;
  std::size_t index = 0;  ///< in the caller's list
  bool broken = false;    ///< static friction has given way, so the limit is kinetic
  double normal_force = 0;
  double friction_force = 0;
  std::optional<std::size_t> normal_row;
  std::optional<std::size_t> stick_row;

  [[nodiscard]] double friction_coefficient() const {
    const Friction& friction = contact.material.friction;
    return contact.friction_share *
           (broken || contact.friction == FrictionMode::Sliding ? friction.kinetic : friction.at_rest);
  }
  /// gap″ and slip′ for accelerations u; likewise for velocities and displacements, given their biases.
  [[nodiscard]] double normal_motion(std::span<const Vec2> u) const;
  [[nodiscard]] double tangent_motion(std::span<const Vec2> u) const;
};

/// A law counts as broken beyond this fraction of an island's forces or motion. It is looser than the noise at which a
/// limit fires, so that the mode just beyond the limit is accepted.
inline constexpr double acceptable_breach = 1e-9;

struct ContactForce {
  double normal = 0;
  double friction = 0;
};

/// Whether sliding friction and soft contacts push, or the closed contacts act as bare geometry.
enum class Pushes { All, GeometryOnly };

/// Contacts that share free bodies, and so are solved together. It serves accelerations, impulses and projection alike:
/// the biases in its frames say which.
class Island {
 public:
  Island(const System& system, std::vector<ContactPoint> members);

  std::vector<ContactPoint> points;

  [[nodiscard]] const std::vector<std::size_t>& free_nodes() const { return free_nodes_; }
  [[nodiscard]] const RowSolver& rows() const { return rows_; }
  /// Whether a prescribed body takes part.
  [[nodiscard]] bool is_driven() const { return is_driven_; }

  /// The island's share of a vector for every node, and the way back, so that a solve can be undone.
  [[nodiscard]] std::vector<Vec2> share_of(std::span<const Vec2> u) const;
  void put_back(std::span<const Vec2> share, std::span<Vec2> u) const;

  void measure(const Motion& motion);
  /// After modes have changed.
  void analyse();
  /// After analysing closed contacts that will last for many evaluations.
  void look_for_linkage();
  /// Decides from the geometry how the island is solved during a step.
  void begin_step(const Motion& start, std::vector<Vec2>& scratch);
  /// The quick way to solve it in this step, if there is one. That leaves the touches as they are.
  [[nodiscard]] Linkage* linkage() { return is_quick_ ? linkage_.get() : nullptr; }
  /// Changes u, given for every node, so that the closed contacts hold, and records their forces.
  void solve(std::span<Vec2> u, Pushes pushes = Pushes::All);

  /// The largest force in the last solve, applied ones included: what the rounding error in each is relative to.
  [[nodiscard]] double force_scale() const { return force_scale_; }
  /// The same for u.
  [[nodiscard]] double motion_scale() const { return motion_scale_; }

  /// A contact's forces in the last solve if the rows were very stiff springs: huge where they contradict each other.
  [[nodiscard]] ContactForce strained_force(const ContactPoint& point) const;
  /// Whether, in the last solve, a prescribed body drags a stuck contact by more than this fraction of the motion.
  [[nodiscard]] bool is_dragged(const ContactPoint& point, double fraction) const;
  /// Whether the rows of the last solve leave a contact free to slip.
  [[nodiscard]] bool can_slip(const ContactPoint& point);

 private:
  void write_rows(std::span<const Vec2> u, Pushes pushes);

  const System* system_;
  std::vector<std::size_t> free_nodes_;
  RowSolver rows_;
  std::unique_ptr<Linkage> linkage_;
  bool is_quick_ = false;
  bool is_driven_ = false;
  std::vector<Vec2> unconstrained_;
  double force_scale_ = 0;
  double motion_scale_ = 0;
};

ContactPoint measured_point(const System& system, const Contact& contact, const Motion& motion, std::size_t index);

/// The links, tracks and bodies that an island points, each once.
std::vector<PartRef> parts_in(const System& system, const Island& island);

/// Throws the RunFailure for an island whose rigid contacts leave no motion possible.
[[noreturn]] void fail_as_crushed(const System& system, const Island& island);

/// The points, grouped by the free bodies that they share.
std::vector<Island> split_into_islands(const System& system, std::vector<ContactPoint> points);

}  // namespace fb
