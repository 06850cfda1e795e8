#pragma once

#include "engine/integrators/integrator.h"

namespace fb {

/// False if there is nothing but gravity and what is rigid.
bool can_be_stiff(const System& system);

/// Dormand–Prince, and Radau IIA wherever its longer steps repay their cost or the world asks for it. A step that
/// Radau cannot take is an explicit one, which also finds out why.
std::unique_ptr<Integrator> switching_integrator(const System& system, double tolerance);

}  // namespace fb
