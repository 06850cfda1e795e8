#include "model/segments.h"

#include <cmath>
#include <numbers>

#include "model/bounds.h"
#include "model/fields.h"

namespace fb {
namespace {

LaidSegment laid_from(const ParameterValues& values, const Segment& segment, Vec2 start, double heading) {
  if (segment.length.has_value() == segment.radius.has_value() || segment.radius.has_value() != segment.to.has_value())
    throw InputError(R"(A line has a "length". An arc has a "radius", and the direction that it turns "to".)");
  const auto value_of = [&](std::size_t index, double otherwise) {
    const SegmentMember& member = segment_members().at(index);
    const std::optional<Scalar>& given = segment.*member.number;
    if (!given) return otherwise;
    return at_place(std::string(member.field.key), [&] {
      const double value = values.evaluate(*given, member.field.unit);
      check_bounds(value, member.field.bounds);
      return value;
    });
  };
  const double from = value_of(2, heading);
  const LaidSegment laid{start, from, value_of(3, from), value_of(0, value_of(1, 0))};
  if (segment.radius && !laid.is_arc()) throw InputError("The arc does not turn: it already has that direction.");
  if (std::abs(laid.to - laid.from) > 4 * std::numbers::pi)
    throw InputError("It goes round more than twice. Angles are in radians; for degrees, write as in 90°.");
  return laid;
}

}  // namespace

const std::array<SegmentMember, 4>& segment_members() {
  static const std::array<SegmentMember, 4> members{{
      {field::number({"length"}, "Length", "Of a straight line.", dimension::length, Bounds::Positive),
       &Segment::length},
      {field::number({"radius"}, "Radius", "Of an arc.", dimension::length, Bounds::Positive), &Segment::radius},
      {field::number({"angle"}, "Direction", "At its start. If empty, it goes on without a kink.", dimension::angle,
                     Bounds::Any),
       &Segment::angle},
      {field::number({"to"}, "Turns to", "The direction at its end. A whole loop adds 360°.", dimension::angle,
                     Bounds::Any),
       &Segment::to},
  }};
  return members;
}

std::vector<LaidSegment> laid_segments(const ParameterValues& values, const Part& track) {
  std::vector<LaidSegment> laid;
  at_place("segments", [&] {
    for (const Segment& segment : track.get(track_key::segments)) {
      laid.push_back(at_place("item " + std::to_string(laid.size() + 1), [&] {
        return laid.empty() ? laid_from(values, segment, {}, 0)
                            : laid_from(values, segment, laid.back().end(), laid.back().to);
      }));
    }
    if (laid.empty()) throw InputError("It needs at least one.");
  });
  const double before = values.evaluate(track, track_key::origin_after);
  if (before != std::floor(before) || before < 0 || before > static_cast<double>(laid.size()))
    throw InputError("It is a whole number from 0 to " + std::to_string(laid.size()) + ".").within("origin_after");
  const Vec2 origin = at_place("origin", [&] { return values.evaluate(track, track_key::origin); });
  const Vec2 held = before == 0 ? Vec2{} : laid[static_cast<std::size_t>(before) - 1].end();
  for (LaidSegment& segment : laid) segment.start = origin + (segment.start - held);
  return laid;
}

}  // namespace fb
