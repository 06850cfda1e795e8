#include "analysis/goal_search.h"

#include <algorithm>
#include <cmath>
#include <set>
#include "numerics/tolerances.h"

namespace fb {
namespace {

using Probes = std::vector<const Probe*>;

double distance_from_zero(const Probe& probe) { return std::abs(probe.height()); }

// A size that most of the probes stay below, whatever a pole does.
double typical_size(const Probes& probes, const Landscape::Height& height) {
  std::vector<double> sizes;
  for (const Probe* probe : probes) {
    if (probe->is_defined()) sizes.push_back(std::abs(height(*probe)));
  }
  std::ranges::sort(sizes);
  if (sizes.empty()) return 0;
  const double usual = sizes[sizes.size() * 3 / 4];
  return usual > tolerance::telling_size * sizes.back() ? usual : sizes.back();
}

// The stretches over which `test` holds, with their ends narrowed down.
std::vector<Landscape::Neighbours> stretches_of(Landscape& landscape, const Landscape::Test& test) {
  const Probes all = landscape.probes();
  std::vector<Landscape::Neighbours> stretches;
  const Probe* start = all.front();
  for (const auto& [below, above] : landscape.changes(test)) {
    if (test(*below)) stretches.emplace_back(start, below);
    start = above;
  }
  if (test(*all.back()) && !landscape.is_exhausted()) stretches.emplace_back(start, all.back());
  return stretches;
}

// A stretch is answered by its ends inside the range, where something changes; if it fills the range, by its start.
void add_stretches(Landscape& landscape, const Landscape::Test& test, Findings& findings) {
  const Probes all = landscape.probes();
  for (const auto& [from, to] : stretches_of(landscape, test)) {
    if (from != all.front() || to == all.back()) findings.solutions.push_back(from);
    if (to != all.back()) findings.solutions.push_back(to);
    if (!landscape.is_same_place(from->at, to->at)) findings.stretches.emplace_back(from, to);
  }
}

bool has_flat_stretch(const Probes& probes, const Landscape::Test& test) {
  const auto passes = [&](const Probe* probe, bool /*wanted*/) { return test(*probe); };
  return std::search_n(probes.begin(), probes.end(), 3, true, passes) != probes.end();
}

struct Dip {
  const Probe* low;
  const Probe* inside;
  const Probe* high;
};

// Probes that lie below their neighbours, deepest first. One at the end of the range or of a gap is its own neighbour.
std::vector<Dip> dips_of(const Probes& probes, const Landscape::Height& height, std::size_t most) {
  std::vector<Dip> dips;
  for (std::size_t index = 0; index < probes.size(); ++index) {
    const Probe* inside = probes[index];
    const Probe* low = index > 0 && probes[index - 1]->is_defined() ? probes[index - 1] : inside;
    const Probe* high = index + 1 < probes.size() && probes[index + 1]->is_defined() ? probes[index + 1] : inside;
    const double rise = std::max(height(*low), height(*high)) - height(*inside);
    if (height(*inside) <= std::min(height(*low), height(*high)) &&
        rise > tolerance::true_dip * std::abs(height(*inside))) {
      dips.push_back({low, inside, high});
    }
  }
  std::ranges::stable_sort(dips, {}, [&](const Dip& dip) { return height(*dip.inside); });
  dips.resize(std::min(dips.size(), most));
  return dips;
}

// Follows each approach to zero, which may cross it twice or touch it. Returns those that touch.
Probes explore_approaches(Landscape& landscape, const Probes& scan, const Landscape::Test& is_zero) {
  Probes touches;
  bool is_nearest = true;
  for (const Dip& dip : dips_of(
           scan, [&](const Probe& p) { return is_zero(p) ? 0 : distance_from_zero(p); }, 40)) {
    const double side = dip.low->height() + dip.high->height() > 0 ? 1 : -1;
    const auto height = [side](const Probe& probe) { return side * probe.height(); };
    const double rim = std::max(height(*dip.low), height(*dip.high));
    const bool crosses = std::min({height(*dip.low), height(*dip.inside), height(*dip.high)}) <= 0;
    // One that stays far from zero matters only if it is the nearest miss.
    const bool matters = std::exchange(is_nearest, false) || height(*dip.inside) < 0.9 * rim;
    if (crosses || !matters || is_zero(*dip.inside) || landscape.is_exhausted()) continue;
    const Probe& lowest = landscape.lowest_between(*dip.low, *dip.inside, *dip.high, height);
    if (is_zero(lowest) || distance_from_zero(lowest) <= tolerance::touching_goal * rim) touches.push_back(&lowest);
  }
  return touches;
}

// A root at the very edge of a gap, as when a ball only just reaches a height, is approached like a square root.
void add_edge_roots(Landscape& landscape, const Probes& scan, Findings& findings) {
  for (const auto& [below, above] : landscape.changes(&Probe::is_defined)) {
    const Probe* edge = below->is_defined() ? below : above;
    const auto next = std::ranges::upper_bound(scan, edge->at, {}, &Probe::at) - scan.begin();
    const Probe* inward =
        scan[std::clamp<std::ptrdiff_t>(edge == below ? next - 2 : next + 1, 0, std::ssize(scan) - 1)];
    if (distance_from_zero(*edge) <= tolerance::goal_at_an_edge * distance_from_zero(*inward))
      findings.solutions.push_back(edge);
  }
}

// Across a root the height shrinks with the bracket; across a jump or a pole it does not.
void add_crossings(Landscape& landscape, const Landscape::Test& is_zero, Findings& findings) {
  std::set<const Probe*> tried;
  const auto is_solved = [&](const Probe& low, const Probe& high) {
    return is_zero(low) && is_zero(high);  // noise about a solution that is already known
  };
  for (int round = 0; round < 3; ++round) {
    const Probes all = landscape.probes();
    bool met_gap = false;
    for (std::size_t index = 1; index < all.size() && !landscape.is_exhausted(); ++index) {
      const Probe& low = *all[index - 1];
      const Probe& high = *all[index];
      const bool crosses = (low.height() < 0 && high.height() > 0) || (low.height() > 0 && high.height() < 0);
      if (!crosses || is_solved(low, high) || tried.contains(&low)) continue;
      const std::optional<Landscape::Neighbours> ends = landscape.narrow_root(low, high);
      met_gap = met_gap || !ends;
      if (!ends) continue;
      tried.insert(ends->first);
      const Probe* best =
          distance_from_zero(*ends->second) < distance_from_zero(*ends->first) ? ends->second : ends->first;
      const double span = std::max(distance_from_zero(low), distance_from_zero(high));
      (is_zero(*best) || distance_from_zero(*best) <= tolerance::goal_not_jumped * span ? findings.solutions
                                                                                        : findings.jumps)
          .push_back(best);
    }
    if (!met_gap) return;
    landscape.changes(&Probe::is_defined);
  }
}

}  // namespace

Findings find_zeros(Landscape& landscape) {
  const double usual = typical_size(landscape.probes(), distance_from_zero);
  const auto is_within = [usual](const Probe& probe, double share) {
    const double side = std::min(std::abs(probe.run.values[1]), std::abs(probe.run.values[2]));
    return distance_from_zero(probe) <= share * (side > 0 ? side : 0.01 * usual);
  };
  const Landscape::Test is_zero = [&](const Probe& probe) { return is_within(probe, tolerance::met_goal); };
  const Landscape::Test is_exact = [&](const Probe& probe) { return probe.height() == 0; };
  const bool flat = has_flat_stretch(landscape.probes(), is_zero);
  const bool exactly_flat = std::ranges::count_if(landscape.probes(), [&](const Probe* probe) {
                              return is_zero(*probe) && !is_exact(*probe);
                            }) == 0;
  landscape.resolve(0);
  const Probes scan = landscape.probes();

  Findings findings;
  if (flat) {
    add_stretches(landscape, exactly_flat ? is_exact : is_zero, findings);
  } else {
    std::ranges::copy_if(scan, std::back_inserter(findings.solutions), [&](const Probe* p) { return is_zero(*p); });
  }
  add_edge_roots(landscape, scan, findings);
  const Probes touches = explore_approaches(landscape, scan, is_zero);
  add_crossings(landscape, is_zero, findings);
  // Rounding may take a touch just across zero, and back.
  for (const Probe* touch : touches) {
    const auto next = std::ranges::upper_bound(scan, touch->at, {}, &Probe::at);
    const double spacing = next == scan.end() || next == scan.begin() ? 0 : (*next)->at - (*std::prev(next))->at;
    std::erase_if(findings.solutions, [&](const Probe* p) { return std::abs(p->at - touch->at) < 0.05 * spacing; });
    findings.solutions.push_back(touch);
  }
  for (const Landscape::Neighbours& stretch : findings.stretches) {
    std::erase_if(findings.solutions,
                  [&](const Probe* p) { return stretch.first->at < p->at && p->at < stretch.second->at; });
  }
  return findings;
}

Findings find_least(Landscape& landscape) {
  const auto least_probe = [&] {
    return std::ranges::min(landscape.probes(), {},
                            [](const Probe* probe) { return probe->is_defined() ? probe->height() : infinity; });
  };
  Findings findings;
  if (!least_probe()->is_defined()) return findings;
  const double first = least_probe()->height();
  const double spread = typical_size(landscape.probes(), [&](const Probe& probe) { return probe.height() - first; });
  const Landscape::Test ties_first = [&](const Probe& probe) {
    return probe.height() - first <= tolerance::flat_top * std::max(spread, std::abs(first));
  };
  const bool flat = has_flat_stretch(landscape.probes(), ties_first);
  landscape.resolve(first - 0.1 * spread);

  const std::vector<Dip> dips = dips_of(landscape.probes(), &Probe::height, 12);
  Probes candidates;
  for (const auto& [below, above] : landscape.changes(&Probe::is_defined)) {
    candidates.push_back(below->is_defined() ? below : above);
  }
  // Edges may have come nearer, so the lowest probe of all gets its bracket anew.
  std::vector<Dip> brackets = dips_of(landscape.probes(), &Probe::height, 1);
  std::erase_if(brackets, [&](const Dip& dip) { return std::ranges::count(dips, dip.inside, &Dip::inside) > 0; });
  brackets.insert(brackets.begin(), dips.begin(), dips.end());
  for (const Dip& dip : brackets) {
    candidates.push_back(&landscape.lowest_between(*dip.low, *dip.inside, *dip.high, &Probe::height));
  }
  const double least = least_probe()->height();
  const double tie = tolerance::tied_optimum * std::max(spread, std::abs(least));
  if (flat && first - least <= tie) {
    add_stretches(landscape, ties_first, findings);
    return findings;
  }
  std::ranges::copy_if(candidates, std::back_inserter(findings.solutions),
                       [&](const Probe* probe) { return probe->height() - least <= tie; });
  if (findings.solutions.empty()) findings.solutions.push_back(least_probe());
  return findings;
}

Findings find_limits(Landscape& landscape) {
  landscape.resolve(0);
  const Probes scan = landscape.probes();
  landscape.changes(&Probe::is_defined);
  explore_approaches(landscape, scan, [](const Probe&) { return false; });
  Findings findings;
  add_stretches(
      landscape, [](const Probe& probe) { return probe.is_defined() && probe.run.values[1] != 0; }, findings);
  return findings;
}

Findings find_new_endings(Landscape& landscape) {
  using Way = std::pair<Ending, std::optional<std::size_t>>;
  const auto way_of = [](const Probe& probe) { return Way(probe.run.ending, probe.run.halt); };
  std::set<Way> ways;
  for (const Probe* probe : landscape.probes()) {
    if (probe->run.has_values()) ways.insert(way_of(*probe));
  }
  Findings findings;
  const Probes ends{landscape.probes().front(), landscape.probes().back()};
  for (const Way& way : ways) {
    for (const auto& [below, above] : landscape.changes([&](const Probe& probe) { return way_of(probe) == way; })) {
      // A range that starts at a mass of 0, say, has no threshold there.
      if (landscape.is_same_place(above->at, ends[0]->at) || landscape.is_same_place(below->at, ends[1]->at)) continue;
      findings.solutions.push_back(above->run.has_values() ? above : below);
    }
  }
  return findings;
}

}  // namespace fb
