#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/core/constraint.h"
#include "engine/core/events.h"
#include "engine/core/force.h"
#include "geometry/curve.h"
#include "geometry/track.h"
#include "model/parameters.h"

namespace fb {

class Quantity;

struct Friction {
  double at_rest = 0;
  double kinetic = 0;
};

/// How two things behave where they touch.
struct Material {
  Friction friction;
  double restitution = 0;
  double stiffness = 0;  ///< 0 is rigid
  double damping = 0;
};

/// Where something's switches lie among all those of a system.
struct SwitchRange {
  std::size_t first = 0;
  std::size_t count = 0;

  template <class Container>
  [[nodiscard]] auto of(Container& all) const {
    return std::span(all).subspan(first, count);
  }
};

/// A body, or a fixed point that a link ends on.
struct Particle {
  double mass = 0;
  double radius = 0;
  double size = 0;        ///< the longest of its radius and the links that end on it
  std::size_t group = 0;  ///< shared by the moving bodies that links join
  double thrust = 0;
  bool feels_gravity = false;
  std::optional<Friction> friction;
  std::unique_ptr<const Curve> path;
  SwitchRange path_switches;
  std::optional<std::size_t> angle;  ///< the node that holds its angle, if it turns
  std::vector<std::size_t> solids;   ///< the solid links that end here
};

struct AppliedForce {
  std::unique_ptr<const Force> law;
  ForceLabel label;
  double from = -infinity;
  double until = infinity;
  std::size_t window = 0;  ///< the switch that holds the time's place: −1 before `from`, 0 acting, 1 over
  SwitchRange switches;
};

struct AppliedConstraint {
  std::unique_ptr<const Constraint> law;
  PartRef part;
  std::vector<RowLaw> rows;
  std::size_t first_row = 0;  ///< among those of all the constraints

  [[nodiscard]] bool can_go_slack() const { return std::ranges::count(rows, Sides::One, &RowLaw::sides) > 0; }
};

/// A rod or spring that bodies hit.
struct Solid {
  PartRef part;
  std::size_t from = 0;
  std::size_t to = 0;
  Material material;
};

struct Surface {
  Track track;
  bool is_wire = false;
  std::vector<std::size_t> bodies;  ///< the free ones that it acts on
  Material material;
};

enum class Method { Auto, Rkf45, Pc4, Pc3, Rk4, Verlet, Midpoint, SymplecticEuler, Euler };
enum class Corrector { Pece, Pec };

struct SolverSettings {
  Method method = Method::Auto;
  Corrector corrector = Corrector::Pece;
  double dt = 0;
  std::optional<double> tolerance;  ///< present exactly when steps are adaptive
  bool projection = true;
};

/// The halt is due when its gap is zero, is not positive, or is negative.
enum class Comparison { Equal, AtMost, Below };

struct Halt {
  std::shared_ptr<const Quantity> gap;  ///< null if it waits for an event
  Comparison comparison = Comparison::Equal;
  std::optional<double> tolerance;
  std::optional<EventKind> event;
  std::optional<PartRef> subject;
  std::size_t count = 1;
};

/// A compiled world. It never changes while it runs.
struct System {
  explicit System(const World& source) : world(source), parameters(source) {}

  World world;
  ParameterValues parameters;
  std::unordered_map<std::string, PartRef> names;

  std::vector<Particle> nodes;
  std::vector<double> inverse_mass;  ///< by node; 0 unless it is free
  std::vector<std::size_t> prescribed;
  Motion start;
  std::vector<std::vector<std::size_t>> routes;  ///< the ends of each force and constraint that has some
  std::size_t group_count = 0;
  double nominal_length = 0;  ///< for a point that has no size and has not moved

  std::vector<AppliedForce> forces;      ///< those of the world in its order, then gravity and gravitation
  std::vector<std::size_t> force_order;  ///< those in batches first, and those that read the sum of the others last
  std::size_t batched_count = 0;
  std::vector<std::unique_ptr<ForceBatch>> batches;  ///< of forces that always act and have no switches
  std::vector<AppliedConstraint> constraints;
  std::vector<Solid> solids;
  std::vector<Surface> surfaces;  ///< one for each track
  std::optional<Material> body_contact;
  std::size_t switch_count = 0;

  SolverSettings solver;
  std::vector<Halt> halts;
  std::vector<std::string> warnings;  ///< about what the world says that looks unintended

  [[nodiscard]] std::size_t body_count() const { return world.bodies.size(); }
  [[nodiscard]] std::span<const std::size_t> unbatched_forces() const {
    return std::span(force_order).subspan(batched_count);
  }
  [[nodiscard]] std::size_t constraint_row_count() const {
    return constraints.empty() ? 0 : constraints.back().first_row + constraints.back().rows.size();
  }
  [[nodiscard]] bool is_free(std::size_t node) const { return inverse_mass[node] > 0; }
  [[nodiscard]] const std::string& name_of(PartRef part) const { return world.part(part).name(); }
};

inline PartRef body_ref(std::size_t body) { return {Section::Bodies, body}; }

/// "A", "A and B", "A, B and C"; a long list is cut short.
std::string list_names(const System& system, const std::vector<PartRef>& parts);

}  // namespace fb
