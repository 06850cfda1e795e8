#pragma once

#include <vector>

#include "analysis/sweep.h"
#include "app/features/solve/analysis_page.h"

// What an analysis draws in the world.
namespace fb {

struct FamilyTrail {
  double share = 0;  ///< of the way along the sweep's last axis
  std::vector<Vec2> points;
};

/// The trails of the first few moving bodies, in as many runs of a sweep as can be told apart. Any thread may call it.
std::vector<FamilyTrail> family_of_trails(const World& world, const std::vector<SweepAxis>& axes,
                                          const std::vector<SweepRow>& rows, Monitor& monitor);

Exhibit trails_exhibit(const std::vector<FamilyTrail>& trails);

/// The colour of measured points, in charts too.
QColor measured_color();
Exhibit points_exhibit(const std::vector<Vec2>& points);

}  // namespace fb
