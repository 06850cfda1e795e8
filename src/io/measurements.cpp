#include "io/measurements.h"

#include <QRegularExpression>
#include <algorithm>
#include <cmath>
#include <numbers>

#include "compile/compile.h"
#include "formula/operations.h"
#include "formula/text.h"
#include "io/column_unit.h"
#include "model/parameters.h"

namespace fb {
namespace {

std::string row_place(const MeasuredTable& table, std::size_t row) { return "row " + std::to_string(table.lines[row]); }

// As A.heading/deg is.
bool is_in_degrees(const std::string& formula) {
  static const QRegularExpression divided(QStringLiteral(R"(/\s*(deg\b|1?°)|180\s*/\s*(pi\b|π))"));
  return QString::fromStdString(formula).contains(divided);
}

void note_missing_degrees(const UsedColumn& used, const std::vector<double>& values, std::vector<std::string>& notes) {
  const auto large = std::ranges::find_if(values, [](double value) { return std::abs(value) > 2 * std::numbers::pi; });
  if (large == values.end()) return;
  notes.push_back(used.title + " has no unit, so " + rounded_text(*large) +
                  " is taken for radians. For degrees, write (°) after its name.");
}

std::vector<double> converted(const MeasuredTable& table, std::size_t index, const Quantity& quantity, UnitSystem units,
                              Measurements& found) {
  const MeasuredColumn& column = table.columns.at(index);
  if (const std::optional<CellFault>& fault = column.fault) {
    throw InputError(fault->cause).within(table.title(index)).within(row_place(table, fault->row));
  }
  UsedColumn& used = found.columns.emplace_back(
      UsedColumn{quantity.formula(), index, table.title(index), column.unit, quantity.unit()});
  if (is_in_degrees(quantity.formula())) used.world_unit = "°";
  std::vector<double> values = column.values;
  if (column.unit.empty()) {
    if (used.world_unit == "rad") note_missing_degrees(used, values, found.notes);
    return values;
  }
  std::optional<Dimension> wanted = quantity.dimension();
  if (wanted) wanted->angle = 0;
  const std::optional<WrittenUnit> unit = read_unit(column.unit, wanted);
  if (!unit) {
    found.notes.push_back("The unit " + in_quotes(column.unit) + " is not known, so " + used.title +
                          " is taken as it stands" + (used.world_unit.empty() ? "" : ", in " + used.world_unit) + ".");
    return values;
  }
  if (wanted && unit->dimension != *wanted) {
    throw InputError("It is in " + column.unit + ", but " + quantity.formula() +
                     (quantity.unit().empty() ? " is a pure number." : " is in " + quantity.unit() + "."))
        .within(used.title);
  }
  used.is_unit_known = true;
  used.factor = unit->factor(units) / (used.world_unit == "°" ? one_degree : 1);
  for (double& value : values) value *= used.factor;
  return values;
}

// Each run has its own clock, and another's would put the values at the wrong times.
void note_other_clock(const MeasuredTable& table, std::size_t time, std::size_t matched,
                      std::vector<std::string>& notes) {
  const MeasuredColumn& used = table.columns[time];
  const std::string& run = table.columns[matched].run;
  if (run == used.run || used.names.empty()) return;
  const auto is_same = [](double a, double b) { return a == b || std::isnan(a) || std::isnan(b); };
  for (const MeasuredColumn& own : table.columns) {
    const bool is_a_clock = own.run == run && std::ranges::find_first_of(own.names, used.names) != own.names.end();
    if (!is_a_clock || std::ranges::equal(own.values, used.values, is_same)) continue;
    notes.push_back(table.title(matched) + " has its own times, in " + own.header + ", but those in " + used.header +
                    " are used. Choose its own as the time column.");
    return;
  }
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

std::string UsedColumn::sentence() const {
  const std::string number = "column " + std::to_string(column + 1);
  const std::string start = formula + " is " + number + (title == number ? "" : ", " + in_quotes(title)) + ", ";
  const std::string as_it_stands = world_unit.empty() ? "taken as it stands." : "taken to be in " + world_unit + ".";
  if (unit.empty()) return start + "with no unit, " + as_it_stands;
  if (!is_unit_known) return start + "in the unknown unit " + unit + ", " + as_it_stands;
  const std::string target = world_unit.empty() ? "the world's units" : world_unit;
  return start + "read in " + unit + (factor == 1 ? "." : " and converted to " + target + ".");
}

Measurements measurements_of(const MeasuredTable& table, const Matching& matching, const World& world) {
  const std::shared_ptr<const System> system = compile(world);
  Measurements found{.notes = table.notes};
  std::vector<double> times = converted(table, matching.time_column, Quantity(*system, "t"), world.units(), found);
  const double start = ParameterValues(world).evaluate(world.settings, settings_key::time);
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
    const std::vector<double> values = converted(table, column, Quantity(*system, formula), world.units(), found);
    note_other_clock(table, matching.time_column, column, found.notes);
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
