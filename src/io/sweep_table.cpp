#include "io/sweep_table.h"

#include <algorithm>

#include "compile/compile.h"
#include "formula/text.h"

namespace fb {

Table sweep_table(const World& world, const std::vector<SweepAxis>& axes, const std::vector<std::string>& formulas,
                  const std::vector<SweepRow>& rows) {
  Table table;
  const std::shared_ptr<const System> system = compile(world);
  for (const SweepAxis& axis : axes) table.headers.push_back(header_of(axis.range.what.name, axis.range.what.unit));
  for (const std::string& formula : formulas)
    table.headers.push_back(header_of(formula, Quantity(*system, formula).unit()));
  for (const SweepRow& row : rows) {
    std::vector<double>& cells = table.rows.emplace_back(row.settings);
    cells.insert(cells.end(), row.run.values.begin(), row.run.values.end());
  }
  return table;
}

std::optional<std::string> failed_runs_note(const std::vector<SweepAxis>& axes, const std::vector<SweepRow>& rows) {
  const auto has_failed = [](const SweepRow& row) { return !row.run.has_values(); };
  const auto first = std::ranges::find_if(rows, has_failed);
  if (first == rows.end()) return std::nullopt;
  std::string settings;
  for (std::size_t index = 0; index < axes.size(); ++index) {
    settings += (index > 0 ? ", " : "") + axes[index].range.what.name + " = " + rounded_text(first->settings[index]);
  }
  return "There are no values for " + std::to_string(std::ranges::count_if(rows, has_failed)) + " of " +
         std::to_string(rows.size()) + " runs. At " + settings + ": " + first->run.error;
}

}  // namespace fb
