#include "elements/element.h"

namespace fb {

const ElementKind& rod_kind() {
  static const ElementKind kind{
      {Section::Constraints, "rod", "Rod", "Holds two ends at one distance, by pulling or pushing.",
       field::join({
           {
               field::name(),
               between_field(),
               field::number(key::length, "Length", "If empty, the starting distance.", dimension::length,
                             Bounds::Positive),
           },
           solid_fields(),
       })},
      [](PartReader& reader, SystemBuilder& builder) {
        const std::vector<std::size_t> ends = reader.ends(key::between);
        builder.add_tether({reader.ref(), LinkShape::Rod, ends,
                            reader.optional_number(key::length).value_or(reader.starting_length(ends))});
        builder.add_solid(reader, ends[0], ends[1]);
      }};
  return kind;
}

}  // namespace fb
