#include "engine/core/anchor.h"
#include <array>

namespace fb {

const Vec2& Turning::heading(const Motion& motion) const {
  struct Known {
    double angle = 0;
    Vec2 heading{1, 0};
  };
  constinit thread_local std::array<Known, 256> latest{};
  Known& known = latest[node % latest.size()];
  if (const double now = angle(motion); now != known.angle) known = {now, {std::cos(now), std::sin(now) + 0.0}};
  return known.heading;
}

// To the row's last term, which is this anchor's. Its acceleration is a + α × arm − ω²·arm.
void Anchor::add_turning_to(Row& row, const Motion& motion) const {
  if (!turning || !is_off_centre()) return;
  const Vec2 gradient = row.terms.back().normal;
  const Vec2 lever = row.terms.back().arm = arm(motion);
  row.add_term(turning->node, {cross(lever, gradient) / turning->radius, 0});
  row.normal_bias -= spin(motion) * spin(motion) * dot(gradient, lever);
}

}  // namespace fb
