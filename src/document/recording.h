#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/events.h"
#include "engine/core/snapshot.h"

// What a background run hands to the UI: plain values.
namespace fb {

/// One formula sampled over a run.
struct Series {
  std::string formula;
  std::string unit;
  std::vector<PartRef> parts;  ///< those that the formula mentions, in its order
  std::vector<double> values;  ///< one for each of Recording::times; not finite where the formula has no value
};

/// For the constraint tracker, x is t and y holds the error of each rod and cable.
struct GraphSeries {
  Series x;
  std::vector<Series> y;
};

struct GraphValues {
  double x = 0;
  std::vector<double> y;
};

struct Energies {
  double kinetic = 0;
  double potential = 0;
  double rotational = 0;  ///< the part of `kinetic` that is spin
  double thermal = 0;     ///< 0 in a crowd, which does not tally it

  [[nodiscard]] double total() const { return kinetic + potential + thermal; }
};

/// One exact instant of a run.
struct Frame {
  Snapshot snapshot;                ///< with the work of each force
  std::vector<GraphValues> graphs;  ///< as Recording::graphs, or empty until they are computed
  std::size_t run = 0;              ///< as Recording::run
  Energies energies;
};

struct AnswerLine {
  std::string formula;
  double value = 0;
  std::string unit;
  std::string why_undefined;
  std::optional<double> after;  ///< once an impact or an action at the halt is over, if that changes it
};

/// Where a run halts or fails.
struct Stop {
  Frame frame;
  std::optional<std::size_t> halt;  ///< its index in the world
  std::optional<Failure> failure;
  std::vector<AnswerLine> answer;  ///< t first, then the world's report

  [[nodiscard]] double time() const { return frame.snapshot.time; }
  [[nodiscard]] std::vector<PartRef> culprits() const { return failure ? failure->culprits : std::vector<PartRef>{}; }
};

/// A run as far as it is computed, which is usually beyond the time shown. A long run is thinned to a bounded size.
struct Recording {
  /// Rising. An event has a sample just before it and one just after, so jumps are sharp.
  std::vector<double> times;
  std::vector<std::vector<Vec2>> trails;  ///< by body, then by time; empty for most bodies of a large crowd
  std::vector<GraphSeries> graphs;        ///< one for each graph of the world
  std::vector<Event> events;              ///< in order, halts included
  std::vector<Stop> stops;                ///< in order
  std::vector<Energies> energies;         ///< by time
  std::vector<std::string> warnings;

  /// Tells runs apart. Recordings of one run agree on all that lies before the playhead.
  std::size_t run = 0;
  /// After this there were too many events to keep, but for halts.
  double events_until = infinity;

  /// Simulated time for each second of playback that suits this world.
  double natural_rate = 1;
  /// The time up to which the run is being computed, unless a stop comes first.
  double horizon = 0;
  /// Whether it has got there or to a stop.
  bool complete = false;

  /// By time, over the bodies that move freely. They set the scale of arrows.
  std::vector<double> largest_forces;
  std::vector<double> largest_speeds;

  /// Zero if nothing is recorded.
  [[nodiscard]] double largest_force() const;
  /// The largest size of any graphed quantity with this unit, beside which rounding error can be told from a result.
  [[nodiscard]] double graphed_scale(const std::string& unit) const;
  /// How many samples lie at or before `time`.
  [[nodiscard]] std::size_t count_until(double time) const;
};

}  // namespace fb
