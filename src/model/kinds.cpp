#include "model/kinds.h"

#include "model/display_kinds.h"
#include "model/fields.h"
#include "model/lesson_kinds.h"

namespace fb {
namespace {

using field::choice;
using field::flag;
using field::of_type;
namespace dim = dimension;

std::vector<Field> friction_fields(const std::vector<std::string_view>& variables) {
  return {
      field::varying_with(variables,
                          field::number(key::static_friction, "Static friction",
                                        "μs. If empty, the same as kinetic friction.", dim::none, Bounds::NotNegative)),
      field::varying_with(
          variables, field::number(key::kinetic_friction, "Kinetic friction", "μk.", dim::none, Bounds::NotNegative)),
  };
}

std::vector<Field> shape_fields() {
  using namespace body_key;
  return field::since_version_2({
      field::without_fallback(choice(shape, "Shape", "A body with a shape turns.",
                                     {"disc", "hoop", "sphere", "shell", "box", "beam", "polygon"})),
      field::without_fallback(field::vector(size, "Size", "Width and height.", dim::length)),
      field::number(key::length, "Length", "Along its own x.", dim::length, Bounds::Positive),
      of_type(FieldType::Polyline, points, "Corners", "In either order.", dim::length),
      field::number(angle, "Angle", "At the start, anticlockwise.", dim::angle, Bounds::Any, 0),
      field::number(omega, "Angular velocity", "At the start, anticlockwise.", dim::angular_speed, Bounds::Any, 0),
      field::number(inertia, "Moment of inertia", "About the centre of mass. If empty, the shape's.", dim::inertia,
                    Bounds::Positive),
      flag(turns, "Turns", "If off, it keeps its angle, as a textbook's block does.", true),
      field::vector(offset, "Offset", "The middle of the shape, from the centre of mass.", dim::length),
      of_type(FieldType::MarkList, marks, "Marks", "Named points, where forces and links can act.", dim::length),
  });
}

std::vector<Field> placing_fields() {
  using namespace placing_key;
  return field::since_version_2({
      of_type(FieldType::Track, on, "Placed",
              "On a track, or from a point or a body, it stays so when a slider moves."),
      field::varying_with({"end"}, field::number(along, "Along", "From the track's start. Type end for its end.",
                                                 dim::length, Bounds::Any)),
      field::number(x, "At x", "The first point of the track that has this x.", dim::length, Bounds::Any),
      field::number(y, "At y", "The first point of the track that has this y.", dim::length, Bounds::Any),
      field::number(overhang, "Overhang", "How far to the right of the slope it stands, or if negative to the left.",
                    dim::length, Bounds::Any),
      of_type(FieldType::Body, level, "Level with", "It is as far off the track as this body's centre."),
      of_type(FieldType::OneEnd, from, "From", "A body or a fixed point.", dim::length),
      field::number(distance, "Distance", "", dim::length, Bounds::Any),
      field::number(angle, "Toward", "Anticlockwise from the right. If empty, plumb below.", dim::angle, Bounds::Any),
  });
}

std::vector<Field> launch_fields() {
  using namespace placing_key;
  return field::since_version_2({
      field::number(speed, "Speed", "At the start.", dim::speed, Bounds::Any),
      field::number(heading, "Direction", "Anticlockwise from the right. If empty, along its track.", dim::angle,
                    Bounds::Any),
      flag(rolling, "Rolling", "It starts with the spin to match.", false),
  });
}

std::vector<Field> curve_fields() {
  using namespace track_key;
  return field::since_version_2({
      flag(spline, "Smooth curve", "It curves through the points.", false),
      field::vector(arc_center, "Centre", "", dim::length),
      field::number(arc_radius, "Radius", "", dim::length, Bounds::Positive),
      field::number(arc_from, "From", "Anticlockwise from the right. If empty, a whole circle.", dim::angle,
                    Bounds::Any),
      field::number(arc_to, "To", "It runs anticlockwise if this is the greater.", dim::angle, Bounds::Any),
      of_type(FieldType::SegmentList, segments, "Segments", "Lines and arcs, end to end.", dim::length),
      field::vector(origin, "Origin", "The point that stays put when a segment changes.", dim::length),
      field::number(origin_after, "Origin after", "How many segments come before that point.", dim::none,
                    Bounds::NotNegative, 0),
  });
}

std::vector<Field> driven_path_fields() {
  using namespace body_key;
  return field::since_version_2({
      field::formula(path_vx, "vx(t)", "In place of x(t) and y(t).", dim::speed, {"t"}),
      field::formula(path_vy, "vy(t)", "", dim::speed, {"t"}),
      field::formula(path_ax, "ax(t)", "In place of those.", dim::acceleration, {"t"}),
      field::formula(path_ay, "ay(t)", "", dim::acceleration, {"t"}),
      field::formula(path_angle, "Angle(t)", "", dim::angle, {"t"}),
  });
}

std::vector<Field> collision_fields() {
  using namespace settings_key;
  return {
      of_type(FieldType::Switch, collisions, "Collisions", "Bodies collide instead of passing through."),
      choice(collision_model, "Model", "Hard impacts take no time; soft ones act through a stiff spring.",
             {"hard", "soft"}),
      field::number(collision_restitution, "Restitution", "1 is elastic, 0 does not bounce.", dim::none,
                    Bounds::NotNegative, 1),
      field::number(collision_friction, "Friction", "Between bodies.", dim::none, Bounds::NotNegative, 0),
      field::since_version_2({field::number(collision_static_friction, "Static friction",
                                            "If empty, the same as friction.", dim::none, Bounds::NotNegative)})
          .front(),
      field::number(collision_stiffness, "Stiffness", "Force per overlap in the soft model.", dim::stiffness,
                    Bounds::Positive),
      field::number(collision_damping, "Damping", "Force per speed of overlap in the soft model.", dim::damping,
                    Bounds::NotNegative, 0),
      flag(bodies_collide, "Between bodies", "If off, bodies hit only solid rods and springs.", true),
      field::since_version_2(
          {of_type(FieldType::PairList, collision_pairs, "Exceptions", "For two bodies, or a body and a track.")})
          .front(),
  };
}

std::vector<Field> solver_fields() {
  using namespace settings_key;
  return {
      choice(integrator, "Integrator",
             "auto chooses its own steps and is the most accurate. It changes to radau for stiff forces.",
             {"auto", "radau", "rkf45", "pc4", "pc3", "rk4", "verlet", "midpoint", "symplectic_euler", "euler"}),
      field::number(dt, "Step", "The step of a fixed-step integrator.", dim::time, Bounds::Positive, 0.001),
      field::number(tolerance, "Tolerance", "The relative error that auto, radau or rkf45 allows in one step.",
                    dim::none, Bounds::Positive),
      choice(corrector_mode, "Corrector", "Whether pc3 and pc4 evaluate the forces again after correcting.",
             {"pece", "pec"}),
      flag(projection, "Projection", "If off, constraints drift, so that integrators can be compared.", true),
  };
}

}  // namespace

const Descriptor& settings_kind() {
  using namespace settings_key;
  static const Descriptor kind{
      .section = Section::Settings,
      .key = "world",
      .label = "World",
      .fields = field::join({
          {
              of_type(FieldType::Text, title, "Title", ""),
              of_type(FieldType::Text, description, "Description", "The question, in plain words."),
              of_type(FieldType::Text, topic, "Topic", "Its heading in the gallery."),
              of_type(FieldType::Quantities, report, "Report", "What the answer card shows."),
              choice(units, "Units", "Astronomical units are AU, years and solar masses.", {"si", "astronomical"}),
              field::number(settings_key::time, "Start time", "The clock at the start.", dim::time, Bounds::Any, 0),
              field::number(gravity, "Gravity", "g. If empty, 9.81, or 0 in astronomical units.", dim::acceleration,
                            Bounds::Any),
              of_type(FieldType::Switch, gravitation, "Gravitation", "Every pair of bodies attracts."),
              field::number(gravitational_constant, "G", "If empty, its value in nature.",
                            dim::acceleration * dim::length * dim::length / dim::mass, Bounds::Any),
          },
          collision_fields(),
          field::since_version_2(
              {choice(corners, "Corners", "At smooth ones, a sliding body keeps its speed, as textbooks assume.",
                      {"sharp", "smooth"}),
               choice(start, "Start", "In equilibrium, it starts at rest where it would settle.",
                      {"drawn", "equilibrium"})}),
          lesson_fields(),
          solver_fields(),
      })};
  return kind;
}

const Descriptor& body_kind() {
  using namespace body_key;
  static const Descriptor kind{
      .section = Section::Bodies,
      .key = "body",
      .label = "Body",
      .help = "A point mass, or a shape that turns.",
      .fields = field::join({
          {
              field::name(),
              field::number(mass, "Mass", "", dim::mass, Bounds::Positive, 1),
              field::vector(position, "Position", "At the start.", dim::length),
          },
          placing_fields(),
          {field::vector(velocity, "Velocity", "At the start.", dim::speed)},
          launch_fields(),
          {
              field::number(radius, "Radius", "For contact and air drag. 0 is a true point.", dim::length,
                            Bounds::NotNegative, 0),
          },
          shape_fields(),
          {
              flag(gravity, "Feels gravity", "", true),
              flag(fixed, "Fixed", "It never moves.", false),
              of_type(FieldType::Switch, path, "Prescribed path", "It follows x(t), y(t) whatever pushes on it."),
              field::formula(path_x, "x(t)", "", dim::length, {"t"}),
              field::formula(path_y, "y(t)", "", dim::length, {"t"}),
          },
          driven_path_fields(),
          friction_fields({}),
          {
              flag(pulley, "Pulley", "It is drawn as a pulley.", false),
              field::number(steerable, "Steering thrust", "The push that the arrow keys give it.", dim::force,
                            Bounds::NotNegative, 0),
              of_type(FieldType::Color, color, "Colour", ""),
          },
          body_display_fields(),
      })};
  return kind;
}

const Descriptor& track_kind() {
  using namespace track_key;
  static const Descriptor descriptor{
      .section = Section::Tracks,
      .key = "track",
      .label = "Track",
      .help = "A surface that bodies land on, or a wire that holds beads.",
      .fields = field::join({
          {
              field::name(),
              choice(kind, "Kind", "A surface only pushes; a wire holds its beads.", {"surface", "wire"}),
              field::formula(x, "x(u)", "Only for a parametric curve.", dim::length, {"u"}),
              field::formula(y, "y", "y(x), or y(u) for a parametric curve.", dim::length, {"x", "u"}),
              of_type(FieldType::Range, range, "Range", "Of x, or of u."),
              of_type(FieldType::Polyline, points, "Points", "Corners joined by straight pieces.", dim::length),
              field::number(fillet, "Fillet", "The radius that rounds the corners.", dim::length, Bounds::NotNegative,
                            0),
          },
          curve_fields(),
          {
              of_type(FieldType::Bodies, bodies, "Acts on",
                      "If empty, a surface acts on all, and a wire on those placed on it."),
          },
          friction_fields({"x", "y"}),
          {
              field::varying_with({"x", "y"}, field::number(key::restitution, "Restitution", "Of landings.", dim::none,
                                                            Bounds::NotNegative, 0)),
              flag(flip, "Flip", "Swaps front and back.", false),
          },
          field::since_version_2(
              {of_type(FieldType::Body, carrier, "Carried by", "It moves and turns with this body."),
               field::without_fallback(field::vector(carrier_position, "Drawn for position",
                                                     "Of the carrier. If empty, its start.", dim::length)),
               field::number(carrier_angle, "Drawn for angle", "Of the carrier. If empty, its start.", dim::angle,
                             Bounds::Any)}),
      })};
  return descriptor;
}

}  // namespace fb
