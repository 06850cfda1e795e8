#include "geometry/cutting.h"

#include <optional>

#include "formula/text.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

using tolerance::most_turn_of_a_piece;
using tolerance::most_turn_of_a_stride;

struct CurveSample {
  double u = 0;
  Vec2 point;
  Vec2 tangent;
  std::vector<double> switches;
};

double angle_between(Vec2 a, Vec2 b) { return std::abs(std::atan2(cross(a, b), dot(a, b))); }

// Walks along a curve in strides short enough to be smooth, halving them up to whatever ends a piece.
class CurveCutter {
 public:
  CurveCutter(const Curve& curve, double from, double to)
      : curve_(curve),
        to_(to),
        longest_((to - from) / tolerance::fewest_strides),
        shortest_(2 * std::numeric_limits<double>::epsilon() * std::max(std::abs(from), std::abs(to))) {
    for (const double share : {0.1, 0.382, 0.618, 0.9}) {
      const std::optional<CurveSample> typical = sample(from + share * (to - from));
      if (typical && typical->point != Vec2{}) least_size_ = std::min(least_size_, norm(typical->point));
    }
    std::optional<CurveSample> start = first_sample_from(from);
    while (start && start->u < to) {
      const CurveSample end = cut_piece_from(*start);
      start = blocked_ ? first_sample_from(end.u + 2 * shortest_) : end;
    }
  }

  std::vector<Piece> take() { return std::move(pieces_); }

 private:
  [[nodiscard]] std::vector<double> switches_at(double u) const {
    std::vector<double> switches(curve_.switch_count());
    curve_.choose_switches(u, switches);
    return switches;
  }

  [[nodiscard]] Undersampling undersampling(double from, double to, Switches switches) const {
    return to - from > tolerance::finest_stride * shortest_ ? curve_.undersampling(from, to, switches)
                                                            : Undersampling{};
  }

  // A switch may flip and flip back between two samples.
  [[nodiscard]] bool keeps_its_branches(const CurveSample& here, double u) const {
    for (std::size_t index = 0; index < here.switches.size(); ++index) {
      const Signal margin = [&](double along) { return curve_.margin(index, here.u + along, here.switches); };
      if (u - here.u > tolerance::finest_stride * shortest_ && first_violation(margin, 0, u - here.u, 0)) return false;
    }
    return true;
  }

  [[nodiscard]] std::optional<CurveSample> sample(double u) {
    if (++strides_ > cap::strides) throw InputError("The track wiggles too much near " + rounded_text(u) + ".");
    CurveSample result{.u = u, .switches = switches_at(u)};
    result.point = curve_.point(u, result.switches);
    result.tangent = direction(curve_.first_derivative(u, result.switches));
    const bool regular = is_finite(result.point) && is_finite(result.tangent) && norm(result.tangent) > 0.5 &&
                         is_finite(curve_.second_derivative(u, result.switches));
    return regular ? std::optional(std::move(result)) : std::nullopt;
  }

  // The first regular point at or after u.
  [[nodiscard]] std::optional<CurveSample> first_sample_from(double u) {
    double bad = u;
    for (double stride = shortest_; u < to_; stride = std::min(2 * stride, longest_)) {
      std::optional<CurveSample> good = sample(u);
      while (good && good->u - bad > shortest_) {
        const double middle = (bad + good->u) / 2;
        if (std::optional<CurveSample> nearer = sample(middle)) {
          good = std::move(nearer);
        } else {
          bad = middle;
        }
      }
      if (good) return good;
      bad = u;
      while (undersampling(u, u + stride, switches_at(u)).worst() > 1) stride /= 2;
      u += stride;
    }
    return std::nullopt;
  }

  // The sample a stride further on, if the way there is smooth.
  [[nodiscard]] std::optional<CurveSample> stride_from(const CurveSample& here, double u) {
    std::optional<CurveSample> there = sample(u);
    const std::optional<CurveSample> between = sample(here.u + 0.382 * (u - here.u));
    if (!there || !between || there->switches != here.switches || between->switches != here.switches)
      return std::nullopt;
    if (angle_between(here.tangent, between->tangent) + angle_between(between->tangent, there->tangent) >
        most_turn_of_a_stride) {
      return std::nullopt;
    }
    if (undersampling(here.u, u, here.switches).worst() > 1 || !keeps_its_branches(here, u)) return std::nullopt;
    // A chord that strays from the tangents has jumped a pole. Very short ones are all rounding error.
    const Vec2 chord = there->point - here.point;
    const bool measurable =
        norm(chord) > tolerance::measurable_chord *
                          std::max(norm(here.point), norm(curve_.first_derivative(u, here.switches)) * longest_);
    const bool leaps_back =
        -dot(chord, here.tangent) > tolerance::measurable_chord * std::max(norm(here.point), least_size_);
    return (measurable || leaps_back) && angle_between(chord, here.tangent) > 2 * most_turn_of_a_stride ? std::nullopt
                                                                                                        : there;
  }

  // A step may cross a whole piece, so even a low bump needs pieces of its own. So does each scale on the way to a
  // pole.
  [[nodiscard]] bool is_too_long(const CurveSample& start, const CurveSample& end) const {
    const double growth = std::max(norm(end.point), least_size_) / std::max(norm(start.point), least_size_);
    return growth > tolerance::growth_of_a_piece || growth < 1 / tolerance::growth_of_a_piece ||
           undersampling(start.u, end.u, start.switches).of_waves > tolerance::lenient_stretch;
  }

