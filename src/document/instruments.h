#pragma once

#include <vector>

#include "document/recording.h"
#include "engine/run/simulation.h"

namespace fb {

/// What the answer card gives: the world's report. One with a rope over a pulley and no report of its own is asked for
/// the acceleration and the tension, and one that stops at rest for the distance.
Texts answer_formulas(const World& world, const System& system);

/// The quantities that a world's graphs and answer card read from a simulation.
class Instruments {
 public:
  Instruments(const World& world, const System& system);

  [[nodiscard]] Tallies tallies() const { return tallies_; }
  /// Labelled series with no values yet.
  [[nodiscard]] std::vector<GraphSeries> blank_graphs() const;
  [[nodiscard]] Frame frame(const Simulation& simulation, WorkDone work_done = WorkDone::Found) const;
  /// For a simulation that has halted or failed.
  [[nodiscard]] Stop stop(const Simulation& simulation) const;
  /// Adds the values that have jumped, from a simulation that has gone just past the stop.
  void add_jumps(const Simulation& just_after, Stop& stop) const;

 private:
  struct Graph {
    Quantity x;
    std::vector<Quantity> y;
  };

  Quantity attach(const System& system, const std::string& formula);

  Tallies tallies_;
  std::vector<Graph> graphs_;
  std::vector<Quantity> report_;
  std::optional<Quantity> thermal_;
};

}  // namespace fb
