#include "document/instruments.h"

#include <utility>

#include <algorithm>
#include "engine/core/system.h"
#include "io/report.h"
#include "model/display_kinds.h"
#include "model/edits.h"

namespace fb {
namespace {

// The force table shows work, but a gas or a galaxy should not pay for it.
constexpr std::size_t most_bodies_with_work = 100;
// The energy bars need heat at every sample.
constexpr std::size_t most_bodies_with_heat = 8;

Texts plotted_formulas(const World& world, const Part& graph) {
  if (&graph.kind() == &plot_kind()) return graph.get(graph_key::y);
  Texts errors;
  for (const Section section : {Section::Constraints, Section::Tracks}) {
    for (const Part& part : world.list(section)) errors.push_back(part.name() + ".error");
  }
  return errors;
}

Series blank_series(const Quantity& quantity) { return {quantity.formula(), quantity.unit(), quantity.parts(), {}}; }

}  // namespace

Texts answer_formulas(const World& world, const System& system) {
  Texts formulas = default_report(world, system);
  if (!world.questions.empty()) return formulas;
  for (const std::string& name : first_moving_bodies(world, 2)) {
    const auto awaits_rest = [&](const Part& halt) { return halt.get(halt_key::when) == name + ".speed = 0"; };
    if (!world.settings.has(settings_key::report) && std::ranges::any_of(world.halts, awaits_rest) &&
        std::ranges::count(formulas, name + ".path") == 0)
      formulas.insert(formulas.begin(), name + ".path");
  }
  const auto is_over_a_pulley = [](const Part& link) { return link.get(key::through).size() > 2; };
  if (world.settings.has(settings_key::report) || !world.graphs.empty() ||
      std::ranges::count_if(world.constraints, is_over_a_pulley) != 1)
    return formulas;
  const Part& rope = *std::ranges::find_if(world.constraints, is_over_a_pulley);
  const std::string body =
      body_at(ends_of(rope).front()).empty() ? body_at(ends_of(rope).back()) : body_at(ends_of(rope).front());
  if (body.empty()) return formulas;
  std::erase_if(formulas,
                [](const std::string& formula) { return formula.ends_with(".x") || formula.ends_with(".y"); });
  formulas.insert(formulas.begin(), {body + ".acceleration", rope.name() + ".tension"});
  return formulas;
}

Instruments::Instruments(const World& world, const System& system)
    : tallies_{.work = world.bodies.size() <= most_bodies_with_work} {
  for (const Part& part : world.graphs) {
    Graph graph{attach(system, part.has(graph_key::x) ? part.get(graph_key::x) : "t"), {}};
    for (const std::string& formula : plotted_formulas(world, part)) graph.y.push_back(attach(system, formula));
    graphs_.push_back(std::move(graph));
  }
  if (world.bodies.size() <= most_bodies_with_heat && world.view.get(view_key::energy))
    thermal_ = attach(system, "world.thermal");
  report_.push_back(attach(system, "t"));
  for (const std::string& formula : answer_formulas(world, system)) {
    if (formula != "t") report_.push_back(attach(system, formula));
  }
}

Quantity Instruments::attach(const System& system, const std::string& formula) {
  Quantity quantity(system, formula);
  tallies_ |= quantity.tallies();
  return quantity;
}

std::vector<GraphSeries> Instruments::blank_graphs() const {
  std::vector<GraphSeries> blanks;
  for (const Graph& graph : graphs_) {
    blanks.push_back({blank_series(graph.x), {}});
    for (const Quantity& y : graph.y) blanks.back().y.push_back(blank_series(y));
  }
  return blanks;
}

Frame Instruments::frame(const Simulation& simulation, WorkDone work_done) const {
  Frame frame{simulation.snapshot(work_done), {}};
  frame.energies = {frame.snapshot.kinetic_energy, frame.snapshot.potential_energy};
  if (thermal_) frame.energies.thermal = simulation.value(*thermal_);
  for (std::size_t body = 0; body < frame.snapshot.bodies.size(); ++body) {
    const double spin = simulation.system().is_free(body) ? frame.snapshot.bodies[body].spin : 0;
    frame.energies.rotational += simulation.system().nodes[body].inertia * spin * spin / 2;
  }
  for (const Graph& graph : graphs_) {
    frame.graphs.push_back({simulation.value(graph.x), {}});
    for (const Quantity& y : graph.y) frame.graphs.back().y.push_back(simulation.value(y));
  }
  return frame;
}

void Instruments::add_jumps(const Simulation& just_after, Stop& stop) const {
  constexpr double least_jump = 1e-7;
  for (std::size_t line = 0; line < report_.size(); ++line) {
    const double before = stop.answer[line].value;
    const double after = just_after.value(report_[line]);
    if (std::abs(after - before) > least_jump * std::max(std::abs(before), std::abs(after)))
      stop.answer[line].after = after;
  }
}

Stop Instruments::stop(const Simulation& simulation) const {
  Stop stop{frame(simulation), simulation.halt(), simulation.failure(), {}};
  for (const Quantity& quantity : report_) {
    stop.answer.push_back(
        {quantity.formula(), simulation.value(quantity), quantity.unit(), simulation.why_undefined(quantity)});
  }
  return stop;
}

}  // namespace fb
