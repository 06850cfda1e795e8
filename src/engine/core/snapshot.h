#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "geometry/vec2.h"
#include "model/world.h"

namespace fb {

/// Each kind of force has one colour in diagrams.
enum class ForceKind { Weight, Gravitation, Spring, Drag, Field, Applied, Thrust, Tension, Normal, Friction };

/// Where a force on a body comes from. Normal and friction name the track, link or body that is touched; weight,
/// gravitation and thrust have no source.
struct ForceLabel {
  ForceKind kind = ForceKind::Applied;
  std::optional<PartRef> source;
  friend auto operator<=>(const ForceLabel&, const ForceLabel&) = default;
};

struct ForceOnBody {
  std::size_t body = 0;
  ForceLabel label;
  Vec2 force;
  double work = 0;    ///< since the start, if work is tallied
  double torque = 0;  ///< about the centre of mass
  Vec2 arm;           ///< from there to where it acts; for one that acts in several places, their mean by force

  [[nodiscard]] std::pair<std::size_t, ForceLabel> origin() const { return {body, label}; }
};

/// The name of a force in formulas: "A.gravity", "A.rope", "A.normal.ramp".
std::string quantity_name(const World& world, const ForceOnBody& force);

/// The work of each force up to an instant inside a step costs many evaluations of the forces.
enum class WorkDone { Found, LeftOut };

struct BodyState {
  Vec2 position;
  Vec2 velocity;
  Vec2 acceleration;
  double angle = 0;
  double spin = 0;
  double mass = 0;
  double inertia = 0;
  double angular_acceleration = 0;
};

/// How a force or constraint between points is drawn.
enum class LinkShape { Coil, Plate, Rod, Cable, Field, Pin, Weld, Motor, Twist };

/// A length of rope between rims, which has a tension of its own.
struct RopeStretch {
  Vec2 middle;
  double tension = 0;
};

struct LinkState {
  PartRef part;
  LinkShape shape = LinkShape::Rod;
  std::vector<Vec2> points;  ///< its ends, with a cable's pulleys between them; for a Plate, the anchor and the plate
  double length = 0;         ///< now
  double rest_length = 0;
  double tension = 0;      ///< positive pulls
  double plate_width = 0;  ///< on each side of the axis
  bool slack = false;
  std::vector<Vec2> course;  ///< of a rope that goes round rims, whose centres stand among the points
  std::vector<RopeStretch> stretches;
};

/// Everything there is to draw at one instant. A plain value that any thread may keep.
struct Snapshot {
  double time = 0;
  std::vector<BodyState> bodies;
  /// By body, then by label, one for each. A force that has stopped acting stays, at zero, once it has done work.
  std::vector<ForceOnBody> forces;
  /// Those of `forces` that act on a shape in places too unlike for one arrow, as a rope does on a pulley: place by
  /// place.
  std::vector<ForceOnBody> spread_forces;
  /// Since the start and with impacts, by body and force. Empty unless they are tallied.
  std::map<std::pair<std::size_t, ForceLabel>, Vec2> impulses;
  std::vector<LinkState> links;
  double kinetic_energy = 0;
  double potential_energy = 0;
};

}  // namespace fb
