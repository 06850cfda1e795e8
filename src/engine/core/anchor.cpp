#include "engine/core/anchor.h"

namespace fb {

Vec2 Anchor::turned_offset(const Motion& motion) const {
  return is_off_centre() ? turned(offset, angle(motion)) : offset;
}

Vec2 Anchor::turning_velocity(const Motion& motion) const {
  return motion.velocity(node) + spin(motion) * left_of(turned_offset(motion));
}

// To the row's last term, which is this anchor's. Its acceleration is a + α × arm − ω²·arm.
void Anchor::add_turning_to(Row& row, const Motion& motion) const {
  if (!turning || !is_off_centre()) return;
  const Vec2 gradient = row.terms.back().normal;
  const Vec2 lever = row.terms.back().arm = turned_offset(motion);
  row.terms.push_back(turning->term(cross(lever, gradient)));
  row.normal_bias -= spin(motion) * spin(motion) * dot(gradient, lever);
}

}  // namespace fb
