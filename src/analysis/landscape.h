#pragma once

#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/adjustable.h"
#include "analysis/experiment.h"

namespace fb {

/// The run at one value of the varied number.
struct Probe {
  double at = 0;
  RunResult run;

  /// The first measure; no_value if the run gave none, or none that is finite.
  [[nodiscard]] double height() const;
  [[nodiscard]] bool is_defined() const;
};

/// A measure at the end of a run, as a function of one number, with every run made so far. It may have gaps, jumps,
/// poles and flat stretches. References to its probes stay valid.
class Landscape {
 public:
  using Test = std::function<bool(const Probe&)>;
  using Height = std::function<double(const Probe&)>;
  using Neighbours = std::pair<const Probe*, const Probe*>;

  /// Scans the whole range. Throws InputError and AnalysisCancelled, as may every other function.
  Landscape(const World& world, const VariedRange& range, std::vector<Measure> measures, const RunPlan& plan,
            Monitor& monitor);

  /// In rising order.
  [[nodiscard]] std::vector<const Probe*> probes() const;

  /// Adds probes wherever the curve bends sharply, compared with its distance from `level`.
  void resolve(double level);

  /// Narrows each change of `test` between neighbouring probes down to rounding, from the lowest up.
  std::vector<Neighbours> changes(const Test& test);

  /// Narrows a change of sign between two probes. Nothing if it meets a gap.
  std::optional<Neighbours> narrow_root(const Probe& low, const Probe& high);

  /// The least `height` between `low` and `high`, given that `inside` is below both.
  const Probe& lowest_between(const Probe& low, const Probe& inside, const Probe& high, const Height& height);

  /// Whether two values differ by no more than the searches can tell.
  [[nodiscard]] bool is_same_place(double a, double b) const;

  /// Whether a search stopped short because the landscape is too rough.
  [[nodiscard]] bool is_exhausted() const;

 private:
  void probe_all(std::vector<double> places, double progress_goal);
  const Probe& probe(double at);
  [[nodiscard]] bool is_narrow(double a, double b) const;

  const World& world_;
  VariedRange range_;
  Monitor& monitor_;
  Batch batch_;
  std::map<double, Probe> probes_;
};

}  // namespace fb
