#include "analysis/landscape.h"

#include <algorithm>
#include <array>
#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/roots.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <numbers>
#include <numeric>
#include "numerics/tolerances.h"

namespace fb {
namespace {

constexpr int scan_intervals = 64;
constexpr std::size_t most_scan_probes = 1000;
constexpr std::size_t most_probes = 4000;
constexpr std::uintmax_t most_iterations = 120;

struct GapMet {};

std::vector<double> scan_places(double low, double high) {
  std::vector<double> places{low, high};
  // Unevenly, so that no period of the curve can hide between the probes.
  for (int index = 1; index < scan_intervals; ++index) {
    const double shift = std::fmod(index * index * std::numbers::phi, 1.0) - 0.5;
    places.push_back(std::lerp(low, high, (index + 0.5 * shift) / scan_intervals));
  }
  // A range that spans decades, or reaches zero, has detail at every scale.
  const double spacing = (high - low) / scan_intervals;
  const double smallest = low > 0 ? low : high < 0 ? -high : tolerance::finest_scan * spacing;
  const double ratio = std::max(low > 0 || high < 0 ? 1.3 : 3.0, std::pow(4 * spacing / smallest, 1.0 / 100));
  for (double size = smallest * ratio; size < 4 * spacing; size *= ratio) {
    for (const double place : {-size, size}) {
      if (low < place && place < high) places.push_back(place);
    }
  }
  return places;
}

bool bends(const Probe& before, const Probe& middle, const Probe& after, double level) {
  const double chord = std::lerp(before.height(), after.height(), (middle.at - before.at) / (after.at - before.at));
  const double distance = std::max(
      {std::abs(before.height() - level), std::abs(middle.height() - level), std::abs(after.height() - level)});
  return std::abs(middle.height() - chord) > 0.1 * distance + tolerance::straight_scan * std::abs(level);
}

}  // namespace

double Probe::height() const { return is_defined() ? run.values.front() : no_value; }
bool Probe::is_defined() const { return std::isfinite(run.values.front()); }

Landscape::Landscape(const World& world, const VariedRange& range, std::vector<Measure> measures, const RunPlan& plan,
                     Monitor& monitor)
    : world_(world), range_(range), monitor_(monitor), batch_(world, std::move(measures), plan, 1.0 / 200, monitor) {
  check_ranges({range});
  probe_all(scan_places(range.low, range.high), 0.4);
}

void Landscape::probe_all(std::vector<double> places, double progress_goal) {
  std::ranges::sort(places);
  places.erase(std::unique(places.begin(), places.end()), places.end());
  const auto variant = [&](std::size_t index) { return adjusted(world_, {range_}, {places[index]}); };
  std::vector<RunResult> results = batch_.run(places.size(), variant, progress_goal);
  for (std::size_t index = 0; index < places.size(); ++index) {
    probes_.emplace(places[index], Probe{places[index], std::move(results[index])});
  }
}

const Probe& Landscape::probe(double at) {
  // How many runs remain is not known, so each takes the progress a little of the way that is left.
  if (!probes_.contains(at)) probe_all({at}, std::lerp(monitor_.progress(), 1.0, 0.01));
  return probes_.at(at);
}

std::vector<const Probe*> Landscape::probes() const {
  std::vector<const Probe*> all;
  all.reserve(probes_.size());
  for (const auto& entry : probes_) all.push_back(&entry.second);
  return all;
}

void Landscape::resolve(double level) {
  for (int round = 0; round < 5; ++round) {
    const std::vector<const Probe*> all = probes();
    std::vector<double> places;
    for (std::size_t index = 1; index + 1 < all.size(); ++index) {
      if (!bends(*all[index - 1], *all[index], *all[index + 1], level)) continue;
      places.push_back(std::midpoint(all[index - 1]->at, all[index]->at));
      places.push_back(std::midpoint(all[index]->at, all[index + 1]->at));
    }
    if (places.empty() || all.size() + places.size() / 2 > most_scan_probes) return;
    probe_all(places, std::lerp(monitor_.progress(), 0.7, 0.4));
  }
}

bool Landscape::is_narrow(double a, double b) const {
  return std::abs(a - b) <= std::max(tolerance::narrow_bracket * std::abs(a),
                                     tolerance::narrow_bracket_at_zero * (range_.high - range_.low));
}

bool Landscape::is_same_place(double a, double b) const {
  const double width = range_.high - range_.low;
  return std::abs(a - b) <=
         std::max(tolerance::same_solution * std::min(std::abs(a), width), tolerance::same_solution_at_zero * width);
}

bool Landscape::is_exhausted() const { return probes_.size() >= most_probes; }

std::vector<Landscape::Neighbours> Landscape::changes(const Test& test) {
  const std::vector<const Probe*> all = probes();
  std::vector<Neighbours> found;
  for (std::size_t index = 1; index < all.size() && !is_exhausted(); ++index) {
    if (test(*all[index - 1]) == test(*all[index])) continue;
    std::uintmax_t iterations = most_iterations;
    const auto [low, high] =
        boost::math::tools::bisect([&](double at) { return test(probe(at)) ? 1.0 : -1.0; }, all[index - 1]->at,
                                   all[index]->at, [&](double a, double b) { return is_narrow(a, b); }, iterations);
    found.emplace_back(&probe(low), &probe(high));
  }
  return found;
}

std::optional<Landscape::Neighbours> Landscape::narrow_root(const Probe& low, const Probe& high) {
  const auto height = [&](double at) { return probe(at).is_defined() ? probe(at).height() : throw GapMet(); };
  try {
    std::uintmax_t iterations = most_iterations;
    const auto [below, above] = boost::math::tools::toms748_solve(
        height, low.at, high.at, low.height(), high.height(), [&](double a, double b) { return is_narrow(a, b); },
        iterations);
    return Neighbours(&probe(below), &probe(above));
  } catch (const GapMet&) {
    return std::nullopt;
  }
}

const Probe& Landscape::lowest_between(const Probe& low, const Probe& inside, const Probe& high, const Height& height) {
  const double rim = std::max(height(low), height(high));
  const double depth = rim - height(inside);
  const double width = high.at - low.at;
  const Probe* best = &inside;
  const auto height_at = [&](double at) {
    const Probe& there = probe(std::clamp(at, low.at, high.at));
    if (!there.is_defined()) return rim + depth;
    if (height(there) < height(*best)) best = &there;
    return height(there);
  };
  // Brent's tolerance is absolute near zero, so it works in shares of the bracket. A second, narrow pass pins a corner.
  for (const double reach : {width, tolerance::corner_bracket * width}) {
    const double centre = best->at;
    std::uintmax_t iterations = most_iterations;
    boost::math::tools::brent_find_minima([&](double share) { return height_at(centre + share * reach); },
                                          std::max(-1.0, (low.at - centre) / reach),
                                          std::min(1.0, (high.at - centre) / reach), 24, iterations);
  }

  // A smooth minimum is flat to rounding over the last six digits. Its slope, over five wider points, is not.
  const Probe& flat = *best;
  const double step = std::min({width / 32, (flat.at - low.at) / 2, (high.at - flat.at) / 2});
  std::array<double, 5> around{};
  for (std::size_t index = 0; index < around.size(); ++index)
    around.at(index) = height_at(flat.at + (index - 2.0) * step);
  const double slope = (around[0] - 8 * around[1] + 8 * around[3] - around[4]) / 12;
  const double curvature = around[1] - 2 * around[2] + around[3];
  if (!(std::abs(slope) < tolerance::polishing_reach * curvature)) return *best;
  const Probe& polished = probe(flat.at - step * slope / curvature);
  const double noise = tolerance::polished_height * std::abs(height(flat)) + tolerance::polished_depth * depth;
  return polished.is_defined() && height(polished) <= height(*best) + noise ? polished : *best;
}

}  // namespace fb
