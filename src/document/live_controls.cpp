#include "document/live_controls.h"

#include <algorithm>
#include <cmath>

namespace fb {

void LiveControls::forget() {
  log_ = {};
  waiting_.clear();
}

void LiveControls::forget_retunings() {
  log_.forget_retunings();
  waiting_.clear();
}

void LiveControls::push(const World& world, std::optional<PartRef> selection, Vec2 direction) {
  const std::vector<std::size_t> bodies = steerable_bodies(world);
  const auto is_selected = [&](std::size_t body) { return selection == PartRef{Section::Bodies, body}; };
  const bool only_selected = std::ranges::any_of(bodies, is_selected);
  for (const std::size_t body : bodies) {
    const bool is_pushed = !only_selected || is_selected(body);
    waiting_.push_back({0, Steering{body, is_pushed ? fb::direction(direction) : Vec2{}}});
  }
}

bool LiveControls::retune(const World& world, std::size_t force, double frequency) {
  if (std::ranges::count(tunings_of(world), force, &Tuning::force) == 0) return false;
  if (!std::isfinite(frequency) || frequency < 0) return false;
  waiting_.push_back({0, Retuning{force, frequency}});
  return true;
}

void LiveControls::record_waiting(double time) {
  for (const LiveInput& input : std::exchange(waiting_, {})) log_.record({time, input.change});
}

}  // namespace fb
