#include "document/instruments.h"

#include <utility>

#include "io/report.h"

namespace fb {
namespace {

// The force table shows work, but a gas or a galaxy should not pay for it.
constexpr std::size_t most_bodies_with_work = 100;

Texts plotted_formulas(const World& world, const Part& graph) {
  if (&graph.kind() == &plot_kind()) return graph.get(graph_key::y);
  Texts errors;
  for (const Part& constraint : world.constraints) errors.push_back(constraint.name() + ".error");
  return errors;
}

Series blank_series(const Quantity& quantity) { return {quantity.formula(), quantity.unit(), quantity.parts(), {}}; }

}  // namespace

Instruments::Instruments(const World& world, const System& system)
    : tallies_{.work = world.bodies.size() <= most_bodies_with_work} {
  for (const Part& part : world.graphs) {
    Graph graph{attach(system, part.has(graph_key::x) ? part.get(graph_key::x) : "t"), {}};
    for (const std::string& formula : plotted_formulas(world, part)) graph.y.push_back(attach(system, formula));
    graphs_.push_back(std::move(graph));
  }
  report_.push_back(attach(system, "t"));
  for (const std::string& formula : default_report(world, system)) {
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
  for (const Graph& graph : graphs_) {
    frame.graphs.push_back({simulation.value(graph.x), {}});
    for (const Quantity& y : graph.y) frame.graphs.back().y.push_back(simulation.value(y));
  }
  return frame;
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
