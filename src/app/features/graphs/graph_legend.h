#pragma once

#include <QColor>
#include <QStringList>
#include <vector>

#include "document/recording.h"
#include "model/world.h"

namespace fb {

/// What a graph is called, and the short name and colour of each of its curves.
struct GraphLegend {
  QString title;
  QStringList names;
  std::vector<QColor> colors;
};

/// A curve takes the colour of its force or else of its body, unless an earlier curve has it.
GraphLegend legend_of(const World& world, const Part& graph, const GraphSeries& series);

}  // namespace fb
