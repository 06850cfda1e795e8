#include "engine/events/track_warnings.h"

#include "engine/collision/shape_pairs.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

std::string corner_warning(const System& system, std::size_t left, std::size_t met) {
  const std::string name = system.name_of({Section::Tracks, std::min(left, met)});
  const std::string place =
      left == met ? "in " + name : "between " + name + " and " + system.name_of({Section::Tracks, std::max(left, met)});
  return "A sharp corner " + place +
         " takes energy from a body that slides into it, as a real one would. If the bend " +
         "is meant to be smooth, " + (left == met ? "" : "make them one track of points, and ") +
         "round it with a fillet.";
}

}  // namespace

std::string passage_warning(const System& system, std::size_t track) {
  return "A body goes through the back of " + system.name_of({Section::Tracks, track}) +
         ", which pushes only from its other side. If it should hold the body, flip the track.";
}

void warn_of_corners(const System& system, std::span<const Contact> before, std::span<const Impact> impacts,
                     RunState& state, std::vector<std::string>& warnings) {
  for (const auto& [struck, rebound] : impacts) {
    if (struck.kind != ContactKind::Track || system.surfaces[struck.other].is_wire) continue;
    const Feature first_of_body{ContactKind::Track, struck.body, 0, {std::numeric_limits<int>::min(), 0}};
    for (auto ridden = std::ranges::lower_bound(before, first_of_body.identity(), {}, &Contact::identity);
         ridden != before.end() && ridden->kind == ContactKind::Track && ridden->body == struck.body; ++ridden) {
      const Contact* now = find_contact(state.modes.contacts, *ridden);
      if (!ridden->mode.closed || ridden->identity() == struck.identity() || (now != nullptr && now->mode.closed))
        continue;
      const ContactRows rows = measured(system, *ridden, state.motion);
      if (dot(rows.terms.front().normal, rebound.normal) < tolerance::corner_of_a_wall) continue;
      const double lost =
          dot(rebound.subject_before, rebound.subject_before) - dot(rebound.subject_after, rebound.subject_after);
      state.corner_loss += lost / (state.scales[struck.body].speed * state.scales[struck.body].speed);
      if (state.corner_loss > tolerance::corner_loss)
        warnings.push_back(corner_warning(system, ridden->other, struck.other));
    }
  }
}

}  // namespace fb
