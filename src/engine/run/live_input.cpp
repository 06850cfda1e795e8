#include "engine/run/live_input.h"

#include "engine/run/simulation.h"

namespace fb {

void give_input(Simulation& simulation, const LiveInput& input) {
  if (const auto* steering = std::get_if<Steering>(&input.change)) simulation.steer(steering->body, steering->push);
  if (const auto* retuning = std::get_if<Retuning>(&input.change))
    simulation.retune(retuning->force, retuning->frequency);
}

}  // namespace fb
