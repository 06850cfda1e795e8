#include "elements/element.h"

namespace fb {
namespace {

/// F = k / r², repelling if k > 0; U = k / r.
class InverseSquare : public Force {
 public:
  static constexpr Key<Scalar> strength{"k"};

  explicit InverseSquare(PartReader& reader) : span_(Span::read(reader)), strength_(reader.number(strength)) {}

  void apply(const Motion& motion, Switches /*switches*/, ForceSink& sink) const override {
    const Vec2 apart = span_.apart(motion);
    sink.add_pair(span_.first, span_.second, (strength_ / dot(apart, apart)) * (apart / norm(apart)), motion);
  }

  [[nodiscard]] double potential(const Motion& motion, Switches /*switches*/) const override {
    return strength_ / norm(span_.apart(motion));
  }

  [[nodiscard]] std::optional<LinkState> link(const Motion& motion, Switches /*switches*/) const override {
    const Vec2 apart = span_.apart(motion);
    return span_.link(motion, LinkShape::Field, -strength_ / dot(apart, apart));
  }

 private:
  Span span_;
  double strength_;
};

}  // namespace

const ElementKind& inverse_square_kind() {
  static const ElementKind kind{
      {Section::Forces, "inverse_square", "Inverse-square force", "k / r², as between two charges.",
       force_fields({
           between_field(),
           field::required(field::number(InverseSquare::strength, "k", "Positive repels.",
                                         dimension::energy * dimension::length, Bounds::Any)),
       })},
      [](PartReader& reader, SystemBuilder& builder) {
        builder.add_force(reader, ForceKind::Field, std::make_unique<InverseSquare>(reader));
      }};
  return kind;
}

}  // namespace fb
