#include "numerics/roots.h"

#include <algorithm>
#include <array>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <limits>

#include "numerics/tolerances.h"

namespace fb {
namespace {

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
  Scan(const Signal& signal, double level, double slack) : signal_(signal), level_(level), slack_(slack) {}

  std::optional<double> search(double from, double to, const Samples& s) {
    const double quarter = (to - from) / 4;
    const auto time = [&](std::ptrdiff_t i) { return i == 4 ? to : from + static_cast<double>(i) * quarter; };
    const auto below = std::ranges::find_if(s, [&](double value) { return value < level_; }) - s.begin();
    const bool exhausted = refinements_left_ == 0 || quarter <= 8 * std::numeric_limits<double>::epsilon() * to;
    if (below == 5) {
      if (exhausted || stays_above(s, level_)) return std::nullopt;
    } else if (exhausted || falls_steadily(s, stray_of(s))) {
      return locate_crossing(signal_, time(below - 1), time(below), level_, slack_);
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
  double slack_;
  int refinements_left_ = cap::sample_refinements;
};

}  // namespace

double sample_time(double from, double to, std::size_t index) {
  return index == 4 ? to : from + static_cast<double>(index) * ((to - from) / 4);
}

// Third differences bound it, also at a kink.
double stray_of(const Samples& samples) {
  const auto& [a, b, c, d, e] = samples;
  return 1.5 * std::max(std::abs(d - 3 * c + 3 * b - a), std::abs(e - 3 * d + 3 * c - b));
}

double least_of(const Samples& samples) {
  const auto& [a, b, c, d, e] = samples;
  return std::min({a, c, e, parabola_minimum(a, b, c), parabola_minimum(c, d, e), b, d}) - stray_of(samples);
}

bool stays_above(const Samples& samples, double level) { return least_of(samples) >= level; }

double last_at_least_zero(const Signal& function, double at_zero, double at_one, double precision) {
  const auto is_tight = [precision](double a, double b) { return b - a <= precision; };
  std::uintmax_t iterations = cap::root_iterations;
  return boost::math::tools::toms748_solve(function, 0.0, 1.0, at_zero, at_one, is_tight, iterations).first;
}

double locate_crossing(const Signal& signal, double above, double below, double level, double slack) {
  // The search stops at an exact zero, so that is given only past the root.
  const auto excess = [&](double time) {
    const double value = sample_of(signal, time) - level;
    if (value >= 0) return std::max(value + slack / 2, std::numeric_limits<double>::min());
    return value >= -slack ? 0 : value + slack / 2;
  };
  const double at_above = excess(above);
  const double at_below = excess(below);
  if (at_above <= 0 || at_below >= 0 || above >= below) return at_above <= 0 ? above : below;
  const double finest = tolerance::finest_root * (below - above);
  const auto is_tight = [finest](double a, double b) {
    return b - a <= 2 * std::numeric_limits<double>::epsilon() * b + finest;
  };
  std::uintmax_t iterations = cap::root_iterations;
  return boost::math::tools::toms748_solve(excess, above, below, at_above, at_below, is_tight, iterations).second;
}

std::optional<double> first_below(const Signal& signal, double from, double to, double level, double slack) {
  Samples samples{sample_of(signal, from)};
  if (samples[0] < level) return from;
  if (to <= from) return std::nullopt;
  for (std::size_t i = 1; i < samples.size(); ++i) samples[i] = sample_of(signal, sample_time(from, to, i));
  return Scan(signal, level, slack).search(from, to, samples);
}

std::optional<double> first_violation(const Signal& signal, double from, double to, double noise, double slack) {
  const std::optional<double> found =
      first_below(signal, from, to, std::min(0.0, sample_of(signal, from)) - noise, noise);
  if (!found || noise == 0) return found;
  for (const double back : tolerance::looks_back) {
    const double earlier = back == 1 ? from : *found - back * (*found - from);
    // A start that is positive by rounding alone is no sign of having been clear.
    if (sample_of(signal, earlier) > (back > 0.2 ? noise / 4 : 0))
      return locate_crossing(signal, earlier, *found, 0, slack);
  }
  return found;
}

std::optional<double> first_violation_after(const Signal& signal, double grace, double to, double noise, double slack) {
  if (grace >= to) return std::nullopt;
  if (grace > 0 && sample_of(signal, grace) < std::min(0.0, sample_of(signal, 0)) - noise) return grace;
  return first_violation(signal, grace, to, noise, slack);
}

}  // namespace fb
