#include "engine/core/force.h"

namespace fb {

void ForceSink::list(std::size_t node, Vec2 force) { listed_->push_back({node, *label_, force}); }

void ForceSink::add_off_centre(const Anchor& anchor, Vec2 force, const Motion& motion) {
  const Vec2 arm = anchor.arm(motion);
  totals_[anchor.node] += force;
  if (anchor.turning) totals_[anchor.turning->node].x += cross(arm, force) / anchor.turning->radius;
  if (listed_ != nullptr) listed_->push_back({anchor.node, *label_, force, 0, cross(arm, force), arm});
}

}  // namespace fb
