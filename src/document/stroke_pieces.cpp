#include "document/stroke_pieces.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include "analysis/least_squares.h"

namespace fb {
namespace {

constexpr double point_spacing = 4;
constexpr double most_stroke_points = 400;

double heading_of(Vec2 vector) { return std::atan2(vector.y, vector.x); }

std::vector<Vec2> evenly_spaced(std::span<const Vec2> points) {
  const double length = length_along(points);
  const double count = std::clamp(std::round(length / point_spacing), 1.0, most_stroke_points);
  std::vector<Vec2> even{points.front()};
  double passed = 0;
  for (std::size_t index = 1; index < points.size(); ++index) {
    const double step = norm(points[index] - points[index - 1]);
    const auto next = [&] { return length * static_cast<double>(even.size()) / count; };
    while (static_cast<double>(even.size()) < count && next() < passed + step)
      even.push_back(points[index - 1] + (next() - passed) / step * (points[index] - points[index - 1]));
    passed += step;
  }
  even.push_back(points.back());
  return even;
}

Vec2 mean_of(std::span<const Vec2> points) {
  Vec2 sum;
  for (const Vec2 point : points) sum += point;
  return sum / static_cast<double>(points.size());
}

/// Positive on its left.
double offset_from(const LaidSegment& segment, Vec2 point) {
  double fraction = dot(point - segment.start, turned({1, 0}, segment.from)) / segment.size;
  if (segment.is_arc()) {
    const double heading = heading_of(segment.turn() * left_of(point - segment.centre()));
    fraction = (unwrapped_near(heading, (segment.from + segment.to) / 2) - segment.from) / (segment.to - segment.from);
  }
  fraction = std::clamp(fraction, 0.0, 1.0);
  const Vec2 off = point - segment.point_at(fraction);
  return std::copysign(norm(off), cross(turned({1, 0}, std::lerp(segment.from, segment.to, fraction)), off));
}

struct Spread {
  explicit Spread(std::span<const Vec2> points) : mean(mean_of(points)) {
    for (const Vec2 point : points) {
      const Vec2 off = point - mean;
      xx += off.x * off.x;
      xy += off.x * off.y;
      yy += off.y * off.y;
      skew += dot(off, off) * off;
    }
  }

  Vec2 mean;
  double xx = 0;
  double xy = 0;
  double yy = 0;
  Vec2 skew;
};

}  // namespace

double length_along(std::span<const Vec2> points) {
  double length = 0;
  for (std::size_t index = 1; index < points.size(); ++index) length += norm(points[index] - points[index - 1]);
  return length;
}

double unwrapped_near(double angle, double reference) {
  return reference + std::remainder(angle - reference, 2 * std::numbers::pi);
}

// Points that crowd where the finger was slow become their mean, so that its tremor adds no length.
std::vector<Vec2> steadied(std::span<const Vec2> stroke) {
  constexpr double tremor = 12;
  std::vector<Vec2> means;
  for (std::size_t first = 0, end = 0; first < stroke.size(); first = end) {
    while (end < stroke.size() && norm(stroke[end] - stroke[first]) < tremor) ++end;
    means.push_back(mean_of(stroke.subspan(first, end - first)));
  }
  if (means.size() < 2) means.resize(2);
  means.front() = stroke.front();
  means.back() = stroke.back();
  const std::vector<Vec2> even = evenly_spaced(means);
  std::vector<Vec2> smooth;
  for (std::size_t index = 0; index < even.size(); ++index) {
    const std::size_t reach = std::min({index, even.size() - 1 - index, std::size_t{2}});
    smooth.push_back(mean_of(std::span(even).subspan(index - reach, 2 * reach + 1)));
  }
  return smooth;
}

FittedPiece fitted_line(std::span<const Vec2> points) {
  const Spread spread(points);
  Vec2 along = turned({1, 0}, std::atan2(2 * spread.xy, spread.xx - spread.yy) / 2);
  if (dot(along, points.back() - points.front()) < 0) along = -along;
  const double length = dot(points.back() - points.front(), along);
  FittedPiece line{
      {spread.mean + dot(points.front() - spread.mean, along) * along, heading_of(along), heading_of(along), length},
      0,
      points};
  for (const Vec2 point : points) {
    const Vec2 off = point - line.segment.start;
    const Vec2 miss = off - std::clamp(dot(off, along), 0.0, length) * along;
    line.misfit += dot(miss, miss);
  }
  return line;
}

// Kåsa's fit: about the mean, the centre c solves Σ p pᵀ c = ½ Σ |p|² p.
FittedPiece fitted_arc(std::span<const Vec2> points) {
  constexpr double least_sweep = 0.45;
  constexpr double least_bulge = 7;
  const Spread s(points);
  const Vec2 centre = s.mean + Vec2{s.yy * s.skew.x - s.xy * s.skew.y, s.xx * s.skew.y - s.xy * s.skew.x} /
                                   (2 * (s.xx * s.yy - s.xy * s.xy));
  if (!is_finite(centre)) return {};
  double radius = 0;
  double squares = 0;
  double area = 0;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const Vec2 spoke = points[index] - centre;
    radius += norm(spoke) / static_cast<double>(points.size());
    squares += dot(spoke, spoke);
    if (index > 0) area += cross(points[index - 1] - centre, spoke);
  }
  const double first = heading_of(points.front() - centre);
  const double sweep = unwrapped_near(heading_of(points.back() - centre) - first, area / (radius * radius));
  if (std::abs(sweep) < least_sweep ||
      radius * (1 - std::cos(std::min(std::abs(sweep), std::numbers::pi) / 2)) < least_bulge)
    return {};
  const double from = first + std::copysign(std::numbers::pi / 2, sweep);
  return {{centre + turned({radius, 0}, first), from, from + sweep, radius},
          squares - static_cast<double>(points.size()) * radius * radius,
          points};
}

