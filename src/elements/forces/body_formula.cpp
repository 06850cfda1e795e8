#include "elements/forces/body_formula.h"

#include <algorithm>
#include <array>

#include "engine/observe/quantity.h"
#include "formula/algebra.h"

namespace fb {
namespace {

constexpr std::array<std::string_view, 7> state_names{"x", "y", "vx", "vy", "angle", "omega", "mass"};

}  // namespace

std::size_t BodyVariables::count() const { return locals().size() + state_names.size() * watched_.size(); }

Expression BodyVariables::state_of(const Anchor& anchor, std::size_t component) {
  auto found = std::ranges::find_if(
      watched_, [&](const Anchor& each) { return each.node == anchor.node && each.offset == anchor.offset; });
  if (found == watched_.end()) found = watched_.insert(found, anchor);
  return variable(locals().size() + state_names.size() * static_cast<std::size_t>(found - watched_.begin()) +
                  component);
}

// A parameter called angle or omega hides the body's own.
std::optional<Expression> BodyVariables::meaning_of(const PartReader& reader, const std::string& name) {
  if (const auto pair = distance_arguments(name)) {
    const Anchor first = reader.anchor_named(pair->first);
    const Anchor second = reader.anchor_named(pair->second);
    return combine(Operation::Hypot,
                   {state_of(first, 0) - state_of(second, 0), state_of(first, 1) - state_of(second, 1)});
  }
  const std::size_t dot_at = name.rfind('.');
  const bool is_own = dot_at == std::string::npos;
  const std::string member = is_own ? name : name.substr(dot_at + 1);
  const auto component = static_cast<std::size_t>(std::ranges::find(state_names, member) - state_names.begin());
  if (is_own &&
      (component == state_names.size() || member == "mass" || !own_.turning || reader.system().parameters.find(name)))
    return std::nullopt;
  const Anchor anchor = is_own ? own_ : reader.anchor_named(name.substr(0, dot_at));
  if (component < state_names.size()) return state_of(anchor, component);
  if (member == "speed") return combine(Operation::Hypot, {state_of(anchor, 2), state_of(anchor, 3)});

  throw InputError("A force may use a body's x, y, vx, vy, speed, angle, omega and mass, but not \"" + member + "\".");
}

Expression BodyVariables::bind(const PartReader& reader, Key<std::string> key) {
  return reader.formula(key, locals(), [&](const std::string& name) { return meaning_of(reader, name); });
}

std::span<const double> BodyVariables::values(const Motion& motion) const {
  const Vec2 position = own_.position(motion);
  const Vec2 velocity = own_.velocity(motion);
  const auto mass_of = [&](const Anchor& body) { return system_->nodes[body.node].mass_at(motion.time); };
  values_ = {motion.time, position.x, position.y, velocity.x, velocity.y, norm(velocity), mass_of(own_)};
  for (const Anchor& other : watched_) {
    const Vec2 at = other.position(motion);
    const Vec2 moving = other.velocity(motion);
    values_.insert(values_.end(),
                   {at.x, at.y, moving.x, moving.y, other.angle(motion), other.spin(motion), mass_of(other)});
  }
  return values_;
}

}  // namespace fb
