#include "elements/element.h"

namespace fb {

const ElementKind& cable_kind() {
  static const ElementKind kind{
      {Section::Constraints,
       "cable",
       "Cable",
       "A string of one length, which may run over ideal pulleys.",
       {
           field::name(),
           field::required(field::of_type(FieldType::Route, key::through, "Through",
                                          "Its ends, and the pulleys between them.", dimension::length)),
           field::number(key::length, "Length", "If empty, the starting length.", dimension::length, Bounds::Positive),
           field::flag(key::slack, "Can go slack", "If off, it also pushes.", true),
           field::number(key::restitution, "Restitution", "How it rebounds on snapping taut.", dimension::none,
                         Bounds::ZeroToOne, 0),
       }},
      [](PartReader& reader, SystemBuilder& builder) {
        const std::vector<std::size_t> route = reader.ends(key::through);
        const double length = reader.optional_number(key::length).value_or(reader.starting_length(route));
        builder.add_tether({reader.ref(), LinkShape::Cable, route, length, reader.part().get(key::slack),
                            reader.number(key::restitution)});
      }};
  return kind;
}

}  // namespace fb
