#include "model/display_kinds.h"

#include "model/kinds.h"

namespace fb {

std::vector<Field> body_display_fields() {
  return {
      {.key = show_key::diagram.name, .type = FieldType::Flag, .label = "Free-body diagram", .fallback = true},
      {.key = show_key::trail.name, .type = FieldType::Flag, .label = "Trail", .fallback = true},
  };
}

const Descriptor& view_kind() {
  static const Descriptor kind{.section = Section::View, .key = "view", .label = "View"};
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
