#pragma once

#include <array>
#include <vector>

#include "geometry/laid_segment.h"
#include "model/parameters.h"

namespace fb {

/// One of the numbers of a Segment.
struct SegmentMember {
  Field field;
  std::optional<Scalar> Segment::*number = nullptr;
};

const std::array<SegmentMember, 4>& segment_members();

/// Where the `segments` of a track lie. Throws InputError.
std::vector<LaidSegment> laid_segments(const ParameterValues& values, const Part& track);

}  // namespace fb
