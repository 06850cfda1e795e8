#include "elements/constraints/link.h"

namespace fb {

const ElementKind& rod_kind() {
  static const ElementKind kind{
      {Section::Constraints, "rod", "Rod", "Holds two ends at one distance, by pulling or pushing.",
       constraint_fields(field::join({
           {
               between_field(),
               length_field("If empty, the starting distance."),
           },
           solid_fields(),
       }))},
      [](PartReader& reader, SystemBuilder& builder) {
        const std::vector<Anchor> ends = reader.anchors(key::between);
        builder.add_constraint(reader, std::make_unique<Link>(reader, ends, LinkShape::Rod, RowLaw{Sides::Both}));
        builder.add_chord(reader, ends[0], ends[1]);
        builder.add_solid(reader, ends[0], ends[1]);
      }};
  return kind;
}

}  // namespace fb
