#pragma once

#include <span>

#include "io/measured_table.h"
#include "io/table_lines.h"

namespace fb {

/// Names the table's columns and gives them their units, from the last of the lines `above` its rows. From the top,
/// those may be: the names of runs or masses, names, short names, and units. Returns the lines before them.
std::span<TableLine> read_header(std::span<TableLine> above, char separator, MeasuredTable& table);

}  // namespace fb
