#include "cli/commands.h"
#include "cli/progress_line.h"
#include "cli/reported_run.h"
#include "formula/text.h"
#include "io/files.h"
#include "io/worksheet_files.h"
#include "model/lesson_kinds.h"
#include "model/parameters.h"

namespace fb {
namespace {

// In the world's units, as everywhere in the JSON.
void list_values(const Worksheet& sheet, WorksheetReport& report) {
  for (const ProblemVersion& version : sheet.versions) {
    const ParameterValues values(version.world);
    std::map<std::string, double> row;
    for (const std::string& name : sheet.drawn) row[name] = values.find(name).value_or(0);
    for (std::size_t index = 0; index < version.answers.size(); ++index)
      row[version.world.questions[index].get(question_key::answer)] = version.answers[index].value;
    for (const auto& [name, value] : row) report.values[name].push_back(value);
  }
}

}  // namespace

Outcome worksheet_command(const WorksheetOptions& options) {
  const RunOptions& run = options.run;
  const World world = configured_world(run.world);
  std::ignore = flag_value(world, "--until", run.until, dimension::time);
  if (run.csv) check_output_spares("--csv", *run.csv, run.world.path);
  if (options.moodle) check_output_spares("--moodle", *options.moodle, run.world.path);
  if (options.moodle && options.moodle == run.csv) throw InputError("--csv and --moodle need a file each.");
  const Worksheet sheet = [&] {
    ProgressLine progress("Drawing versions", run.threads);
    return at_place(path_text(run.world.path),
                    [&] { return draw_worksheet(world, options.count, options.seed, plan_of(run), progress); });
  }();
  Outcome outcome{.warnings = sheet.warnings};
  WorksheetReport& report =
      outcome.worksheet.emplace(WorksheetReport{.key = key_table(sheet), .is_written = run.csv.has_value()});
  list_values(sheet, report);
  if (options.moodle) write_file(*options.moodle, moodle_text(sheet));
  if (run.csv) write_csv(*run.csv, csv_text(report.key, run.mark));
  return outcome;
}

}  // namespace fb
