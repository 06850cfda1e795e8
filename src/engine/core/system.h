#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include <functional>
#include <set>
#include "engine/core/action.h"
#include "engine/core/constraint.h"
#include "engine/core/events.h"
#include "engine/core/force.h"
#include "formula/evaluator.h"
#include "geometry/curve.h"
#include "geometry/track.h"
#include "model/parameters.h"

namespace fb {

struct Friction {
  double at_rest = 0;
  double kinetic = 0;
  bool lacks_kinetic = false;  ///< the world gives only a static coefficient
};

/// The coefficients of a track that are formulas of x and y.
struct VaryingMaterial {
  std::optional<Evaluator> at_rest;
  std::optional<Evaluator> kinetic;
  std::optional<Evaluator> restitution;
  Friction constant;  ///< where there is no formula
};

/// How two things behave where they touch.
struct Material {
  Friction friction;
  double restitution = 0;
  double stiffness = 0;  ///< 0 is rigid
  double damping = 0;
};

/// Where a pair differs from the rest.
struct PairException {
  std::optional<Friction> friction;
  std::optional<double> restitution;
  bool sticks = false;
  bool collides = true;
};

/// A point of a body that can touch things, with the body's radius round it: its middle if it is round, or else a
/// corner.
struct ContactProbe {
  Vec2 offset;
  std::array<Vec2, 2> edges{};  ///< the directions in which the outline leaves a corner
};

/// What a path's formulas give.
enum class PathOrder { Position, Velocity, Acceleration };

/// Where something's switches lie among all those of a system.
struct SwitchRange {
  std::size_t first = 0;
  std::size_t count = 0;

  template <class Container>
  [[nodiscard]] auto of(Container& all) const {
    return std::span(all).subspan(first, count);
  }
};

/// Mass that leaves a body at a steady rate, with the body's own velocity. What it pushes with is a force.
struct Burn {
  double from = 0;
  double until = 0;
  double rate = 0;
  double earlier = 0;  ///< what had left before the latest action
  PartRef source;

  [[nodiscard]] double spent_at(double time) const { return earlier + rate * (std::clamp(time, from, until) - from); }
};

/// A node: a body, the angle of one, a fixed point that a link ends on, or a number that a formula drives.
struct Particle {
  double mass = 0;  ///< at the start
  double radius = 0;
  double reach = 0;       ///< of its shape, from its centre
  double size = 0;        ///< the longest of its reach and the links that end on it
  std::size_t group = 0;  ///< shared by the moving bodies that links join
  double thrust = 0;
  bool feels_gravity = false;
  std::optional<Friction> friction;
  std::shared_ptr<const Curve> path;
  PathOrder path_order = PathOrder::Position;
  SwitchRange path_switches;
  std::vector<std::size_t> solids;  ///< the solid links that end on it
  PartRef owner;                    ///< what a message calls it
  double inertia = 0;
  std::optional<Turning> turning;
  bool is_angle = false;
  bool shows_its_angle = false;  ///< it has corners, marks or an offset, or carries a track
  std::vector<ContactProbe> probes{{}};
  std::optional<std::size_t> outline;  ///< among the system's, if it is not round
  std::vector<Burn> burns;

  [[nodiscard]] double mass_at(double time) const {
    double left = mass;
    for (const Burn& burn : burns) left -= burn.spent_at(time);
    return left;
  }
  /// Sets as much of its motion as its path gives. The integrator finds the rest.
  void follow_path(Switches switches, std::size_t node, Motion& motion) const {
    if (path_order == PathOrder::Velocity) motion.velocity(node) = path->point(motion.time, switches);
    if (path_order != PathOrder::Position) return;
    motion.position(node) = path->point(motion.time, switches);
    motion.velocity(node) = path->first_derivative(motion.time, switches);
  }
  [[nodiscard]] Vec2 path_acceleration(double time, Switches switches) const {
    if (path_order == PathOrder::Position) return path->second_derivative(time, switches);
    return path_order == PathOrder::Velocity ? path->first_derivative(time, switches) : path->point(time, switches);
  }
};

struct AppliedForce {
  std::unique_ptr<const Force> law;
  ForceLabel label;
  double from = -infinity;
  double until = infinity;
  std::size_t window = 0;  ///< the switch that holds the time's place: −1 before `from`, 0 acting, 1 over
  SwitchRange switches;
  std::vector<std::size_t> nodes;  ///< all that it reads or acts on, but for their angles. Empty if that may be any
};

struct AppliedConstraint {
  std::unique_ptr<const Constraint> law;
  PartRef part;
  std::vector<RowLaw> rows;
  std::size_t first_row = 0;       ///< among those of all the constraints
  std::vector<std::size_t> nodes;  ///< all that it reads or holds, but for their angles

  [[nodiscard]] bool can_go_slack() const { return std::ranges::count(rows, Sides::One, &RowLaw::sides) > 0; }
};

/// A rod or spring that bodies hit.
struct Solid {
  PartRef part;
  Anchor from;
  Anchor to;
  Material material;
  bool is_there = true;  ///< or it is cut, and no node lists it

