#include <array>

#include "elements/element.h"
#include "elements/forces/formula_force.h"
#include "engine/observe/quantity.h"
#include "formula/algebra.h"

namespace fb {
namespace {

/// A force on one body, given by two formulas.
class Custom : public FormulaForce {
 public:
  enum class Form { Components, Polar, AlongMotion };
  enum class Turn { Left, Right };
  static constexpr std::array<std::array<Key<std::string>, 2>, 3> keys{
      {{{{"x"}, {"y"}}}, {{{"magnitude"}, {"angle"}}}, {{{"tangential"}, {"centripetal"}}}}};
  static constexpr Key<std::string> turn{"turn"};
  static std::vector<std::string_view> locals() { return {"t", "x", "y", "vx", "vy", "v", "m"}; }

  /// `watched` are the bodies that the formulas name. The x, y, vx and vy of each follow the locals.
  Custom(const PartReader& reader, Form form, const std::vector<Expression>& bound, std::vector<std::size_t> watched)
      : FormulaForce(FormulaSet(bound, locals().size() + 4 * watched.size())),
        body_(reader.body(key::body)),
        mass_(reader.system().nodes[body_].mass),
        form_(form),
        turn_(reader.choice<Turn>(turn) == Turn::Left ? 1 : -1),
        watched_(std::move(watched)) {}

  [[nodiscard]] bool follows_other_forces() const override { return form_ == Form::AlongMotion; }

  void apply(const Motion& motion, Switches switches, ForceSink& sink) const override {
    const auto [first, second] = formulas().pair<Vec2>(variables(motion), switches);
    if (form_ != Form::AlongMotion) {
      sink.add(body_, {first, second});
    } else {
      Vec2 ahead = direction(motion.velocity(body_));
      if (ahead == Vec2{}) ahead = direction(sink.total(body_));
      if (ahead == Vec2{}) ahead = {1, 0};
      sink.add(body_, first * ahead + turn_ * second * left_of(ahead));
    }
  }

 private:
  [[nodiscard]] std::span<const double> variables(const Motion& motion) const override {
    const Vec2 position = motion.position(body_);
    const Vec2 velocity = motion.velocity(body_);
    values_ = {motion.time, position.x, position.y, velocity.x, velocity.y, norm(velocity), mass_};
    for (const std::size_t other : watched_) {
      values_.insert(values_.end(), {motion.position(other).x, motion.position(other).y, motion.velocity(other).x,
                                     motion.velocity(other).y});
    }
    return values_;
  }

  std::size_t body_;
  double mass_;
  Form form_;
  double turn_;
  std::vector<std::size_t> watched_;
  mutable std::vector<double> values_;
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
  std::vector<std::size_t> watched;
  const auto state_of = [&](const std::string& body, std::size_t component) {
    const std::size_t index = reader.body_named(body);
    auto found = std::ranges::find(watched, index);
    if (found == watched.end()) found = watched.insert(found, index);
    return variable(Custom::locals().size() + 4 * static_cast<std::size_t>(found - watched.begin()) + component);
  };
  const Scope other_bodies = [&](const std::string& name) -> std::optional<Expression> {
    if (const auto pair = distance_arguments(name)) {
      const auto apart = [&](std::size_t axis) {
        return combine(Operation::Subtract, {state_of(pair->first, axis), state_of(pair->second, axis)});
      };
      return combine(Operation::Hypot, {apart(0), apart(1)});
    }
    const std::size_t dot_at = name.find('.');
    if (dot_at == std::string::npos) return std::nullopt;
    const std::string body = name.substr(0, dot_at);
    const std::string member = name.substr(dot_at + 1);
    constexpr std::array<std::string_view, 4> components{"x", "y", "vx", "vy"};
    for (std::size_t i = 0; i < components.size(); ++i) {
      if (member == components[i]) return state_of(body, i);
    }
    if (member == "speed") return combine(Operation::Hypot, {state_of(body, 2), state_of(body, 3)});
    if (member == "mass") return number(reader.system().nodes[reader.body_named(body)].mass);
    throw InputError("A force may use a body's x, y, vx, vy, speed and mass, but not \"" + member + "\".");
  };
  const Custom::Form form = given_form(reader.part());
  std::vector<Expression> bound;
  for (const Key<std::string> key : Custom::keys.at(static_cast<std::size_t>(form))) {
    bound.push_back(reader.formula(key, Custom::locals(), other_bodies));
  }
  if (form == Custom::Form::Polar)
    bound = {bound[0] * combine(Operation::Cos, {bound[1]}), bound[0] * combine(Operation::Sin, {bound[1]})};
  builder.add_force(reader, ForceKind::Applied, std::make_unique<Custom>(reader, form, bound, watched));
}

}  // namespace

const ElementKind& custom_kind() {
  const auto component = [](std::size_t form, std::size_t index, std::string_view label, std::string_view help,
                            Dimension unit = dimension::force) {
    return field::formula(Custom::keys.at(form).at(index), label, help, unit, Custom::locals());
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
