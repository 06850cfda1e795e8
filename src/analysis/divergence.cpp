#include "analysis/divergence.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "analysis/experiment.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

struct Separation {
  double time = 0;
  double distance = 0;  ///< of the body that is furthest from its twin
};

struct Parting {
  std::vector<Separation> separations;
  double reach = 0;  ///< the furthest that a body goes from its start
};

// The times rise in proportion, since the runs may part in any small share of the whole.
Parting follow_both(const World& one, const World& other, double end_time, const Monitor& monitor) {
  constexpr int doublings = 16;
  constexpr int samples_in_a_doubling = 256;
  Experiment first(one, {}, monitor);
  Experiment second(other, {}, monitor);
  const double start = first.simulation().time();
  const std::vector<Vec2> origin(first.simulation().phase().begin(), first.simulation().phase().end());
  Parting parting;
  for (int sample = -doublings * samples_in_a_doubling; sample <= 0; ++sample) {
    const double time = std::lerp(start, end_time, std::exp2(sample / double{samples_in_a_doubling}));
    if (!first.reach(time) || !second.reach(time)) break;
    const std::span<const Vec2> here = first.simulation().phase();
    const std::span<const Vec2> there = second.simulation().phase();
    double distance = 0;
    for (std::size_t position = 0; position < origin.size(); position += 2) {
      parting.reach = std::max(parting.reach, norm(here[position] - origin[position]));
      distance = std::max(distance, norm(here[position] - there[position]));
    }
    parting.separations.push_back({time, distance});
  }
  return parting;
}

// Medians pass over the brief peaks where a body is fast. 0 if there is no sample.
double median_between(const std::vector<Separation>& separations, double from, double to) {
  std::vector<double> distances;
  for (const auto& [time, distance] : separations) {
    if (from <= time && time <= to) distances.push_back(distance);
  }
  std::ranges::sort(distances);
  return distances.empty() ? 0 : distances[distances.size() / 2];
}

}  // namespace

// The time from where the runs start to part until they are far apart is cut into equal stretches. Chaos gains alike in
// all. A power of the time gains mostly in the first two, and a close pass in one, so the two best are left out too.
bool part_exponentially(const World& one, const World& other, double end_time, const Monitor& monitor) {
  constexpr int stretches = 8;
  constexpr int left_out = 2;
  const Parting parting = follow_both(one, other, end_time, monitor);
  const std::vector<Separation>& all = parting.separations;
  if (all.empty() || parting.reach == 0) return false;
  const auto time_beyond = [&](double distance) {
    return std::find_if(all.begin(), all.end() - 1, [&](const Separation& at) { return at.distance > distance; })->time;
  };
  double level = tolerance::parting_runs * std::max(all.front().distance, tolerance::input_nudge * parting.reach);
  const double from = time_beyond(level);
  const double length = (time_beyond(tolerance::parted_runs * parting.reach) - from) / stretches;
  std::vector<double> gains;
  for (int stretch = 0; stretch < stretches; ++stretch) {
    const double next = std::max(level, median_between(all, from + stretch * length, from + (stretch + 1) * length));
    if (stretch >= left_out) gains.push_back(next / level);
    level = next;
  }
  std::ranges::sort(gains);
  return std::accumulate(gains.begin(), gains.end() - left_out, 1.0, std::multiplies()) > tolerance::chaotic_gain;
}

}  // namespace fb
