#pragma once

#include "engine/core/scales.h"
#include "engine/solver/contact_point.h"
#include "numerics/tolerances.h"

namespace fb {

/// What counts as zero for one contact. It depends on that contact's own nodes alone.
struct ContactTolerance {
  ContactTolerance(const Scales& scales, const Motion& motion, const ContactRows& rows)
      : scale{rows.size}, magnitude(rows.magnitude) {
    for (const Term& term : rows.terms) {
      scale.include(scales[term.node]);
      magnitude = std::max(magnitude, extent(motion.position(term.node)));
    }
    const double rounding = tolerance::coordinate_rounding * magnitude;
    gap_noise = tolerance::gap_noise * scale.length + rounding;
    touching = std::max(tolerance::touching * scale.length, tolerance::touching_roundings * rounding);
    direction_noise = rows.size > 0 ? rounding / rows.size : 0;
    const double speed = scale.typical_speed();
    speed_noise = (tolerance::speed_noise + direction_noise) * speed;
    resting = tolerance::resting * speed + speed_noise;
  }

  /// A gap beyond this fraction of the contact's length, and beyond rounding.
  [[nodiscard]] double gap_of(double fraction) const { return fraction * scale.length + touching; }

  Scale scale;
  double magnitude = 0;        ///< of the coordinates that the gap is worked out from
  double gap_noise = 0;        ///< rounding error in a gap
  double touching = 0;         ///< a gap below this is closed
  double direction_noise = 0;  ///< rounding error in the direction of its normal
  double speed_noise = 0;      ///< rounding error in a speed
  double resting = 0;          ///< a bounce slower than this ends in lasting contact
};

}  // namespace fb
