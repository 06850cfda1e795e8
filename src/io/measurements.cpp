#include "io/measurements.h"

#include <algorithm>
#include <cmath>

#include "compile/compile.h"
#include "formula/text.h"
#include "io/column_unit.h"
#include "model/parameters.h"

namespace fb {
namespace {

std::string row_place(const MeasuredTable& table, std::size_t row) { return "row " + std::to_string(table.lines[row]); }

std::vector<double> converted(const MeasuredTable& table, std::size_t index, const Quantity& quantity, UnitSystem units,
                              std::vector<std::string>& notes) {
  const MeasuredColumn& column = table.columns.at(index);
  if (const std::optional<CellFault>& fault = column.fault) {
    throw InputError(fault->cause).within(table.title(index)).within(row_place(table, fault->row));
  }
  std::vector<double> values = column.values;
  if (column.unit.empty()) return values;
  std::optional<Dimension> wanted = quantity.dimension();
  if (wanted) wanted->angle = 0;
  const std::optional<ColumnUnit> unit = read_unit(column.unit, wanted);
  if (!unit) {
    notes.push_back("The unit " + in_quotes(column.unit) + " is not known, so " + table.title(index) +
                    " is taken as it stands.");
    return values;
  }
  if (wanted && unit->dimension != *wanted) {
    throw InputError("It is in " + column.unit + ", but " + quantity.formula() +
                     (quantity.unit().empty() ? " is a pure number." : " is in " + quantity.unit() + "."))
        .within(table.title(index));
  }
  for (double& value : values) value *= unit->factor(units);
  return values;
}

void note_left_out(const MeasuredTable& table, const std::vector<std::size_t>& rows, const std::string& reason,
                   std::vector<std::string>& notes) {
  if (rows.empty()) return;
  constexpr std::size_t most_listed = 6;
  std::string listed;
  for (std::size_t index = 0; index < std::min(rows.size(), most_listed); ++index) {
    listed += (index > 0 ? ", " : "") + std::to_string(table.lines[rows[index]]);
  }
  if (rows.size() > most_listed) listed += " and " + std::to_string(rows.size() - most_listed) + " more";
  notes.push_back((rows.size() == 1 ? "Row " + listed + " is" : "Rows " + listed + " are") + " left out: " + reason +
                  ".");
}

// Shifts the times if asked to, and refuses or remarks on a clock that does not look like the world's.
void set_clock(const MeasuredTable& table, const Matching& matching, double start, std::vector<double>& times,
               std::vector<std::string>& notes) {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < times.size(); ++row) {
    if (std::isfinite(times[row])) rows.push_back(row);
  }
  if (rows.empty()) throw InputError("The time column has no numbers.");
  const auto time_of = [&](std::size_t row) { return times[row]; };
  if (const auto back = std::ranges::is_sorted_until(rows, {}, time_of); back != rows.end()) {
    notes.push_back("The time goes back in " + row_place(table, *back) + ". All rows are taken to be of one run.");
  }
  const auto [earliest, latest] = std::ranges::minmax(rows, {}, time_of);
  const double first = times[earliest];
  const double span = times[latest] - first;
  if (matching.clock == TableClock::FromFirstRow) {
    for (double& time : times) time = start + (time - first);
    return;
  }
  const std::string begins = "The table begins at t = " + rounded_text(first, 12) + ", in " +
                             row_place(table, earliest) + ", and the world at t = " + exact_text(start) +
                             ". To start them together, " + matching.clock_advice + ".";
  if (first < start || (span > 0 && first - start > 100 * span)) throw InputError(begins);
  if (first - start > 2 * span / static_cast<double>(rows.size())) notes.push_back(begins);
}

}  // namespace

Measurements measurements_of(const MeasuredTable& table, const Matching& matching, const World& world) {
  const std::shared_ptr<const System> system = compile(world);
  Measurements found{.notes = table.notes};
  std::vector<double> times =
      converted(table, matching.time_column, Quantity(*system, "t"), world.units(), found.notes);
  const double start = ParameterValues(world).evaluate(world.settings.get(settings_key::time));
  set_clock(table, matching, start, times, found.notes);

  std::vector<std::size_t> timely;
  std::vector<std::size_t> timeless;
  std::vector<std::size_t> late;
  for (std::size_t row = 0; row < times.size(); ++row) {
    (!std::isfinite(times[row])                       ? timeless
     : times[row] > matching.until.value_or(infinity) ? late
                                                      : timely)
        .push_back(row);
  }
  note_left_out(table, timeless, "no time is given", found.notes);
  note_left_out(table, late, "the run ends earlier", found.notes);

  for (const auto& [formula, column] : matching.matches) {
    const std::vector<double> values = converted(table, column, Quantity(*system, formula), world.units(), found.notes);
    MeasuredSeries& series = found.series.emplace_back(MeasuredSeries{formula});
    std::vector<std::size_t> empty;
    for (const std::size_t row : timely) {
      if (!std::isfinite(values[row])) {
        empty.push_back(row);
        continue;
      }
      series.times.push_back(times[row]);
      series.values.push_back(values[row]);
    }
    if (series.times.empty()) throw InputError("It has no numbers to fit.").within(table.title(column));
    note_left_out(table, empty, table.title(column) + " is empty", found.notes);
  }
  return found;
}

}  // namespace fb
