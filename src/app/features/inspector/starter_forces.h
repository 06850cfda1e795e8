#pragma once

#include <QString>

#include "engine/core/snapshot.h"
#include "model/world.h"

namespace fb {

struct StarterForce {
  QString name;
  Part part;
};

/// The forces that could be added to a body, of every kind, with sizes that suit its mass.
std::vector<StarterForce> starter_forces(const World& world, const Snapshot& start, std::size_t body);

}  // namespace fb
