#include <array>

#include "elements/element.h"
#include "elements/forces/body_formula.h"
#include "elements/forces/formula_force.h"
#include "formula/algebra.h"

namespace fb {
namespace {

/// A force on one body, given by two formulas.
class Custom : public FormulaForce {
 public:
  enum class Form { Components, Polar, AlongMotion };
  enum class Side { Left, Right };
  static constexpr std::array<std::array<Key<std::string>, 2>, 3> keys{
      {{{{"x"}, {"y"}}}, {{{"magnitude"}, {"angle"}}}, {{{"tangential"}, {"centripetal"}}}}};
  static constexpr Key<std::string> turn{"turn"};

  Custom(const PartReader& reader, Form form, const std::vector<Expression>& bound, BodyVariables variables)
      : FormulaForce(FormulaSet(bound, variables.count())),
        variables_(std::move(variables)),
        form_(form),
        turn_(reader.choice<Side>(turn) == Side::Left ? 1 : -1) {}

  [[nodiscard]] bool follows_other_forces() const override { return form_ == Form::AlongMotion; }

  void apply(const Motion& motion, Switches switches, ForceSink& sink) const override {
    const auto [first, second] = formulas().pair<Vec2>(variables(motion), switches);
    const Anchor& body = variables_.own();
    if (form_ != Form::AlongMotion) return sink.add(body, {first, second}, motion);
    Vec2 ahead = direction(body.velocity(motion));
    if (ahead == Vec2{}) ahead = direction(sink.total(body.node));
    if (ahead == Vec2{}) ahead = {1, 0};
    sink.add(body, first * ahead + turn_ * second * left_of(ahead), motion);
  }

 private:
  [[nodiscard]] std::span<const double> variables(const Motion& motion) const override {
    return variables_.values(motion);
  }

  BodyVariables variables_;
  Form form_;
  double turn_;
};

Custom::Form given_form(const Part& part) {
  std::optional<Custom::Form> form;
  for (std::size_t i = 0; i < Custom::keys.size(); ++i) {
    if (!part.has(Custom::keys[i][0]) && !part.has(Custom::keys[i][1])) continue;
    if (form)
      throw InputError("Give x and y, or magnitude and angle, or tangential and centripetal, but do not mix them.");
    form = static_cast<Custom::Form>(i);
  }
  return form.value_or(Custom::Form::Components);
}

void build_custom(PartReader& reader, SystemBuilder& builder) {
  BodyVariables variables(reader.system(), reader.anchor(key::body));
  const Custom::Form form = given_form(reader.part());
  std::vector<Expression> bound;
  for (const Key<std::string> key : Custom::keys.at(static_cast<std::size_t>(form))) {
    bound.push_back(variables.bind(reader, key));
  }
  if (form == Custom::Form::Polar)
    bound = {bound[0] * combine(Operation::Cos, {bound[1]}), bound[0] * combine(Operation::Sin, {bound[1]})};
  builder.add_force(reader, ForceKind::Applied, std::make_unique<Custom>(reader, form, bound, variables));
}

}  // namespace

const ElementKind& custom_kind() {
  const auto component = [](std::size_t form, std::size_t index, std::string_view label, std::string_view help,
                            Dimension unit = dimension::force) {
    return field::formula(Custom::keys.at(form).at(index), label, help, unit, BodyVariables::locals());
  };
  static const ElementKind kind{
      {Section::Forces, "custom", "Applied force", "Your own formulas for a force on one body.",
       force_fields({
           body_field(),
           component(0, 0, "Fx", "To the right."),
           component(0, 1, "Fy", "Upward."),
           component(1, 0, "Magnitude", "With an angle, instead of Fx and Fy."),
           component(1, 1, "Angle", "Anticlockwise from the right.", dimension::angle),
           component(2, 0, "Tangential", "Along the velocity, instead of Fx and Fy."),
           component(2, 1, "Centripetal", "Across the velocity."),
           field::choice(Custom::turn, "Turn", "The side that the centripetal part points to.", {"left", "right"}),
       })},
      build_custom};
  return kind;
}

}  // namespace fb
