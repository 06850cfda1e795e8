#include "numerics/roots.h"

#include <algorithm>
#include <array>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <limits>

namespace fb {
namespace {

using Samples = std::array<double, 5>;
constexpr double far_above = 1e150;

double sample_of(const Signal& signal, double time) {
  const double value = signal(time);
  return std::isnan(value) ? far_above : std::clamp(value, -far_above, far_above);
}

// The least value of the parabola through three equally spaced samples, between the outer two.
double parabola_minimum(double a, double b, double c) {
  const double bend = a - 2 * b + c;
  const double slope = (c - a) / 2;
  return bend > 0 && std::abs(slope) < bend ? b - slope * slope / (2 * bend) : std::min(a, c);
}

class Scan {
 public:
  Scan(const Signal& signal, double level) : signal_(signal), level_(level) {}

  std::optional<double> search(double from, double to, const Samples& s) {
    const double quarter = (to - from) / 4;
    const auto time = [&](std::ptrdiff_t i) { return i == 4 ? to : from + static_cast<double>(i) * quarter; };
    const auto below = std::ranges::find_if(s, [&](double value) { return value < level_; }) - s.begin();
    // Third differences bound how far the signal strays from the parabolas, also at a kink.
    const double stray =
        1.5 * std::max(std::abs(s[3] - 3 * s[2] + 3 * s[1] - s[0]), std::abs(s[4] - 3 * s[3] + 3 * s[2] - s[1]));
    const bool exhausted = refinements_left_ == 0 || quarter <= 8 * std::numeric_limits<double>::epsilon() * to;
    if (below == 5) {
      if (exhausted ||
          std::min(parabola_minimum(s[0], s[1], s[2]), parabola_minimum(s[2], s[3], s[4])) - stray >= level_)
        return std::nullopt;
    } else if (exhausted || falls_steadily(s, stray)) {
      return locate_crossing(signal_, time(below - 1), time(below), level_);
    }
    --refinements_left_;
    for (const std::size_t half : {0U, 2U}) {
      const double start = time(static_cast<std::ptrdiff_t>(half));
      const Samples finer{s[half], sample_of(signal_, start + quarter / 2), s[half + 1],
                          sample_of(signal_, start + 3 * quarter / 2), s[half + 2]};
      if (const auto found = search(start, time(static_cast<std::ptrdiff_t>(half) + 2), finer)) return found;
    }
    return std::nullopt;
  }

 private:
  // Then it crosses once only.
  static bool falls_steadily(const Samples& s, double stray) {
    for (std::size_t i = 0; i < 4; ++i) {
      if (s[i] - s[i + 1] <= stray) return false;
    }
    return s[0] - 2 * s[1] + s[2] > -3 * (s[0] - s[1]);
  }

  const Signal& signal_;
  double level_;
  int refinements_left_ = 200;
};

}  // namespace

double locate_crossing(const Signal& signal, double above, double below, double level) {
  // Never exactly zero, so that the bracket's far end is strictly past the root.
  const auto excess = [&](double time) {
    const double value = sample_of(signal, time) - level;
    return value == 0 ? std::numeric_limits<double>::min() : value;
  };
  const double at_above = excess(above);
  const double at_below = excess(below);
  if (at_above < 0 || at_below > 0 || above >= below) return at_above < 0 ? above : below;
  const double finest = 1e-17 * (below - above);
  const auto is_tight = [finest](double a, double b) {
    return b - a <= 2 * std::numeric_limits<double>::epsilon() * b + finest;
  };
  std::uintmax_t iterations = 150;
  return boost::math::tools::toms748_solve(excess, above, below, at_above, at_below, is_tight, iterations).second;
}

std::optional<double> first_below(const Signal& signal, double from, double to, double level) {
  Samples samples{sample_of(signal, from)};
  if (samples[0] < level) return from;
  if (to <= from) return std::nullopt;
  for (std::size_t i = 1; i < 4; ++i) samples[i] = sample_of(signal, from + static_cast<double>(i) * ((to - from) / 4));
  samples[4] = sample_of(signal, to);
  return Scan(signal, level).search(from, to, samples);
}

std::optional<double> first_violation(const Signal& signal, double from, double to, double noise) {
  const std::optional<double> found = first_below(signal, from, to, std::min(0.0, sample_of(signal, from)) - noise);
  if (!found || noise == 0) return found;
  for (const double back : {1e-9, 1e-6, 1e-3, 0.1, 0.5, 0.9, 1.0}) {
    const double earlier = back == 1 ? from : *found - back * (*found - from);
    // A start that is positive by rounding alone is no sign of having been clear.
    if (sample_of(signal, earlier) > (back > 0.2 ? noise / 4 : 0)) return locate_crossing(signal, earlier, *found, 0);
  }
  return found;
}

}  // namespace fb
