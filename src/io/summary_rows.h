#pragma once

#include <vector>

#include "io/table_lines.h"

namespace fb {

/// Takes the rows that sum up the others, such as "Mean" and "Total", out of `lines`, and returns them.
std::vector<TableLine> take_summary_rows(std::vector<TableLine>& lines);

}  // namespace fb
