#include "elements/constraints/link.h"
#include "elements/constraints/rim_rope.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

class Cable : public Link {
 public:
  Cable(PartReader& reader, const std::vector<Anchor>& ends, RowLaw law) : Link(reader, ends, LinkShape::Cable, law) {}

  // A leg has run out. Adaptive steps close in on the pulley, and a fixed one goes straight through it.
  [[nodiscard]] std::optional<DeadEnd> dead_end(const Motion& before, const Motion& after) const override {
    for (std::size_t i = 1; i < route().size() && route().size() > 2; ++i) {
      const Anchor& from = route()[i - 1];
      const Anchor& to = route()[i];
      const Vec2 was = to.position(before) - from.position(before);
      const Vec2 is = to.position(after) - from.position(after);
      const double nothing = tolerance::run_out * length();
      const bool has_passed = dot(was, is) < 0 && std::abs(cross(was, is)) < nothing * norm(was - is);
      if (norm(was) < nothing || (norm(is) >= nothing && !has_passed)) continue;
      const Anchor& faster = norm(from.velocity(before)) >= norm(to.velocity(before)) ? from : to;
      return DeadEnd{faster.node, "has reached a pulley or an end of"};
    }
    return std::nullopt;
  }
};

}  // namespace

const ElementKind& cable_kind() {
  static const ElementKind kind{
      {Section::Constraints, "cable", "Cable", "A string of one length, which may run over ideal pulleys.",
       constraint_fields({
           field::required(field::of_type(FieldType::Route, key::through, "Through",
                                          "Its ends, and the pulleys between them.", dimension::length)),
           length_field("If empty, the starting length."),
           field::flag(key::slack, "Can go slack", "If off, it also pushes.", true),
           field::number(key::restitution, "Restitution", "How it rebounds on snapping taut.", dimension::none,
                         Bounds::ZeroToOne, 0),
       })},
      [](PartReader& reader, SystemBuilder& builder) {
        const RowLaw law{reader.part().get(key::slack) ? Sides::One : Sides::Both, reader.number(key::restitution)};
        const bool has_rims = std::ranges::any_of(reader.part().get(key::through),
                                                  [](const End& end) { return std::holds_alternative<Rim>(end); });
        if (has_rims) return builder.add_constraint(reader, rope_on_rims(reader, law));
        const std::vector<Anchor> ends = reader.anchors(key::through);
        builder.add_constraint(reader, std::make_unique<Cable>(reader, ends, law));
        if (ends.size() == 2) builder.add_chord(reader, ends[0], ends[1]);
      }};
  return kind;
}

}  // namespace fb
