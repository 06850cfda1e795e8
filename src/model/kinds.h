#pragma once

#include <string>

#include <array>
#include "model/descriptor.h"

// The kinds of part that every world has. Forces and constraints are described beside their physics, in elements/.
namespace fb {

const Descriptor& settings_kind();
const Descriptor& view_kind();
const Descriptor& body_kind();
const Descriptor& track_kind();
const Descriptor& halt_kind();
const Descriptor& action_kind();
/// A graph with no "type", and the one of type "constraints".
const Descriptor& plot_kind();
const Descriptor& constraint_tracker_kind();
/// Annotations, which are drawn on a figure and act on nothing.
const Descriptor& ruler_kind();
const Descriptor& protractor_kind();
const Descriptor& target_kind();
const Descriptor& note_kind();

/// Keys that several kinds share.
namespace key {
inline constexpr Key<std::string> name{"name"};
inline constexpr Key<std::string> body{"body"};
inline constexpr Key<std::string> base{"base"};
inline constexpr Key<Ends> between{"between"};
inline constexpr Key<Ends> through{"through"};
inline constexpr Key<Ends> at{"at"};
inline constexpr Key<std::string> text{"text"};
inline constexpr Key<Scalar> length{"length"};
inline constexpr Key<Scalar> stiffness{"stiffness"};
inline constexpr Key<Point> anchor{"anchor"};
inline constexpr Key<Point> tip{"tip"};
inline constexpr Key<Scalar> from{"from"};
inline constexpr Key<Scalar> until{"until"};
inline constexpr Key<bool> enabled{"enabled"};
inline constexpr Key<bool> slack{"slack"};
inline constexpr Key<bool> solid{"solid"};
inline constexpr Key<Scalar> contact_restitution{"contact.restitution"};
inline constexpr Key<Scalar> contact_damping{"contact.damping"};
inline constexpr Key<Scalar> contact_friction{"contact.friction"};
inline constexpr Key<Scalar> restitution{"restitution"};
inline constexpr Key<Scalar> static_friction{"friction.static"};
inline constexpr Key<Scalar> kinetic_friction{"friction.kinetic"};
}  // namespace key

namespace settings_key {
inline constexpr Key<std::string> title{"title"};
inline constexpr Key<std::string> description{"description"};
inline constexpr Key<std::string> topic{"topic"};
inline constexpr Key<Texts> report{"report"};
inline constexpr Key<std::string> units{"units"};
inline constexpr Key<Scalar> time{"time"};
inline constexpr Key<Scalar> gravity{"gravity"};
inline constexpr Key<bool> gravitation{"gravitation"};
inline constexpr Key<Scalar> gravitational_constant{"gravitation.G"};
inline constexpr Key<bool> collisions{"collisions"};
inline constexpr Key<std::string> collision_model{"collisions.model"};
inline constexpr Key<Scalar> collision_restitution{"collisions.restitution"};
inline constexpr Key<Scalar> collision_friction{"collisions.friction"};
inline constexpr Key<Scalar> collision_static_friction{"collisions.friction.static"};
inline constexpr Key<PairRules> collision_pairs{"collisions.pairs"};
inline constexpr Key<std::string> corners{"corners"};
inline constexpr Key<std::string> start{"start"};
inline constexpr Key<Scalar> collision_stiffness{"collisions.stiffness"};
inline constexpr Key<Scalar> collision_damping{"collisions.damping"};
inline constexpr Key<bool> bodies_collide{"collisions.bodies"};
inline constexpr Key<std::string> integrator{"solver.integrator"};
inline constexpr Key<Scalar> dt{"solver.dt"};
inline constexpr Key<Scalar> tolerance{"solver.tolerance"};
inline constexpr Key<std::string> corrector_mode{"solver.mode"};
inline constexpr Key<bool> projection{"solver.projection"};
}  // namespace settings_key

/// In the order of the choices of a body's `shape`.
enum class Shape { Disc, Hoop, Sphere, Shell, Box, Beam, Polygon };

namespace body_key {
inline constexpr Key<Scalar> mass{"mass"};
inline constexpr Key<Point> position{"position"};
inline constexpr Key<Point> velocity{"velocity"};
inline constexpr Key<Scalar> radius{"radius"};
inline constexpr Key<bool> gravity{"gravity"};
inline constexpr Key<bool> fixed{"fixed"};
inline constexpr Key<bool> path{"path"};
inline constexpr Key<std::string> path_x{"path.x"};
inline constexpr Key<std::string> path_y{"path.y"};
inline constexpr Key<std::string> path_vx{"path.vx"};
inline constexpr Key<std::string> path_vy{"path.vy"};
inline constexpr Key<std::string> path_ax{"path.ax"};
inline constexpr Key<std::string> path_ay{"path.ay"};
inline constexpr Key<std::string> path_angle{"path.angle"};
inline constexpr Key<std::string> shape{"shape"};
inline constexpr Key<Point> size{"size"};
inline constexpr Key<Points> points{"points"};
inline constexpr Key<Scalar> inertia{"inertia"};
inline constexpr Key<Scalar> angle{"angle"};
inline constexpr Key<Scalar> omega{"omega"};
inline constexpr Key<bool> turns{"turns"};
inline constexpr Key<Point> offset{"offset"};
inline constexpr Key<Marks> marks{"marks"};
inline constexpr Key<bool> pulley{"pulley"};
inline constexpr Key<Scalar> steerable{"steerable"};
inline constexpr Key<std::string> color{"color"};
}  // namespace body_key

/// The members of a body's `position` and `velocity`.
namespace placing_key {
inline constexpr Key<std::string> on{"position.on"};
inline constexpr Key<Scalar> along{"position.along"};
inline constexpr Key<Scalar> x{"position.x"};
inline constexpr Key<Scalar> y{"position.y"};
inline constexpr Key<Scalar> overhang{"position.overhang"};
inline constexpr Key<std::string> level{"position.level"};
inline constexpr Key<Ends> from{"position.from"};
inline constexpr Key<Scalar> distance{"position.distance"};
inline constexpr Key<Scalar> angle{"position.angle"};
inline constexpr Key<Scalar> speed{"velocity.speed"};
inline constexpr Key<Scalar> heading{"velocity.angle"};
inline constexpr Key<bool> rolling{"velocity.rolling"};
/// The ways to say where on a track, of which a body uses one.
inline constexpr std::array places_on_a_track{along, x, y, overhang};
}  // namespace placing_key

namespace track_key {
inline constexpr Key<std::string> x{"x"};
inline constexpr Key<std::string> y{"y"};
inline constexpr Key<Point> range{"range"};
inline constexpr Key<Points> points{"points"};
inline constexpr Key<Scalar> fillet{"fillet"};
inline constexpr Key<bool> spline{"spline"};
inline constexpr Key<Point> arc_center{"arc.center"};
inline constexpr Key<Scalar> arc_radius{"arc.radius"};
inline constexpr Key<Scalar> arc_from{"arc.from"};
inline constexpr Key<Scalar> arc_to{"arc.to"};
inline constexpr Key<Segments> segments{"segments"};
inline constexpr Key<Point> origin{"origin"};
inline constexpr Key<Scalar> origin_after{"origin_after"};
inline constexpr Key<std::string> kind{"kind"};
inline constexpr Key<Texts> bodies{"bodies"};
inline constexpr Key<bool> flip{"flip"};
inline constexpr Key<std::string> carrier{"carrier"};
inline constexpr Key<Point> carrier_position{"drawn_for.position"};
inline constexpr Key<Scalar> carrier_angle{"drawn_for.angle"};
}  // namespace track_key

namespace halt_key {
inline constexpr Key<std::string> when{"when"};
inline constexpr Key<std::string> on{"on"};
inline constexpr Key<std::string> of{"of"};
inline constexpr Key<Scalar> count{"count"};
inline constexpr Key<Scalar> tolerance{"tolerance"};
}  // namespace halt_key

/// An action has the keys of a halt too.
namespace action_key {
inline constexpr Key<Texts> cut{"cut"};
inline constexpr Key<Texts> join{"join"};
inline constexpr Key<Assignments> set{"set"};
inline constexpr Key<std::string> kick_body{"kick.body"};
inline constexpr Key<Point> kick_impulse{"kick.impulse"};
inline constexpr Key<Ends> burst_between{"burst.between"};
inline constexpr Key<Scalar> burst_angle{"burst.angle"};
inline constexpr Key<Scalar> burst_energy{"burst.energy"};
inline constexpr Key<Scalar> burst_speed{"burst.speed"};
}  // namespace action_key

namespace graph_key {
inline constexpr Key<std::string> x{"x"};
inline constexpr Key<Texts> y{"y"};
}  // namespace graph_key

}  // namespace fb