  CurveSample cut_piece_from(const CurveSample& start) {
    CurveSample here = start;
    Box box;
    box.include(start.point);
    double turned = 0;
    double longest_chord = 0;
    blocked_ = false;
    // Strides that shrink are closing in on an end, which should not be left a sliver of its own.
    const auto may_turn = [&] {
      return most_turn_of_a_piece * (stride_ < (here.u - start.u) / tolerance::fewest_strides ? 2 : 1);
    };
    while (here.u < to_ && turned < may_turn() && !blocked_) {
      std::optional<CurveSample> there = stride_from(here, std::min(to_, here.u + stride_));
      if (!there) {
        blocked_ = stride_ <= shortest_;
        stride_ = std::max(stride_ / 2, shortest_);
        continue;
      }
      if (here.u > start.u && is_too_long(start, *there)) break;
      turned += angle_between(here.tangent, there->tangent);
      longest_chord = std::max(longest_chord, norm(there->point - here.point));
      box.include(there->point);
      here = std::move(*there);
      stride_ = std::min(1.5 * stride_, longest_);
    }
    if (here.u - start.u > 64 * shortest_ && norm(here.point - start.point) > 0) {
      add_piece(start, here, box.grown(longest_chord * most_turn_of_a_stride));
    }
    return here;
  }

  // How far past an end the same branches stay regular, so that a step can cross the end smoothly.
  [[nodiscard]] double smooth_until(const CurveSample& end, double reach) const {
    while (undersampling(std::min(end.u, end.u + reach), std::max(end.u, end.u + reach), end.switches).worst() > 1)
      reach /= 2;
    for (const double fraction : {0.25, 0.5, 1.0}) {
      const Vec2 tangent = curve_.first_derivative(end.u + fraction * reach, end.switches);
      const bool regular = is_finite(curve_.point(end.u + fraction * reach, end.switches)) && is_finite(tangent) &&
                           dot(tangent, end.tangent) > 0.8 * norm(tangent);
      if (!regular) return fraction == 0.25 ? end.u : end.u + fraction * reach / 2;
    }
    return end.u + reach;
  }

  // Where the slope is infinite, as at the rim of sqrt(1 − x²), the last regular point is 1e-8 short of the true end.
  [[nodiscard]] Vec2 true_end(const CurveSample& end, double outward) const {
    const auto point = [&](double u) { return curve_.point(u, end.switches); };
    double good = end.u;
    double bad = end.u + 4 * outward * shortest_;
    if (is_finite(point(bad))) return end.point;
    for (double middle = (good + bad) / 2; middle != good && middle != bad; middle = (good + bad) / 2) {
      (is_finite(point(middle)) ? good : bad) = middle;
    }
    return point(good);
  }

  void add_piece(const CurveSample& start, const CurveSample& end, const Box& box) {
    Piece piece{PieceShape::Formula, true_end(start, -1), true_end(end, 1), start.tangent, end.tangent};
    piece.box = box;
    piece.curve = &curve_;
    piece.switches = start.switches;
    piece.from = start.u;
    piece.to = end.u;
    piece.smooth_from = smooth_until(start, start.u - end.u);
    piece.smooth_to = smooth_until(end, end.u - start.u);
    pieces_.push_back(std::move(piece));
  }

  const Curve& curve_;
  double to_;
  double longest_;
  double shortest_;
  double least_size_ = infinity;  ///< that a coordinate is taken to be
  double stride_ = longest_ / 1024;
  std::size_t strides_ = 0;
  bool blocked_ = false;
  std::vector<Piece> pieces_;
};

}  // namespace

std::vector<Piece> cut_curve(const Curve& curve, double from, double to) { return CurveCutter(curve, from, to).take(); }

std::vector<Piece> cut_polyline(std::vector<Vec2> corners, double fillet) {
  double size = 0;
  for (const Vec2 corner : corners) size = std::max(size, norm(corner - corners.front()));
  const double tolerance = tolerance::same_corner * size;
  const auto same = [tolerance](Vec2 a, Vec2 b) { return norm(a - b) <= tolerance; };
  corners.erase(std::unique(corners.begin(), corners.end(), same), corners.end());
  if (corners.size() < 2) throw InputError("The points are all the same.");
  const std::size_t sides = corners.size() - 1;
  const bool closed = same(corners.front(), corners.back());
  const auto along = [&](std::size_t side) { return direction(corners[side % sides + 1] - corners[side % sides]); };
  // A fillet of radius r takes r·tan(θ/2) off each side of a corner that turns by θ.
  const auto trim = [&](std::size_t corner) {
    if (fillet == 0 || (!closed && corner % sides == 0)) return 0.0;
    return fillet * std::tan(angle_between(along(corner + sides - 1), along(corner)) / 2);
  };
  std::vector<Piece> pieces;
  for (std::size_t side = 0; side < sides; ++side) {
    const double left_over = norm(corners[side + 1] - corners[side]) - trim(side) - trim(side + 1);
    if (left_over < -tolerance) {
      throw InputError("The fillet is too large for the side from point " + std::to_string(side + 1) + " to the next.");
    }
    const Vec2 end = corners[side + 1] - trim(side + 1) * along(side);
    if (left_over > tolerance) pieces.push_back(line_piece(corners[side] + trim(side) * along(side), end));
    if (trim(side + 1) <= tolerance) continue;
    const double turn = cross(along(side), along(side + 1)) > 0 ? 1 : -1;
    const Vec2 halfway = direction(along(side) + along(side + 1));
    pieces.push_back(arc_piece(end, along(side), halfway, fillet, turn));
    pieces.push_back(arc_piece(pieces.back().end, halfway, along(side + 1), fillet, turn));
  }
  return pieces;
}

}  // namespace fb