double price_of_a_piece(std::span<const Vec2> points) {
  return 60 * std::pow(std::max(2.8, 0.005 * length_along(points)), 2);
}

std::vector<FittedPiece> fitted_pieces(std::span<const Vec2> points) {
  constexpr std::size_t most_joints = 70;
  constexpr std::size_t fewest_points = 7;
  const double price = price_of_a_piece(points);
  const std::size_t joints = std::clamp<std::size_t>(points.size() / 2, 1, most_joints);
  const auto place = [&](std::size_t joint) { return joint * (points.size() - 1) / joints; };

  struct Best {
    double cost = infinity;
    std::size_t from = 0;
    FittedPiece piece;
  };
  std::vector<Best> best(joints + 1);
  best[0].cost = 0;
  for (std::size_t last = 1; last <= joints; ++last) {
    for (std::size_t first = 0; first < last; ++first) {
      const std::span<const Vec2> part = points.subspan(place(first), place(last) - place(first) + 1);
      if (part.size() < std::min(fewest_points, points.size())) continue;
      for (const FittedPiece& piece : {fitted_line(part), fitted_arc(part)}) {
        const double cost = best[first].cost + piece.misfit + (piece.segment.is_arc() ? 1.2 : 1) * price;
        if (cost < best[last].cost) best[last] = {cost, first, piece};
      }
    }
  }
  std::vector<FittedPiece> pieces;
  for (std::size_t joint = joints; joint > 0; joint = best[joint].from)
    pieces.insert(pieces.begin(), best[joint].piece);
  return pieces;
}

std::vector<FittedPiece> fitted_halves(std::span<const Vec2> points) {
  std::vector<FittedPiece> best(2);
  for (std::size_t joint = 1; joint + 1 < points.size(); ++joint) {
    std::vector halves{fitted_line(points.first(joint + 1)), fitted_line(points.subspan(joint))};
    if (halves[0].misfit + halves[1].misfit < best[0].misfit + best[1].misfit) best = std::move(halves);
  }
  return best;
}

// The unknowns are the start, the first direction, each length, and each arc's turn. Each is kept near its guess.
FittedChain refined(std::span<const LaidSegment> guess, std::span<const Vec2> points) {
  const double whole = length_along(points);
  const auto chain_at = [&](const Shares& shares) {
    std::size_t next = 0;
    const auto nudge = [&](double reach) { return (2 * shares[next++] - 1) * reach; };
    Vec2 at = points.front();
    at.x += nudge(20);
    at.y += nudge(20);
    double heading = guess.front().from + nudge(0.6);
    std::vector<LaidSegment> chain;
    for (const LaidSegment& each : guess) {
      const double turn = each.is_arc() ? (each.to - each.from) * std::exp(nudge(1)) : 0;
      const double length =
          std::max(1.0, each.size * (each.is_arc() ? std::abs(each.to - each.from) : 1) + nudge(whole));
      chain.push_back({at, heading, heading + turn, each.is_arc() ? length / std::abs(turn) : length});
      at = chain.back().end();
      heading = chain.back().to;
    }
    return chain;
  };
  const ResidualFunction misses = [&](const Shares& shares) {
    const std::vector<LaidSegment> chain = chain_at(shares);
    const Vec2 early = chain.front().start - points.front();
    const Vec2 late = chain.back().end() - points.back();
    std::vector<double> all{early.x, early.y, late.x, late.y};
    for (const Vec2 point : points) {
      double nearest = infinity;
      for (const LaidSegment& each : chain)
        nearest =
            std::min(nearest, offset_from(each, point), [](double a, double b) { return std::abs(a) < std::abs(b); });
      all.push_back(nearest);
    }
    all.resize(std::max(all.size(), shares.size()));
    return all;
  };
  const auto arcs = static_cast<std::size_t>(std::ranges::count_if(guess, &LaidSegment::is_arc));
  const LocalMinimum best = descend(misses, Shares(3 + guess.size() + arcs, 0.5), 30, 1e-3);
  return {chain_at(best.point), best.cost};
}

// Steadying rounds a corner a little, so the directions are taken on either side of that.
std::vector<std::size_t> hard_corners(std::span<const Vec2> points, double angle) {
  constexpr std::size_t inner = 2;
  constexpr std::size_t outer = 7;
  std::vector<double> turns(points.size());
  for (std::size_t index = outer; index + outer < points.size(); ++index) {
    const Vec2 in = points[index - inner] - points[index - outer];
    const Vec2 out = points[index + outer] - points[index + inner];
    turns[index] = std::abs(std::atan2(cross(in, out), dot(in, out)));
  }
  std::vector<std::size_t> corners;
  for (std::size_t index = outer; index + outer < points.size(); ++index) {
    const std::span<const double> about = std::span(turns).subspan(index - outer, 2 * outer + 1);
    if (turns[index] <= angle || std::ranges::max_element(about) != about.begin() + outer) continue;
    const auto height = [&](std::size_t at) {
      return std::abs(cross(points[index + outer] - points[index - outer], points[at] - points[index - outer]));
    };
    std::size_t tip = index;
    for (std::size_t other = index - inner; other <= index + inner; ++other) {
      if (height(other) > height(tip)) tip = other;
    }
    corners.push_back(tip);
  }
  return corners;
}

}  // namespace fb
