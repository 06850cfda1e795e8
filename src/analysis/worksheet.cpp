#include "analysis/worksheet.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "analysis/error_estimate.h"
#include "compile/compile.h"
#include "engine/core/system.h"
#include "engine/run/run.h"
#include "formula/text.h"
#include "model/given_values.h"
#include "model/kinds.h"
#include "model/lesson_kinds.h"

namespace fb {
namespace {

Texts answers_asked(const World& world) {
  if (world.questions.empty()) throw InputError("The world has no questions.");
  Texts formulas;
  for (const Part& question : world.questions) formulas.push_back(question.get(question_key::answer));
  return formulas;
}

Texts names_shown(const World& world, std::optional<std::size_t> question = std::nullopt) {
  std::string texts = world.settings.get(settings_key::description);
  for (std::size_t index = 0; index < world.questions.size(); ++index) {
    if (question.value_or(index) == index) texts += "\n" + world.questions[index].get(question_key::ask);
  }
  return names_shown_in(texts);
}

/// Draws sets of the stepped parameters, each once.
class SetDrawer {
 public:
  SetDrawer(const World& world, std::uint64_t seed) : world_(world), random_(seed) {
    const ParameterValues values(world);
    for (std::size_t index = 0; index < world.parameters.size(); ++index) {
      if (const std::optional<ParameterSteps> steps = steps_of(world, values, world.parameters[index])) {
        stepped_.emplace_back(index, *steps);
        total_ *= static_cast<double>(steps->count);
      }
    }
  }

  [[nodiscard]] double total() const { return total_; }
  [[nodiscard]] std::size_t drawn() const { return seen_.size(); }
  [[nodiscard]] bool has_more() const { return static_cast<double>(drawn()) < total_; }

  World next() {
    std::vector<std::uint64_t> indices(stepped_.size());
    do {
      // The standard fixes this engine's numbers, but not what its distributions make of them.
      for (std::size_t each = 0; each < indices.size(); ++each) indices[each] = random_() % stepped_[each].second.count;
    } while (!seen_.insert(indices).second);
    World variant = world_;
    for (std::size_t each = 0; each < indices.size(); ++each) {
      const auto& [parameter, steps] = stepped_[each];
      variant.parameters[parameter].value = steps.unit.typed(steps.at(indices[each]));
    }
    return variant;
  }