  [[nodiscard]] bool ends_on(std::size_t node) const { return from.node == node || to.node == node; }
  [[nodiscard]] bool ends_at(const Anchor& point) const { return from.is_at(point) || to.is_at(point); }
};

/// The line between the ends of a rod, a spring or a cable that has only two.
struct Chord {
  PartRef part;
  Anchor from;
  Anchor to;
};

struct Surface {
  Track track;
  bool is_wire = false;
  std::vector<std::size_t> bodies;  ///< the free ones that it acts on
  Material material;
  std::optional<BodyFrame> frame;  ///< if it moves with a body
  std::shared_ptr<const VaryingMaterial> varying;
};

enum class Method { Auto, Radau, Rkf45, Pc4, Pc3, Rk4, Verlet, Midpoint, SymplecticEuler, Euler };
enum class Corrector { Pece, Pec };

struct SolverSettings {
  Method method = Method::Auto;
  Corrector corrector = Corrector::Pece;
  double dt = 0;
  std::optional<double> tolerance;  ///< present exactly when steps are adaptive
  bool projection = true;
};

/// A compiled world. It never changes: an action that alters the world gives the run another, with the same nodes.
struct System {
  explicit System(const World& source, Alterations changes = {})
      : world(source), alterations(std::move(changes)), parameters(source, alterations.parameters) {}
  /// An empty one, to be filled with an excerpt of a system that has these values. Its laws are borrowed, and so
  /// need no names.
  explicit System(const ParameterValues& values) : parameters(values.without_names()), is_excerpt(true) {}

  World world;
  Alterations alterations;
  ParameterValues parameters;
  bool is_excerpt = false;
  std::set<std::string> live_parameters;  ///< those that actions can change
  std::unordered_map<std::string, PartRef> names;

  std::vector<Particle> nodes;
  std::vector<double> inverse_mass;  ///< by node, at the start; 0 unless it is free
  std::vector<std::size_t> burning;  ///< the bodies whose mass falls
  std::vector<std::size_t> prescribed;
  Motion start;
  std::optional<Failure> start_failure;  ///< why it cannot start as the world asks
  bool is_held_still = false;  ///< for finding an equilibrium: its forces and paths stay as at rest at the start
  std::vector<std::vector<std::size_t>> routes;  ///< the ends of each force and constraint that has some
  std::size_t group_count = 0;
  double nominal_length = 0;  ///< for a point that has no size and has not moved

  std::vector<AppliedForce> forces;      ///< those of the world in its order, then gravity and gravitation
  std::vector<std::size_t> force_order;  ///< those in batches first, and those that read the sum of the others last
  std::size_t batched_count = 0;
  std::vector<std::unique_ptr<ForceBatch>> batches;  ///< of forces that always act and have no switches
  std::vector<AppliedConstraint> constraints;
  std::vector<Solid> solids;
  std::vector<Chord> chords;      ///< in the order of their parts
  std::vector<Surface> surfaces;  ///< one for each track
  std::vector<Surface> outlines;  ///< of the bodies that are not round, each in its own frame
  std::optional<Material> body_contact;
  std::map<std::pair<PartRef, PartRef>, PairException> exceptions;  ///< the lesser part first
  std::map<std::string, Anchor> marks;                              ///< by "beam.tip"
  bool has_smooth_corners = false;
  std::size_t switch_count = 0;

  SolverSettings solver;
  std::vector<Halt> halts;
  std::vector<Action> actions;
  /// For a world with actions. Throws InputError.
  std::function<std::shared_ptr<const System>(Alterations)> altered;
  std::vector<std::string> warnings;  ///< about what the world says that looks unintended

  [[nodiscard]] std::size_t body_count() const { return world.bodies.size(); }
  [[nodiscard]] std::span<const std::size_t> unbatched_forces() const {
    return std::span(force_order).subspan(batched_count);
  }
  [[nodiscard]] std::size_t constraint_row_count() const {
    return constraints.empty() ? 0 : constraints.back().first_row + constraints.back().rows.size();
  }
  [[nodiscard]] bool has_gravitation() const {
    return !forces.empty() && forces.back().label.kind == ForceKind::Gravitation;
  }
  [[nodiscard]] bool is_free(std::size_t node) const { return inverse_mass[node] > 0; }
  [[nodiscard]] double inverse_mass_at(std::size_t node, double time) const {
    return burning.empty() || !is_free(node) ? inverse_mass[node]
                                             : inverse_mass[node] * (nodes[node].mass / nodes[node].mass_at(time));
  }
  [[nodiscard]] Anchor centre_of(std::size_t node) const { return {node, {}, nodes[node].turning}; }
  [[nodiscard]] Anchor probe_of(std::size_t node, std::size_t probe) const {
    return {node, nodes[node].probes[probe].offset, nodes[node].turning};
  }
  /// For a body or a mark that there is.
  [[nodiscard]] Anchor anchor_named(const std::string& name) const {
    const auto mark = marks.find(name);
    return mark != marks.end() ? mark->second : centre_of(names.at(name).index);
  }
  /// Null if the pair has none.
  [[nodiscard]] const PairException* exception_for(PartRef a, PartRef b) const {
    const auto found = exceptions.find(std::minmax(a, b));
    return found != exceptions.end() ? &found->second : nullptr;
  }
  /// Whether a force or constraint is enabled or joined, and not cut.
  [[nodiscard]] bool acts(PartRef part) const;
  [[nodiscard]] const std::string& name_of(PartRef part) const { return world.part(part).name(); }
};

inline PartRef body_ref(std::size_t body) { return {Section::Bodies, body}; }

/// "A", "A and B", "A, B and C"; a long list is cut short.
std::string list_names(const System& system, const std::vector<PartRef>& parts);

}  // namespace fb
