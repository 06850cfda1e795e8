#include "geometry/hollows.h"

#include <boost/math/tools/minima.hpp>

#include "numerics/tolerances.h"

namespace fb {
namespace {

double curvature_at(const Piece& piece, double u) {
  const Vec2 first = piece.curve->first_derivative(u, piece.switches);
  return cross(first, piece.curve->second_derivative(u, piece.switches)) / (dot(first, first) * norm(first));
}

// Parameters after `from` and up to `to`, between which the piece hardly turns.
void add_samples(const Piece& piece, double from, double to, std::vector<double>& samples) {
  const auto tangent = [&](double u) { return direction(piece.curve->first_derivative(u, piece.switches)); };
  const double share = (to - from) / (piece.to - piece.from);
  const bool is_coarse =
      share > tolerance::stride_in_a_hollow ||
      (share > tolerance::sliver_of_a_hollow && norm(tangent(to) - tangent(from)) > tolerance::turn_in_a_hollow);
  if (!is_coarse) return samples.push_back(to);
  add_samples(piece, from, (from + to) / 2, samples);
  add_samples(piece, (from + to) / 2, to, samples);
}

// The parameters inside a piece at which its curvature × offset peaks above 1.
std::vector<double> hollows_in(const Piece& piece, double offset) {
  std::vector<double> samples{piece.from};
  add_samples(piece, piece.from, piece.to, samples);
  const auto tightness_at = [&](double u) { return offset * curvature_at(piece, u); };
  std::vector<double> tightness(samples.size());
  std::ranges::transform(samples, tightness.begin(), tightness_at);
  const double sliver = tolerance::sliver_of_a_hollow * (piece.to - piece.from);
  std::vector<double> hollows;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const std::size_t before = i > 0 ? i - 1 : 0;
    const std::size_t after = std::min(i + 1, samples.size() - 1);
    constexpr double half_of_a_peak = 0.5;  // The sample nearest to one has far more.
    if (!(tightness[i] > half_of_a_peak && tightness[i] >= std::max(tightness[before], tightness[after]))) continue;
    const auto place = [&](double share) { return std::lerp(samples[before], samples[after], share); };
    const auto [share, negated] = boost::math::tools::brent_find_minima(
        [&](double tried) { return -tightness_at(place(tried)); }, 0.0, 1.0, std::numeric_limits<double>::digits / 2);
    const double rim = std::max(tightness[before], tightness[after]) * (1 + tolerance::even_curvature);
    const double last = hollows.empty() ? piece.from : hollows.back();
    if (-negated > std::max(rim, 1.0) && place(share) > last + sliver && place(share) < piece.to - sliver)
      hollows.push_back(place(share));
  }
  return hollows;
}

}  // namespace

std::vector<Piece> cut_at_hollows(const std::vector<Piece>& pieces, double offset) {
  std::vector<Piece> parts;
  for (const Piece& piece : pieces) {
    if (piece.shape != PieceShape::Formula) {
      parts.push_back(piece);
      continue;
    }
    std::vector<double> ends = hollows_in(piece, offset);
    ends.push_back(piece.to);
    double from = piece.from;
    for (const double to : ends) {
      parts.emplace_back(part_of(piece, from, to)).end_curvatures = {curvature_at(piece, from),
                                                                     curvature_at(piece, to)};
      from = to;
    }
  }
  return parts;
}

}  // namespace fb