 private:
  const World& world_;
  std::mt19937_64 random_;
  std::vector<std::pair<std::size_t, ParameterSteps>> stepped_;
  std::set<std::vector<std::uint64_t>> seen_;
  double total_ = 1;
};

std::optional<std::string> why_unfit(const RunResult& run, const RunResult& own) {
  if (!run.has_values()) return run.error;
  if (run.ending != own.ending || run.halt != own.halt) return "It ends otherwise than the world's own run.";
  const auto undefined = std::ranges::find_if(run.values, [](double value) { return !std::isfinite(value); });
  if (undefined == run.values.end()) return std::nullopt;
  return "The answer to question " + std::to_string(undefined - run.values.begin() + 1) + " has no value.";
}

RunResult own_run(const World& world, const RunPlan& plan, const Monitor& monitor) {
  const std::vector<Measure> measures = measures_of(answers_asked(world));
  if (world.halts.empty() && !plan.until)
    throw InputError("The answers are read where the run stops, but nothing stops it. Add a halt.");
  RunResult run = run_once(world, measures, plan, step_limit(*compile(world)), monitor);
  if (const std::optional<std::string> cause = why_unfit(run, run)) throw InputError(*cause);
  return run;
}

ProblemVersion checked_version(const World& world, const RunResult& run, const RunPlan& plan, Monitor& monitor) {
  const std::shared_ptr<const System> system = compile(world);
  const Texts formulas = answers_asked(world);
  const ErrorEstimate estimate = estimate_errors(world, plan, formulas, monitor);
  ProblemVersion version{world, {}, run.warnings, run.time};
  for (std::size_t index = 0; index < formulas.size(); ++index) {
    const double error = estimate.errors[index];
    const bool is_zero = estimate.reliability == Reliability::Sound && std::abs(run.values[index]) <= 10 * error;
    const KeyAnswer& answer = version.answers.emplace_back(
        KeyAnswer{is_zero ? 0 : run.values[index], Quantity(*system, formulas[index]).unit(),
                  system->parameters.evaluate(world.questions[index], question_key::tolerance), error});
    const bool holds = error <= answer.tolerance * std::abs(answer.value) / 10;
    if (!is_zero && !holds) {
      version.warnings.push_back("The answer to question " + std::to_string(index + 1) +
                                 " is too sensitive to be marked within its tolerance.");
    }
  }
  return version;
}

std::vector<std::string> worksheet_warnings(const World& world, const std::vector<ProblemVersion>& versions) {
  constexpr std::size_t most_listed = 5;
  std::vector<std::string> warnings = slips_in_texts(world);
  std::size_t doubtful = 0;
  for (std::size_t index = 0; index < versions.size(); ++index) {
    if (versions[index].warnings.empty() || ++doubtful > most_listed) continue;
    for (const std::string& warning : versions[index].warnings)
      warnings.push_back("Version " + std::to_string(index + 1) + ": " + warning);
  }
  if (doubtful > most_listed)
    warnings.push_back(std::to_string(doubtful - most_listed) + " more versions have warnings.");
  return warnings;
}

}  // namespace

ProblemVersion answered(const World& world, const RunPlan& plan, Monitor& monitor) {
  return checked_version(world, own_run(world, plan, monitor), plan, monitor);
}

Worksheet draw_worksheet(const World& world, std::size_t count, std::uint64_t seed, const RunPlan& plan,
                         Monitor& monitor) {
  if (count < 1 || count > max_versions)
    throw InputError("A worksheet has from 1 to " + std::to_string(max_versions) + " versions.");
  const RunResult own = own_run(world, plan, monitor);
  Worksheet sheet;
  for (const Parameter& parameter : world.parameters) {
    if (parameter.step) sheet.drawn.push_back(parameter.name);
  }
  SetDrawer drawer(world, seed);
  if (static_cast<double>(count) > drawer.total()) {
    throw InputError(
        std::to_string(count) + " versions are asked for, but " +
        (sheet.drawn.empty()
             ? "no parameter has a step. Give one a min, a max and a step."
             : "the steps give only " + exact_text(drawer.total()) +
                   " sets of numbers. Ask for fewer, let another parameter change, widen a range or shorten a step."));
  }
  const std::size_t most_tries = 1000 + 50 * count;
  Batch batch(world, measures_of(answers_asked(world)), plan, 1.0 / 20, monitor);
  std::vector<std::pair<World, RunResult>> kept;
  std::string first_cause;
  while (kept.size() < count && drawer.has_more() && drawer.drawn() < most_tries) {
    std::vector<World> variants;
    while (kept.size() + variants.size() < count && drawer.has_more()) variants.push_back(drawer.next());
    const std::vector<RunResult> runs = batch.run(
        variants.size(), [&](std::size_t index) { return variants[index]; }, 0.2);
    for (std::size_t index = 0; index < runs.size(); ++index) {
      const std::optional<std::string> cause = why_unfit(runs[index], own);
      if (!cause) kept.emplace_back(variants[index], runs[index]);
      if (cause && first_cause.empty()) first_cause = *cause;
    }
  }
  if (kept.size() < count) {
    throw InputError(std::to_string(count) + " versions are asked for, but only " + std::to_string(kept.size()) +
                     " of " + (drawer.has_more() ? "the first " : "the ") + std::to_string(drawer.drawn()) +
                     " sets of numbers can be used. The first that cannot: " + first_cause);
  }
  sheet.versions.resize(count);
  monitor.for_each(count, 1, [&](std::size_t index) {
    Monitor alone = monitor.for_one_task();
    sheet.versions[index] = checked_version(kept[index].first, kept[index].second, plan, alone);
  });
  sheet.warnings = worksheet_warnings(world, sheet.versions);
  return sheet;
}

std::vector<std::string> slips_in_texts(const World& world) {
  Texts names = names_shown(world);
  for (const Part& question : world.questions)
    std::ranges::move(names_shown_in(question.get(question_key::hint)), std::back_inserter(names));
  std::vector<std::string> slips;
  for (const std::string& name : std::set(names.begin(), names.end())) {
    if (name != "g" && std::ranges::count(world.parameters, name, &Parameter::name) == 0)
      slips.push_back(std::string("No parameter is called ")
                          .append(name)
                          .append(", so {")
                          .append(name)
                          .append("} is printed as it stands."));
  }
  return slips;
}

std::string problem_text(const World& world, std::optional<std::size_t> question) {
  const Texts shown = names_shown(world, question);
  const Texts in_any_text = names_shown(world);
  const Texts sliders = world.settings.get(lesson_key::sliders);
  std::string givens;
  for (const Parameter& parameter : world.parameters) {
    const bool is_needed = parameter.step || std::ranges::count(sliders, parameter.name) > 0 ||
                           std::ranges::count(in_any_text, parameter.name) > 0;
    if (is_needed && std::ranges::count(shown, parameter.name) == 0)
      givens += (givens.empty() ? "" : ", ") + parameter.name + " = {" + parameter.name + "}";
  }
  const bool needs_gravity =
      givens.empty() ? std::ranges::count(in_any_text, "g") > 0 : ParameterValues(world).gravity() != 0;
  if (needs_gravity && std::ranges::count(shown, "g") == 0) givens += givens.empty() ? "g = {g}" : ", g = {g}";
  const std::string description = world.settings.get(settings_key::description);
  return with_given_values(world, description + (description.empty() || givens.empty() ? "" : "\n") + givens);
}

}  // namespace fb
