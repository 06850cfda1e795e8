#pragma once

#include <optional>
#include <string>

namespace fb {

enum class UnitSystem { Si, Astronomical };

/// Powers of length, mass, time and angle.
struct Dimension {
  int length = 0;
  int mass = 0;
  int time = 0;
  int angle = 0;

  friend constexpr Dimension operator*(Dimension a, Dimension b) {
    return {a.length + b.length, a.mass + b.mass, a.time + b.time, a.angle + b.angle};
  }
  friend constexpr Dimension operator/(Dimension a, Dimension b) {
    return {a.length - b.length, a.mass - b.mass, a.time - b.time, a.angle - b.angle};
  }
  friend constexpr bool operator==(Dimension, Dimension) = default;
};

/// The dimension that a place needs, or nothing if any will do.
using Wanted = std::optional<Dimension>;

/// An angle is a pure number where dimensions are checked, so that a torque may be given in N·m and ω r is a speed.
constexpr bool is_same_kind(Dimension a, Dimension b) {
  return a.length == b.length && a.mass == b.mass && a.time == b.time;
}

/// Nothing unless its powers come out whole.
std::optional<Dimension> raised_to(Dimension base, double power);

namespace dimension {
inline constexpr Dimension none{};
inline constexpr Dimension length{.length = 1};
inline constexpr Dimension mass{.mass = 1};
inline constexpr Dimension time{.time = 1};
inline constexpr Dimension angle{.angle = 1};
inline constexpr Dimension frequency = none / time;
inline constexpr Dimension speed = length / time;
inline constexpr Dimension acceleration = speed / time;
inline constexpr Dimension momentum = mass * speed;
inline constexpr Dimension force = mass * acceleration;
inline constexpr Dimension energy = force * length;
inline constexpr Dimension power = energy / time;
inline constexpr Dimension stiffness = force / length;
inline constexpr Dimension damping = force / speed;
inline constexpr Dimension angular_speed = angle / time;
inline constexpr Dimension inertia = mass * length * length;
/// Work per angle, which keeps it apart from energy.
inline constexpr Dimension torque = energy / angle;
}  // namespace dimension

/// "m/s", "N", "AU/yr"; empty for a pure number.
std::string unit_text(Dimension dimension, UnitSystem units);
/// "a speed (m/s)", "a pure number".
std::string dimension_text(Dimension dimension, UnitSystem units);

}  // namespace fb
