#pragma once

#include <memory>

#include "engine/dynamics/dynamics.h"
#include "engine/integrators/flight.h"

// A gas costs work at each impact, and not across the world: impacts are foreseen in closed form and queued.
namespace fb {

/// Whether the world is a crowd of rigid bodies under one uniform gravity, with nothing else to integrate or watch.
bool can_fly(const System& system);

/// The flight from `start`. It ends short of whatever needs the contact solver: lasting contact, three things touching
/// at once, a curve, a corner or a fixed body. Nothing if no bounce comes before that.
std::shared_ptr<const Flight> plan_flight(const System& system, const Modes& modes, const Scales& scales,
                                          const Motion& start);

}  // namespace fb
