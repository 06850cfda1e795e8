#include "model/display_kinds.h"

#include "model/fields.h"

namespace fb {

std::vector<Field> body_display_fields() {
  return field::join(
      {{
           field::flag(show_key::diagram, "Free-body diagram", "Arrows for the forces on it, to scale.", true),
           field::flag(show_key::trail, "Trail", "", true),
           field::flag(show_key::velocity, "Velocity arrow", "", true),
           field::flag(show_key::acceleration, "Acceleration arrow", "", false),
           field::flag(show_key::net_force, "Net force arrow", "", false),
           field::choice(show_key::components, "Components",
                         "Splits its arrows along x and y, or along and across its motion.", {"none", "xy", "motion"}),
       },
       field::since_version_2({
           field::number(show_key::size, "Drawn size", "Of a point, across, in pixels. It changes no result.",
                         dimension::none, Bounds::Positive),
           field::flag(show_key::wheels, "Wheels", "A box is drawn as a cart. They have no mass.", false),
       })});
}

const Descriptor& view_kind() {
  static const Descriptor kind{
      .section = Section::View,
      .key = "view",
      .label = "View",
      .fields = field::join(
          {{
               field::of_type(FieldType::Range, view_key::x, "Show x", "If empty, the view frames the whole run.",
                              dimension::length),
               field::of_type(FieldType::Range, view_key::y, "Show y", "If empty, the view frames the whole run.",
                              dimension::length),
               field::flag(view_key::lock, "Lock the view", "It neither pans nor zooms.", false),
               field::number(view_key::rate, "Playback rate",
                             "Simulated time in each second. If empty, it suits the world.", dimension::time,
                             Bounds::Positive),
               field::number(view_key::duration, "Timeline", "Its length at first, unless a halt comes sooner.",
                             dimension::time, Bounds::Positive),
               field::flag(view_key::grid, "Grid", "", true),
               field::flag(view_key::snap, "Snapping", "Dragging gives round numbers.", true),
               field::flag(view_key::trails, "Trails", "", true),
               field::flag(view_key::strobe, "Strobe", "Faint images of the bodies at equal steps of time.", false),
               field::flag(view_key::clock, "Clock", "", true),
               field::flag(view_key::energy, "Energy bars", "", true),
               field::flag(view_key::angles, "Collision angles", "Of the latest collision or bounce.", false),
               field::number(view_key::force_scale, "Force arrows",
                             "The force for each unit of an arrow's length. If empty, it suits the run.",
                             dimension::force / dimension::length, Bounds::Positive),
               field::number(view_key::trail_width, "Trail width", "In pixels.", dimension::none, Bounds::Positive,
                             2.5),
               field::flag(view_key::antialias, "Smooth trails", "Antialiasing.", true),
               field::flag(view_key::zoom_markers, "Markers scale with zoom", "Points grow and shrink with the world.",
                           false),
               field::flag(view_key::headings, "Bodies point along their velocity", "", false),
               field::of_type(FieldType::Color, view_key::background, "Background", "If empty, it follows the theme."),
           },
           field::since_version_2({
               field::number(view_key::energy_zero, "Zero of energy",
                             "The height at which the bars show no potential energy. If empty, the lowest floor.",
                             dimension::length, Bounds::Any),
               field::of_type(FieldType::Range, view_key::live_frequency, "Live sweep",
                              "The frequencies of its slider. If empty, up to twice the force's own.",
                              dimension::frequency),
           })})};
  return kind;
}

const Descriptor& plot_kind() {
  static const Descriptor kind{
      .section = Section::Graphs,
      .key = "plot",
      .label = "Graph",
      .help = "Quantities against time or against another quantity.",
      .fields = {
          {.key = graph_key::x.name, .type = FieldType::Quantity, .label = "Across", .fallback = std::string("t")},
          {.key = graph_key::y.name, .type = FieldType::Quantities, .label = "Up", .need = Need::Required},
          field::of_type(FieldType::Range, axis_key::range, "Range",
                         "Of the upright axis. If empty, it fits the curves."),
          field::flag(axis_key::centered, "Centred on zero", "", false),
      }};
  return kind;
}

const Descriptor& constraint_tracker_kind() {
  static const Descriptor kind{
      .section = Section::Graphs,
      .key = "constraints",
      .label = "Constraint tracker",
      .help = "How far each rod and cable is from its length, and the bodies from each track that holds them."};
  return kind;
}

}  // namespace fb
