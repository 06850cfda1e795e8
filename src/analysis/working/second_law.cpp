#include "analysis/working/second_law.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/core/system.h"
#include "formula/text.h"
#include "model/edits.h"
#include "model/given_values.h"
#include "model/kinds.h"

namespace fb {
namespace {

constexpr double least_angle = 1e-7;

/// The direction of the largest normal force on it, if there is one.
std::optional<Vec2> surface_normal(const Snapshot& instant, std::size_t body) {
  Vec2 largest;
  for (const ForceOnBody& force : instant.forces) {
    if (force.body == body && force.label.kind == ForceKind::Normal && norm(force.force) > norm(largest))
      largest = force.force;
  }
  return largest == Vec2{} ? std::nullopt : std::optional(direction(largest));
}

std::array<WorkingAxis, 2> axes_of(const Snapshot& instant, std::size_t body, AxesChoice choice, double force_scale) {
  const BodyState& state = instant.bodies[body];
  if (const std::optional<Vec2> normal = surface_normal(instant, body); normal && choice == AxesChoice::Slope)
    return {{{-left_of(*normal), "∥"}, {*normal, "⊥"}}};
  // From rest, the motion is the one that is starting.
  const bool accelerates = state.mass * norm(state.acceleration) > least_angle * force_scale;
  const Vec2 heading = state.velocity != Vec2{} || !accelerates ? state.velocity : state.acceleration;
  if (choice != AxesChoice::Motion || heading == Vec2{}) return {{{{1, 0}, "x"}, {{0, 1}, "y"}}};
  const Vec2 along = direction(heading);
  const bool turns_right = state.mass * cross(along, state.acceleration) < -least_angle * force_scale;
  return {{{along, "t"}, {turns_right ? -left_of(along) : left_of(along), "n"}}};
}

class LawWriter {
 public:
  LawWriter(const System& system, const Snapshot& instant, std::size_t body, const SecondLaw& law, double force_scale)
      : system_(system), state_(instant.bodies[body]), body_(body), law_(law), force_scale_(force_scale) {}

  [[nodiscard]] TermSum along(std::size_t index) const {
    const WorkingAxis& axis = law_.axes.at(index);
    const double acceleration = dot(state_.acceleration, axis.direction);
    TermSum balance{.sum = MathPiece() << "Σ" << variable_run("F", axis.name),
                    .result = MathPiece() << variable_run("ma", axis.name),
                    .result_substituted =
                        amount(state_.mass, dimension::mass)
                        << amount(without_rounding(acceleration, force_scale_ / state_.mass), dimension::acceleration),
                    .total = state_.mass * acceleration,
                    .unit = unit(dimension::force),
                    .scale = force_scale_};
    for (const NamedForce& force : law_.forces) balance.terms.push_back(component(force, index));
    close_balance(balance, MathPiece() << variable_run("F", rest_name()));
    return balance;
  }

  [[nodiscard]] TermSum about_the_centre() const {
    const double scale = force_scale_ * system_.nodes[body_].reach;
    const Dimension rate = dimension::angular_speed / dimension::time;
    TermSum balance{
        .sum = MathPiece() << "Σ" << variable_run("τ"),
        .result = MathPiece() << variable_run("Iα"),
        .result_substituted = amount(state_.inertia, dimension::inertia)
                              << amount(without_rounding(state_.angular_acceleration, scale / state_.inertia), rate),
        .total = state_.inertia * state_.angular_acceleration,
        .unit = unit(dimension::torque),
        .scale = scale};
    for (const NamedForce& force : law_.forces) balance.terms.push_back(torque(force));
    close_balance(balance, MathPiece() << variable_run("τ", rest_name()));
    return balance;
  }

 private:
  static double without_rounding(double value, double scale) { return std::abs(value) <= 1e-7 * scale ? 0 : value; }

  [[nodiscard]] std::string unit(Dimension dimension) const { return unit_text(dimension, system_.world.units()); }
  [[nodiscard]] MathPiece amount(double value, Dimension dimension) const {
    return bracketed_amount(value, unit(dimension));
  }

  [[nodiscard]] std::string rest_name() const {
    const Part& body = system_.world.bodies[body_];
    return moves_freely(body) ? "error" : body.get(body_key::path) ? "drive" : "support";
  }

  /// The parameter that is this angle, if there is one.
  [[nodiscard]] std::string angle_name(double angle) const {
    for (const Parameter& parameter : system_.world.parameters) {
      if (std::abs(std::abs(system_.parameters.find(parameter.name).value_or(0)) - angle) > least_angle) continue;
      const std::string symbol = own_unit(system_.world, system_.parameters, parameter).symbol;
      if (symbol == "°" || symbol == "rad") return parameter.name;
    }
    return "";
  }

