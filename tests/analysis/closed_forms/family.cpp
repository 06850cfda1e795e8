#include "analysis/closed_forms/family.h"

#include "analysis/closed_forms/draw.h"

namespace fb {

KnownWorld closed_form_world(unsigned seed) {
  std::vector<KindOfWorld> kinds;
  for (const auto& group : {kinds_with_forces(), kinds_with_links(), kinds_with_tracks(), kinds_with_impacts()}) {
    kinds.insert(kinds.end(), group.begin(), group.end());
  }
  const KindOfWorld& kind = kinds.at(seed % kinds.size());
  Draw draw(seed);
  kind.make(draw);
  draw.known.kind = kind.name;
  return draw.known;
}

}  // namespace fb
