#pragma once

#include <string>

#include "io/measurements.h"
#include "io/world_file.h"

namespace fb {

inline Measurements read_series(const std::string& text, const std::string& time = "t", const std::string& column = "x",
                                const std::string& formula = "A.x", TableClock clock = TableClock::World) {
  const MeasuredTable table = parse_measured_table(text);
  const World world = parse_world(R"({"freebody": 1, "bodies": [{"name": "A"}]})");
  return measurements_of(table, {table.find(time), {{formula, table.find(column)}}, clock}, world);
}

inline std::string refusal_of(const std::string& text, const std::string& time = "t", const std::string& column = "x") {
  try {
    read_series(text, time, column);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace fb
