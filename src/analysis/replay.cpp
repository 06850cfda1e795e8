#include "analysis/replay.h"

#include "compile/compile.h"

namespace fb {
namespace {

std::vector<Quantity> compiled_formulas(const System& system, const std::vector<std::string>& formulas) {
  std::vector<Quantity> quantities;
  quantities.reserve(formulas.size());
  for (const std::string& formula : formulas) quantities.emplace_back(system, formula);
  return quantities;
}

Tallies with_those_of(Tallies tallies, const std::vector<Quantity>& quantities) {
  for (const Quantity& quantity : quantities) tallies |= quantity.tallies();
  return tallies;
}

}  // namespace

Replay::Replay(const PlayedRun& run, const Tallies& tallies, const Monitor& monitor,
               const std::vector<std::string>& formulas)
    : monitor_(monitor),
      system_(compile(run.world)),
      quantities_(compiled_formulas(*system_, formulas)),
      run_(system_, with_those_of(tallies, quantities_), run.inputs) {}

const Simulation& Replay::reach(double time) {
  while (run_.time() < time) {
    monitor_.check();
    const Progress progress = run_.advance(time, 8);
    const std::optional<Failure>& failure = run_.simulation().failure();
    if (progress == Progress::Reached) break;
    if (failure && run_.time() < time) throw InputError(failure->message);
  }
  return run_.simulation();
}

}  // namespace fb
