#pragma once

#include <QColor>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/style/theme.h"
#include "geometry/vec2.h"
#include "model/world.h"

namespace fb {

/// The colour `fraction` of the way from one to the other.
QColor blended(const QColor& from, const QColor& to, float fraction);

/// One of a body's "show" flags. In a crowd, those that are merely on by default give way.
enum class ShowOption { Off, ByDefault, ByHand };

enum class ComponentAxes { None, Xy, Motion };

struct BodyLook {
  QColor color;
  double radius = 0;
  double mass = 0;
  bool free = false;
  bool fixed = false;
  bool pulley = false;
  ShowOption diagram = ShowOption::Off;
  ShowOption trail = ShowOption::Off;
  ShowOption velocity = ShowOption::Off;
  ShowOption acceleration = ShowOption::Off;
  ShowOption net_force = ShowOption::Off;
  ComponentAxes components = ComponentAxes::None;
  bool is_hollow = false;
  bool has_wheels = false;
  std::optional<double> drawn_radius;  ///< of a point, in pixels
  std::vector<Vec2> marks;
};

/// How a world is drawn in the present theme, read once so that no frame looks up a field of each body.
struct Looks {
  explicit Looks(const World& world);

  /// A colour of the theme, made to stand out on the world's background.
  [[nodiscard]] QColor legible(const QColor& color) const;

  /// The theme's, or those that go with the world's own background.
  Theme colors;
  std::vector<BodyLook> bodies;
  std::size_t free_bodies = 0;
  /// For each end of each link, the body there, or nothing for a fixed point.
  std::map<PartRef, std::vector<std::optional<std::size_t>>> link_ends;
  /// The values of the parameters that tracks mention, by which a ramp's angle is named.
  std::map<std::string, double> track_parameters;
  double trail_width = 0;
  /// The force for each unit of an arrow's length, if the world sets it.
  std::optional<double> force_per_length;
};

}  // namespace fb
