#pragma once

#include <string>

#include "analysis/worksheet.h"
#include "io/table.h"

namespace fb {

/// A row for each version: its number, its drawn parameters in the units that the questions show, and its answers.
Table key_table(const Worksheet& sheet);

/// Moodle XML: a category for each question, with a numerical question for each version.
std::string moodle_text(const Worksheet& sheet);

}  // namespace fb
