#include "elements/element.h"
#include "engine/core/coupling.h"
#include "formula/text.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

void build_pin(PartReader& reader, SystemBuilder& builder) {
  const System& system = reader.system();
  const auto [first, second] = Span::read(reader);
  if (first.node == second.node) throw InputError("Both ends are on one body.").within("between");
  const auto size_of = [&](const Anchor& end) {
    return end.turning ? end.turning->radius : system.nodes[end.node].radius;
  };
  const double size = std::max(size_of(first), size_of(second));
  const double apart = norm(first.position(system.start) - second.position(system.start));
  // The run judges one that an action joins.
  const bool holds_from_the_start = system.acts(reader.ref()) && !system.alterations.time;
  if (holds_from_the_start &&
      apart > tolerance::hair_of_a_track * size + tolerance::typed_digits * norm(first.position(system.start))) {
    throw InputError("The two ends of the pin start " + rounded_text(apart) + " " +
                     unit_text(dimension::length, system.world.units()) + " apart. Move them together, or use a rod.")
        .within("between");
  }
  builder.add_constraint(
      reader, std::make_unique<Coupling>(Coupling::Ends{first, second, {}, std::nullopt, size}, LinkShape::Pin));
  builder.let_overlap(reader, first, second);
}

}  // namespace

const ElementKind& pin_kind() {
  static const ElementKind kind{{Section::Constraints, "pin", "Pin", "A hinge: two ends stay together, and may turn.",
                                 constraint_fields({between_field()}), 2},
                                build_pin};
  return kind;
}

}  // namespace fb