  // A force leans from one axis by the same angle in both equations. A weight and a normal force are measured from the
  // second, which makes that angle the slope's, and a rope from the nearer.
  [[nodiscard]] SumTerm component(const NamedForce& force, std::size_t index) const {
    const Vec2 vector = force.on_body.force;
    SumTerm term{force.on_body.label, dot(vector, law_.axes.at(index).direction), force.symbol, {}};
    const double from_first =
        std::atan2(std::abs(dot(vector, law_.axes[1].direction)), std::abs(dot(vector, law_.axes[0].direction)));
    const double from_second = std::numbers::pi / 2 - from_first;
    if (std::min(from_first, from_second) < least_angle) return term;
    const ForceKind kind = force.on_body.label.kind;
    const bool is_upright = kind == ForceKind::Weight || kind == ForceKind::Normal ||
                            (kind == ForceKind::Tension && from_second < from_first);
    const bool first_is_named = !angle_name(from_first).empty();
    const bool uses_second = first_is_named == angle_name(from_second).empty() ? !first_is_named : is_upright;
    const double angle = uses_second ? from_second : from_first;
    const std::string function = uses_second == (index == 1) ? " cos " : " sin ";
    // Near 90° a cosine needs more of the angle's digits.
    const int digits = 4 + std::max(0, static_cast<int>(-std::log10(std::numbers::pi / 2 - angle)));
    const std::string degrees = rounded_text(angle * 180 / std::numbers::pi, digits) + "°";
    const std::string name = angle_name(angle);
    term.symbols << function << (name.empty() ? MathRun{degrees} : variable_run(name));
    term.substituted << amount(norm(vector), dimension::force) << function + degrees;
    return term;
  }

  // The force times its lever arm, unless it brings a couple of its own.
  [[nodiscard]] SumTerm torque(const NamedForce& force) const {
    const ForceOnBody& acting = force.on_body;
    SumTerm term{acting.label, acting.torque, MathPiece() << variable_run("τ", force.subscript), {}};
    if (acting.force == Vec2{} ||
        std::abs(cross(acting.arm, acting.force) - acting.torque) > 1e-6 * std::abs(acting.torque))
      return term;
    const double lever = std::abs(acting.torque) / norm(acting.force);
    const bool is_radius = std::abs(lever - system_.nodes[body_].radius) < 1e-7 * lever;
    term.symbols = MathPiece(force.symbol)
                   << " " << (is_radius ? variable_run("R") : variable_run("d", force.subscript));
    term.substituted << amount(norm(acting.force), dimension::force) << amount(lever, dimension::length);
    return term;
  }

  const System& system_;
  const BodyState& state_;
  std::size_t body_;
  const SecondLaw& law_;
  double force_scale_;
};

}  // namespace

AxesChoice usual_axes(const Snapshot& instant, std::size_t body) {
  const Vec2 normal = surface_normal(instant, body).value_or(Vec2{});
  if (normal != Vec2{}) return std::abs(normal.x * normal.y) > least_angle ? AxesChoice::Slope : AxesChoice::Level;
  const BodyState& state = instant.bodies[body];
  const Vec2 heading = state.velocity != Vec2{} ? state.velocity : state.acceleration;
  const auto swings_it = [&](const ForceOnBody& force) {
    return force.body == body && force.label.kind == ForceKind::Tension && state.inertia == 0 &&
           state.mass * norm(state.acceleration) > least_angle * norm(force.force) &&
           std::abs(dot(heading, force.force)) < 1e-6 * norm(heading) * norm(force.force);
  };
  return std::ranges::any_of(instant.forces, swings_it) ? AxesChoice::Motion : AxesChoice::Level;
}

SecondLaw second_law(const System& system, const Snapshot& instant, std::size_t body, AxesChoice choice) {
  SecondLaw law{.forces = named_forces(system.world, system.parameters.gravity(), instant, body)};
  double force_scale = 0;
  for (const NamedForce& force : law.forces) force_scale = std::max(force_scale, norm(force.on_body.force));
  law.axes = axes_of(instant, body, choice, force_scale);
  const LawWriter writer(system, instant, body, law, force_scale);
  law.balances = {writer.along(0), writer.along(1)};
  if (instant.bodies[body].inertia > 0 && system.world.bodies[body].get(body_key::turns))
    law.balances.push_back(writer.about_the_centre());
  return law;
}

}  // namespace fb
