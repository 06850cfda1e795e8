#pragma once

#include <span>
#include <vector>

#include "engine/core/quick_paths.h"
#include "engine/core/scales.h"
#include "engine/dynamics/islands.h"
#include "engine/solver/quick_island.h"

namespace fb {

/// All that is held fixed during a step and changes only at events.
struct Modes {
  std::vector<double> switches;
  std::vector<Contact> contacts;  ///< every row of every constraint in order, then whatever else is touching, sorted
  std::vector<Vec2> steering;     ///< by body; empty until one is steered
};

/// Puts one prescribed body, or all, exactly on its path.
void place_on_path(const System& system, const Modes& modes, std::size_t node, Motion& motion);
void place_prescribed(const System& system, const Modes& modes, Motion& motion);

/// Moves every switch to the branch that holds in `motion`.
void choose_switches(const System& system, const Motion& motion, std::vector<double>& switches);

/// The accelerations that constraints have yet to act on. Lists each force if asked.
void applied_accelerations(const System& system, const Modes& modes, const Motion& motion,
                           std::vector<Vec2>& accelerations, std::vector<ForceOnBody>* listed = nullptr,
                           QuickPaths quick_paths = QuickPaths::On);

/// Appends what a contact's force, or its impulse, gives each node that it acts on.
void list_pushes(const System& system, const Contact& contact, const ContactRows& rows, ContactForce force,
                 std::vector<ForceOnBody>& listed);

/// The equations of motion in one set of modes. Its results depend only on what it last adopted and on its arguments.
class Dynamics {
 public:
  Dynamics(const System& system, QuickPaths quick_paths) : system_(&system), quick_paths_(quick_paths) {}

  /// Takes the modes of a step, and judges the rank of its constraints where it starts.
  void adopt(const Modes& modes, const Motion& start);

  [[nodiscard]] const System& system() const { return *system_; }
  [[nodiscard]] const Modes& modes() const { return modes_; }
  /// The closed contacts, with the forces of the last call of accelerate.
  [[nodiscard]] Buffer<Island>& islands() { return islands_; }

  /// The acceleration of every node, good until the next call. Lists each force if asked, always in the same order.
  std::span<const Vec2> accelerate(const Motion& motion, std::vector<ForceOnBody>* listed = nullptr);
  /// The power that friction, drag and dampers turn into heat. It follows a call of accelerate with the same motion.
  [[nodiscard]] double dissipation(const Motion& motion) const;
  /// The time derivative of the phase. First puts prescribed bodies on their paths. False if it is not finite.
  [[nodiscard]] bool rate(Motion& motion, std::span<Vec2> rate);
  /// Whether `rate` leaves the forces in the islands, as accelerate does. A quick island keeps its own.
  [[nodiscard]] bool rate_finds_forces() const { return std::ranges::none_of(shortcuts_, &Shortcut::is_sound); }
  /// After `rate`: how soon a sliding contact would stop if the accelerations stayed as they are.
  [[nodiscard]] double time_to_first_stop() const;
  /// Puts a motion that has drifted in a step back on the closed contacts. False if some gap stays large.
  bool remove_drift(const Scales& scales, Motion& motion);
  /// While this stays the same, so does the rate of any one motion.
  [[nodiscard]] std::size_t revision() const { return revision_; }

  /// Throws the RunFailure that names whatever is not finite in `motion`.
  [[noreturn]] void fail_as_not_finite(const Motion& motion);

 private:
  /// The quick way to solve an island, and whether it is sound in this step.
  struct Shortcut {
    std::unique_ptr<QuickIsland> quick;
    bool is_sound = false;
  };

  void form_islands(const Motion& start);
  bool free_rate(const Motion& motion, std::span<Vec2> rate);

  const System* system_;
  QuickPaths quick_paths_;
  Modes modes_;
  Buffer<Island> islands_;
  std::vector<Shortcut> shortcuts_;  ///< by island
  std::vector<Vec2> scratch_;
  std::vector<Vec2> accelerations_;
  std::vector<Vec2> totals_ = std::vector<Vec2>(system_->nodes.size());
  std::size_t revision_ = 0;
};

}  // namespace fb
