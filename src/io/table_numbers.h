#pragma once

#include <span>

#include "io/measured_table.h"
#include "io/table_lines.h"

namespace fb {

/// Gives each column its values, all in one unit, and its first fault. A column of units goes to the one before it.
void read_numbers(std::span<TableLine> rows, char separator, MeasuredTable& table);

}  // namespace fb
