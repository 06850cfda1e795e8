#include "elements/element.h"
#include "engine/core/coupling.h"

namespace fb {

const ElementKind& weld_kind() {
  static const ElementKind kind{
      {Section::Constraints, "weld", "Weld", "Two bodies move as one, placed as they are.",
       constraint_fields({between_field()}), 2},
      [](PartReader& reader, SystemBuilder& builder) {
        const auto [first, second] = Span::read(reader);
        if (first.node == second.node) throw InputError("Both ends are on one body.").within("between");
        builder.add_constraint(
            reader, std::make_unique<Coupling>(weld_between(reader.system(), first, second, reader.system().start)));
        builder.let_overlap(reader, first, second);
      }};
  return kind;
}

}  // namespace fb
