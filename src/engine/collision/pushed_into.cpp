#include "engine/collision/pushed_into.h"

#include "engine/collision/corner_rules.h"
#include "engine/collision/shape_pairs.h"

namespace fb {

std::vector<Contact> pushed_into(const System& system, const Scales& scales, std::span<const Contact> candidates,
                                 const Motion& before, const Motion& after) {
  bool has_shifted = false;
  for (std::size_t node = 0; node < after.size() && !has_shifted; ++node)
    has_shifted = extent(after.position(node) - before.position(node)) > tolerance::touching * scales[node].length / 10;
  std::vector<Contact> entered;
  ContactRows rows;
  for (const Contact& candidate : candidates.first(has_shifted ? candidates.size() : 0)) {
    measure(system, candidate, after, rows);
    const ContactTolerance tolerance(scales, after, rows);
    if (rows.gap >= -tolerance.touching || !can_touch(system, candidate, after, rows, tolerance)) continue;
    measure(system, candidate, before, rows);
    if (rows.gap >= -tolerance.touching) entered.push_back(candidate);
  }
  return entered;
}

}  // namespace fb
