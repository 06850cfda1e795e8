#pragma once

#include <memory>

#include "engine/integrators/integrator.h"

// A gas costs work at each impact, and not across the world: impacts are foreseen in closed form and queued.
namespace fb {

/// Whether the world is a crowd of rigid bodies under one uniform gravity, with nothing else to integrate.
bool can_fly(const System& system);

/// Takes a flight as its step where it can, and else a step of `general`. A flight ends short of whatever needs the
/// contact solver: lasting contact, three things touching at once, a curve, a corner or a fixed body.
std::unique_ptr<Integrator> flying_where_possible(std::unique_ptr<Integrator> general);

}  // namespace fb
