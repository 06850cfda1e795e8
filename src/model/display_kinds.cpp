#include "model/display_kinds.h"

#include "model/fields.h"

namespace fb {

std::vector<Field> body_display_fields() {
  return {
      field::flag(show_key::diagram, "Free-body diagram", "Arrows for the forces on it, to scale.", true),
      field::flag(show_key::trail, "Trail", "", true),
      field::flag(show_key::velocity, "Velocity arrow", "", true),
      field::flag(show_key::acceleration, "Acceleration arrow", "", false),
      field::flag(show_key::net_force, "Net force arrow", "", false),
  };
}

const Descriptor& view_kind() {
  static const Descriptor kind{
      .section = Section::View,
      .key = "view",
      .label = "View",
      .fields = {
          field::of_type(FieldType::Range, view_key::x, "Show x", "If empty, the view frames the whole run.",
                         dimension::length),
          field::of_type(FieldType::Range, view_key::y, "Show y", "If empty, the view frames the whole run.",
                         dimension::length),
          field::number(view_key::rate, "Playback rate", "Simulated time in each second. If empty, it suits the world.",
                        dimension::time, Bounds::Positive),
          field::number(view_key::duration, "Timeline", "Its length at first, unless a halt comes sooner.",
                        dimension::time, Bounds::Positive),
          field::flag(view_key::grid, "Grid", "", true),
          field::flag(view_key::snap, "Snapping", "Dragging gives round numbers.", true),
      }};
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
      }};
  return kind;
}

const Descriptor& constraint_tracker_kind() {
  static const Descriptor kind{.section = Section::Graphs,
                               .key = "constraints",
                               .label = "Constraint tracker",
                               .help = "How far each rod and cable is from its length."};
  return kind;
}

}  // namespace fb
