#pragma once

#include <span>
#include <vector>

#include "engine/dynamics/island.h"

namespace fb {

/// All that is held fixed during a step and changes only at events.
struct Modes {
  std::vector<double> switches;
  std::vector<Contact> contacts;  ///< every row of every constraint in order, then whatever else is touching
  std::vector<Vec2> steering;     ///< by body; empty until one is steered
};

/// Puts one prescribed body, or all, exactly on its path.
void place_on_path(const System& system, const Modes& modes, std::size_t node, Motion& motion);
void place_prescribed(const System& system, const Modes& modes, Motion& motion);

/// Moves every switch to the branch that holds in `motion`.
void choose_switches(const System& system, const Motion& motion, std::vector<double>& switches);

/// The accelerations that constraints have yet to act on. Lists each force if asked.
void applied_accelerations(const System& system, const Modes& modes, const Motion& motion,
                           std::vector<Vec2>& accelerations, std::vector<ForceOnBody>* listed = nullptr);

/// Raises the scale of accelerations to the mass-weighted mean of these, which a light body cannot inflate.
void note_accelerations(const System& system, std::span<const Vec2> accelerations, Scales& scales);

/// The equations of motion in one set of modes. Its results depend only on what it last adopted and on its arguments.
class Dynamics {
 public:
  explicit Dynamics(const System& system) : system_(&system) {}

  /// Takes the modes of a step, and judges the rank of its constraints where it starts.
  void adopt(const Modes& modes, const Motion& start);

  [[nodiscard]] const System& system() const { return *system_; }
  [[nodiscard]] const Modes& modes() const { return modes_; }
  /// The closed contacts, with the forces of the last call of accelerate.
  [[nodiscard]] std::vector<Island>& islands() { return islands_; }

  /// The acceleration of every node, good until the next call. Lists each force if asked, always in the same order.
  std::span<const Vec2> accelerate(const Motion& motion, std::vector<ForceOnBody>* listed = nullptr);
  /// The time derivative of the phase. First puts prescribed bodies on their paths. False if it is not finite.
  [[nodiscard]] bool rate(Motion& motion, std::span<Vec2> rate);
  /// While this stays the same, so does the rate of any one motion.
  [[nodiscard]] std::size_t revision() const { return revision_; }

  /// Throws the RunFailure that names whatever is not finite in `motion`.
  [[noreturn]] void fail_as_not_finite(const Motion& motion);

 private:
  void list_contact_forces(std::vector<ForceOnBody>& listed) const;

  const System* system_;
  Modes modes_;
  std::vector<Island> islands_;
  std::vector<Vec2> accelerations_;
  std::size_t revision_ = 0;
};

}  // namespace fb
