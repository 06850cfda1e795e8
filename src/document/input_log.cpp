#include "document/input_log.h"

#include <algorithm>
#include <numbers>

#include "model/edits.h"
#include "model/parameters.h"

namespace fb {
namespace {

constexpr Key<Scalar> frequency_key{"frequency"};
constexpr Key<Point> phase_key{"phase"};

PartRef target_of(const LiveInput& input) {
  if (const auto* steering = std::get_if<Steering>(&input.change)) return {Section::Bodies, steering->body};
  return {Section::Forces, std::get<Retuning>(input.change).force};
}

const LiveInput* latest_input(const std::vector<LiveInput>& inputs, PartRef target, double time) {
  const auto latest = std::find_if(inputs.rbegin(), inputs.rend(), [&](const LiveInput& input) {
    return input.time <= time && target_of(input) == target;
  });
  return latest != inputs.rend() ? &*latest : nullptr;
}

}  // namespace

void InputLog::record(const LiveInput& input) {
  std::erase_if(inputs_, [&](const LiveInput& earlier) {
    return earlier.time > input.time || (earlier.time == input.time && target_of(earlier) == target_of(input));
  });
  inputs_.push_back(input);
}

void InputLog::forget_retunings() {
  std::erase_if(inputs_, [](const LiveInput& input) { return std::holds_alternative<Retuning>(input.change); });
}

Vec2 InputLog::push_at(std::size_t body, double time) const {
  const LiveInput* input = latest_input(inputs_, {Section::Bodies, body}, time);
  return input != nullptr ? std::get<Steering>(input->change).push : Vec2{};
}

std::optional<double> InputLog::frequency_at(std::size_t force, double time) const {
  const LiveInput* input = latest_input(inputs_, {Section::Forces, force}, time);
  return input != nullptr ? std::optional(std::get<Retuning>(input->change).frequency) : std::nullopt;
}

// 2π f t + φ stays continuous if φ gains 2π (f − f′) t at each change from f to f′.
void InputLog::adopt_tuning(World& world, double time) const {
  const ParameterValues parameters(world);
  for (auto [index, frequency] : tunings_of(world)) {
    if (!frequency_at(index, time)) continue;
    double turns = 0;
    for (const LiveInput& input : inputs_) {
      const auto* retuning = std::get_if<Retuning>(&input.change);
      if (retuning == nullptr || retuning->force != index || input.time > time) continue;
      turns += (frequency - retuning->frequency) * input.time;
      frequency = retuning->frequency;
    }
    const double shift = 2 * std::numbers::pi * std::remainder(turns, 1.0);
    Part& force = world.forces[index];
    force.set(frequency_key, frequency);
    force.set(phase_key, to_point(parameters.evaluate(force, phase_key) + Vec2{shift, shift}));
  }
}

std::vector<std::size_t> steerable_bodies(const World& world) {
  const ParameterValues parameters(world);
  std::vector<std::size_t> bodies;
  for (std::size_t index = 0; index < world.bodies.size(); ++index) {
    const Part& body = world.bodies[index];
    if (body.has(body_key::steerable) && moves_freely(body) && parameters.evaluate(body, body_key::steerable) > 0)
      bodies.push_back(index);
  }
  return bodies;
}

std::vector<Tuning> tunings_of(const World& world) {
  const ParameterValues parameters(world);
  std::vector<Tuning> tunings;
  for (std::size_t index = 0; index < world.forces.size(); ++index) {
    const Part& force = world.forces[index];
    if (force.kind().key == "periodic" && force.get(key::enabled))
      tunings.push_back({index, parameters.evaluate(force, frequency_key)});
  }
  return tunings;
}

}  // namespace fb
