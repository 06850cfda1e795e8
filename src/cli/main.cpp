#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>
#include <span>

#include "analysis/worksheet.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "formula/input_error.h"
#include "formula/text.h"

namespace fb {
namespace {

enum class Output { Readable, Json };

CLI::Option* add_repeated(CLI::App& command, const std::string& flag, std::vector<std::string>& values,
                          const std::string& type, const std::string& help) {
  return command
      .add_option_function<std::string>(
          flag, [&values](const std::string& value) { values.push_back(value); }, help + " (may be repeated)")
      ->type_name(type)
      ->trigger_on_parse();
}

void add_single(CLI::App& command, const std::string& flag, std::optional<std::string>& value, const std::string& type,
                const std::string& help) {
  command
      .add_option_function<std::string>(
          flag, [&value](const std::string& given) { value = given; }, help)
      ->type_name(type);
}

CLI::App& add_command(CLI::App& app, const std::string& name, const std::string& help, std::string& path) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.add_option("WORLD", path, "A .freebody file")->required()->type_name("FILE");
  command.add_flag("--json")->description("Print one JSON object, with numbers at full precision");
  return command;
}

void add_world_flags(CLI::App& run, RunOptions& options) {
  add_single(run, "--until", options.until, "T", "End at this time, unless a halt comes first");
  add_repeated(run, "--set", options.world.assignments, "NAME=FORMULA",
               "Change a parameter, g, or a field such as A.mass");
}

void add_table_flags(CLI::App& run, RunOptions& options) {
  add_single(run, "--csv", options.csv, "FILE", "Write a table; - is standard output");
  run.add_flag_callback(
      "--decimal-comma", [&options] { options.mark = DecimalMark::Comma; },
      "Write 9,81 for 9.81, and part the table's cells with semicolons");
}

void add_threads_flag(CLI::App& command, RunOptions& options) {
  command.add_option("--threads", options.threads, "How many runs go at once; by default one for each core")
      ->type_name("N")
      ->check(CLI::Range(1, 1024).description(""));
}

void add_run_flags(CLI::App& run, RunOptions& options) {
  add_world_flags(run, options);
  add_repeated(run, "--report", options.reports, "FORMULA", "Print this quantity at the end");
  add_single(run, "--integrator", options.world.integrator, "NAME",
             "auto, radau, rkf45, pc4, pc3, rk4, verlet, midpoint, symplectic_euler or euler");
  add_single(run, "--dt", options.world.dt, "S", "The step of a fixed-step integrator");
  add_single(run, "--tolerance", options.world.tolerance, "X",
             "The relative error that auto, radau or rkf45 allows in a step");
  run.add_flag("--errors", options.errors, "Bound the numerical error of each value, by runs at tighter settings");
  add_table_flags(run, options);
}

void add_sampling_flags(CLI::App& run, RunOptions& options) {
  add_repeated(run, "--column", options.columns, "FORMULA", "A column of the table, in place of the world's graphs");
  add_single(run, "--every", options.every, "S", "The time between rows; by default there are about 100");
  run.get_option("--column")->needs("--csv");
  run.get_option("--every")->needs("--csv");
}

CLI::App& add_analysis(CLI::App& app, const std::string& name, const std::string& help, RunOptions& options) {
  CLI::App& command = add_command(app, name, help, options.world.path);
  add_run_flags(command, options);
  add_threads_flag(command, options);
  return command;
}

CLI::App& add_solve(CLI::App& app, RunOptions& run, SolveOptions& options) {
  CLI::App& solve = add_analysis(app, "solve", "Find the values of parameters that meet a goal", run);
  add_sampling_flags(solve, run);
  add_repeated(solve, "--vary", options.vary, "NAME=LOW:HIGH",
               "A parameter or field, and its range; up to four, with a --target for each")
      ->required();
  CLI::App& goals = *solve.add_option_group("Goal");
  goals.require_option(1);
  const auto add_goal = [&](const std::string& flag, GoalKind kind, const std::string& type, const std::string& help) {
    const auto choose = [&options, flag, kind](const std::string& formula) {
      options.goals.push_back({kind, formula});
      options.goal_flag = flag;
    };
    if (kind == GoalKind::Threshold) {
      goals.add_flag_callback(
          flag, [choose] { choose(""); }, help);
    } else {
      goals.add_option_function<std::string>(flag, choose, help)
          ->type_name(type)
          ->trigger_on_parse(kind == GoalKind::Target);
    }
  };
  add_goal("--target", GoalKind::Target, "\"LHS = RHS\"",
           "An equation or inequality for the end of the run (may be repeated)");
  add_goal("--maximize", GoalKind::Maximum, "FORMULA", "Make this greatest at the end of the run");
  add_goal("--minimize", GoalKind::Minimum, "FORMULA", "Make this least at the end of the run");
  add_goal("--threshold", GoalKind::Threshold, "", "Find where the run starts to end at another halt, or at none");
  return solve;
}

CLI::App& add_sweep(CLI::App& app, RunOptions& run, SweepOptions& options) {
  CLI::App& sweep = add_analysis(app, "sweep", "Tabulate the ends of runs over a grid of values", run);
  add_repeated(sweep, "--vary", options.vary, "NAME=LOW:HIGH:COUNT", "A parameter or field, and its values")
      ->required();
  return sweep;
}

CLI::App& add_fit(CLI::App& app, RunOptions& run, FitOptions& options) {
  CLI::App& fit = add_analysis(app, "fit", "Fit parameters to a table of measurements", run);
  add_sampling_flags(fit, run);
  fit.add_option("--data", options.data_path, "The table")->type_name("FILE")->required();
  fit.add_option("--time", options.time_column, "Its column of times, by header or by number from 1")
      ->type_name("COLUMN")
      ->required();
  add_repeated(fit, "--match", options.matches, "FORMULA=COLUMN", "What a column measures")->required();
  add_repeated(fit, "--vary", options.vary, "NAME=LOW:HIGH", "A parameter or field to fit, and its range");
  fit.add_flag_callback(
      "--from-first-row", [&options] { options.clock = TableClock::FromFirstRow; },
      "Count time from the first row, for a clock that does not start with the world's");
  return fit;
}

CLI::App& add_worksheet(CLI::App& app, RunOptions& run, WorksheetOptions& options) {
  CLI::App& sheet =
      add_command(app, "worksheet", "Draw versions of a world's questions, with their key", run.world.path);
  sheet.add_option("--count", options.count, "How many versions; by default 30")
      ->type_name("N")
      ->check(CLI::Range(std::size_t{1}, max_versions).description(""));
  sheet.add_option("--seed", options.seed, "A whole number: the same one gives the same versions; by default 1")
      ->type_name("S");
  add_single(sheet, "--moodle", options.moodle, "FILE", "Write the questions as Moodle XML");
  add_table_flags(sheet, run);
  add_world_flags(sheet, run);
  add_threads_flag(sheet, run);
  return sheet;
}

// CLI11 lists surplus words backwards and suggests nothing.
std::string usage_error(const CLI::App& app, const CLI::ParseError& error) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  const CLI::App& command = chosen.empty() ? app : *chosen.front();
  const std::vector<std::string> surplus = app.remaining(true);
  std::string cause = chosen.empty() ? "Give a command, such as run or check." : std::string(error.what()) + ".";
  if (!surplus.empty()) {
    std::vector<std::string> known;
    for (const CLI::Option* option : command.get_options()) known.push_back(option->get_name());
    for (const CLI::App* each : command.get_subcommands({})) known.push_back(each->get_name());
    cause = in_quotes(surplus.front()) + " is not understood." + did_you_mean(surplus.front(), known);
  }
  return cause + " See freebody-cli " + (chosen.empty() ? "" : command.get_name() + " ") + "--help.";
}

