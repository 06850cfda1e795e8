#include "io/report.h"

#include <algorithm>
#include <unordered_set>

#include "engine/core/system.h"
#include "engine/observe/quantity.h"
#include "formula/expression.h"
#include "model/lesson_kinds.h"

namespace fb {
namespace {

// The first of each, leaving out those in `unwanted`.
Texts distinct(const Texts& texts, std::unordered_set<std::string> unwanted) {
  Texts kept;
  for (const std::string& text : texts) {
    if (unwanted.insert(text).second) kept.push_back(text);
  }
  return kept;
}

// The moving bodies that a halt is about.
Texts bodies_of_halt(const World& world, const Halt& halt) {
  std::vector<PartRef> parts;
  if (halt.gap) {
    parts = halt.gap->parts();
  } else if (!halt.subject) {
    return first_moving_bodies(world, 2);
  } else {
    parts.push_back(*halt.subject);
  }
  Texts names;
  for (const PartRef part : parts) {
    if (part.section == Section::Bodies && !world.part(part).get(body_key::fixed))
      names.push_back(world.part(part).name());
  }
  return names;
}

// With "A.y = 0" as the only halt, the value of A.y is no news.
std::string settled_by_halt(const World& world) {
  if (world.halts.size() != 1 || !world.halts.front().has(halt_key::when)) return "";
  const Expression condition = parse_condition(world.halts.front().get(halt_key::when));
  const bool against_a_number = condition->arguments.size() == 2 && names_in(condition->arguments.back()).empty();
  return against_a_number ? condition->arguments.front()->name : "";
}

}  // namespace

std::vector<std::string> graphed_formulas(const World& world) {
  Texts formulas;
  for (const Part& graph : world.graphs) {
    if (&graph.kind() == &constraint_tracker_kind()) {
      for (const Part& constraint : world.constraints) formulas.push_back(constraint.name() + ".error");
    } else if (const Texts* up = graph.find(graph_key::y)) {
      if (const std::string* across = graph.find(graph_key::x)) formulas.push_back(*across);
      formulas.insert(formulas.end(), up->begin(), up->end());
    }
  }
  // Last, so that a table's other columns stand where they would without them.
  const bool has_tracker =
      std::ranges::any_of(world.graphs, [](const Part& graph) { return &graph.kind() == &constraint_tracker_kind(); });
  for (std::size_t track = 0; has_tracker && track < world.tracks.size(); ++track)
    formulas.push_back(world.tracks[track].name() + ".error");
  return distinct(formulas, {"t"});
}

std::vector<std::string> first_moving_bodies(const World& world, std::size_t count) {
  Texts names;
  for (const Part& body : world.bodies) {
    if (names.size() == count) break;
    if (!body.get(body_key::fixed)) names.push_back(body.name());
  }
  return names;
}

std::vector<std::string> default_report(const World& world, const System& system) {
  if (Texts own = world.settings.get(settings_key::report); !own.empty()) return own;

  Texts asked;
  for (const Part& question : world.questions) asked.push_back(question.get(question_key::answer));
  if (!asked.empty()) return distinct(asked, {});
  Texts bodies;
  for (const Halt& halt : system.halts) {
    const Texts named = bodies_of_halt(world, halt);
    bodies.insert(bodies.end(), named.begin(), named.end());
  }
  const Texts graphed = graphed_formulas(world);
  if (bodies.empty() && graphed.empty()) bodies = first_moving_bodies(world, 2);

  Texts formulas;
  for (const std::string& body : bodies) {
    if (system.anchor_named(body).turning && world.part(system.names.at(body)).get(body_key::turns))
      formulas.push_back(body + ".omega");
    formulas.insert(formulas.end(), {body + ".speed", body + ".x", body + ".y"});
  }
  formulas.insert(formulas.end(), graphed.begin(), graphed.end());
  formulas = distinct(formulas, {settled_by_halt(world)});
  constexpr std::size_t most = 6;
  formulas.resize(std::min(formulas.size(), most));
  return formulas;
}

}  // namespace fb