// Whatever is varied is reported anyway, and a field such as A.position.y is no quantity of a run.
void drop_varied_fields(const std::vector<std::string>& varied, std::vector<std::string>& reports) {
  for (const std::string& range : varied) {
    const std::string name = range.substr(0, range.find_first_of(" ="));
    if (name.find('.') != std::string::npos) std::erase(reports, name);
  }
}

int finish(const Outcome& outcome, Output output, const RunOptions& options = {}) {
  if (output == Output::Json) {
    print_json(std::cout, outcome);
  } else {
    print_readable(options.csv == "-" ? std::cerr : std::cout, outcome, options.mark);
  }
  print_messages(std::cerr, outcome);
  if (std::cout.flush()) return outcome.exit_status();
  std::cerr << "error: Standard output cannot be written.\n";
  return 1;
}

int command_line(int argc, char** argv, Output output) {
  CLI::App app("Runs Freebody worlds without a display.", "freebody-cli");
  app.set_version_flag("--version", "freebody-cli " FREEBODY_VERSION);
  app.require_subcommand(1);
  RunOptions options;
  CLI::App& run = add_command(app, "run", "Run a world to its first halt or to --until", options.world.path);
  add_run_flags(run, options);
  add_sampling_flags(run, options);
  SolveOptions solve_options{options};
  const CLI::App& solve = add_solve(app, options, solve_options);
  SweepOptions sweep_options{options};
  const CLI::App& sweep = add_sweep(app, options, sweep_options);
  FitOptions fit_options{options};
  const CLI::App& fit = add_fit(app, options, fit_options);
  WorksheetOptions worksheet_options{options};
  const CLI::App& worksheet = add_worksheet(app, options, worksheet_options);
  add_command(app, "check", "Say whether a world is valid", options.world.path);
  std::string step_path;
  CLI::App& step = *app.add_subcommand("import", "Write a KDE Step file as a world");
  step.add_option("STEP", step_path, "A .step file")->required()->type_name("FILE");
  step.add_option("--output", options.world.path, "The .freebody file to write")->required()->type_name("WORLD");
  step.add_flag("--json")->description("Print one JSON object");
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& answered) {
    return app.exit(answered);
  } catch (const CLI::ParseError& error) {
    throw InputError(usage_error(app, error));
  }
  if (output == Output::Json && options.csv == "-") {
    throw InputError("--json and --csv - cannot share standard output. Give --csv a file.");
  }
  for (const auto* varied : {&solve_options.vary, &sweep_options.vary, &fit_options.vary})
    drop_varied_fields(*varied, options.reports);
  if (step.parsed()) return finish(import_command(step_path, options.world.path), output);
  if (solve.parsed()) return finish(solve_command(solve_options), output, options);
  if (sweep.parsed()) return finish(sweep_command(sweep_options), output, options);
  if (worksheet.parsed()) return finish(worksheet_command(worksheet_options), output, options);
  if (fit.parsed()) return finish(fit_command(fit_options), output, options);
  return finish(run.parsed() ? run_command(options) : check_command(options.world.path), output, options);
}

}  // namespace
}  // namespace fb

int main(int argc, char** argv) {
  using namespace fb;
  const Utf8Console console;
  // Looked for first, so that a bad flag too is answered in JSON.
  const bool json = std::ranges::any_of(std::span(argv, argc), [](std::string_view word) { return word == "--json"; });
  const Output output = json ? Output::Json : Output::Readable;
  try {
    return command_line(argc, argv, output);
  } catch (const InputError& error) {
    return finish({Verdict::BadInput, error.what()}, output);
  } catch (const AnalysisCancelled& error) {
    return finish({Verdict::Interrupted, error.what()}, output);
  } catch (const std::exception& error) {
    return finish({Verdict::Failed, error.what()}, output);
  }
}
