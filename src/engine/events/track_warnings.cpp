#include "engine/events/track_warnings.h"

#include <algorithm>

#include "engine/collision/shape_pairs.h"
#include "formula/text.h"
#include "geometry/nearest.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

std::string corner_warning(const System& system, std::size_t left, std::size_t met) {
  const std::string& name = system.name_of({Section::Tracks, std::min(left, met)});
  const std::string place =
      left == met ? "in " + name : "between " + name + " and " + system.name_of({Section::Tracks, std::max(left, met)});
  return "A sharp corner " + place +
         " takes energy from a body that slides into it, as a real one would. If the bend " +
         "is meant to be smooth, " + (left == met ? "" : "make them one track of points, and ") +
         "round it with a fillet, or set the world's corners to smooth.";
}

std::string length_text(const System& system, double length) {
  return rounded_text(length) + " " + unit_text(dimension::length, system.world.units());
}

double span_of_ends(const Track& track) {
  return std::min(norm(track.bounds().high - track.bounds().low), track.size());
}

// How far a free end stops short of another surface, or of its own other end. Zero if it reaches it.
double crack_at(const System& system, std::size_t own, Vec2 end, std::size_t other) {
  const Track& track = system.surfaces[other].track;
  if (own == other) return norm(track.free_ends().front() - track.free_ends().back());
  if (system.surfaces[own].is_wire || system.surfaces[other].is_wire) return 0;
  const std::optional<NearestPiece> nearest =
      nearest_piece(track, end, tolerance::crack * span_of_ends(system.surfaces[own].track));
  if (!nearest) return 0;
  const Vec2 offset = end - nearest->point;
  const bool is_beside = std::abs(dot(offset, nearest->tangent)) < tolerance::crack * norm(offset);
  return is_beside && track.front() * cross(nearest->tangent, offset) < 0 ? 0 : norm(offset);
}

void warn_of_cracks(const System& system, std::size_t own, std::vector<std::string>& warnings) {
  const Surface& surface = system.surfaces[own];
  for (std::size_t other = 0; other < system.surfaces.size(); ++other) {
    for (const Vec2 end : surface.track.free_ends()) {
      const double crack = crack_at(system, own, end, other);
      const auto slips_through = [&](std::size_t body) {
        return (surface.is_wire || system.nodes[body].reach < crack) &&
               std::ranges::binary_search(system.surfaces[other].bodies, body);
      };
      const double span = span_of_ends(surface.track);
      if (crack <= tolerance::touching * span + tolerance::typed_digits * norm(end) ||
          crack > tolerance::crack * span || std::ranges::none_of(surface.bodies, slips_through))
        continue;
      const std::string warning = "There is a gap of " + length_text(system, crack) + " between " +
                                  (own == other ? "the ends of " + system.name_of({Section::Tracks, own})
                                                : list_names(system, {{Section::Tracks, std::min(own, other)},
                                                                      {Section::Tracks, std::max(own, other)}})) +
                                  ", which a body can slip through. If they should meet, give them the same point.";
      if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    }
  }
}

}  // namespace

void warn_of_loose_tracks(const System& system, std::vector<std::string>& warnings) {
  for (std::size_t index = 0; index < system.surfaces.size(); ++index) {
    if (!system.surfaces[index].bodies.empty()) warn_of_cracks(system, index, warnings);
  }
}

void warn_of_jumping_paths(const System& system, const Motion& before, const RunState& after,
                           std::vector<std::string>& warnings) {
  if (system.constraints.empty() && !system.body_contact && system.solids.empty()) return;
  for (const std::size_t body : system.prescribed) {
    const Vec2 was = before.position(body);
    if (norm(after.motion.position(body) - was) <= tolerance::jump * std::max(after.scales[body].length, norm(was)))
      continue;
    warnings.push_back(
        "The path of " + system.name_of(system.nodes[body].owner) +
        " jumps. It gives no speed to what it is linked to or lands on. For a sudden move, use a steep ramp.");
  }
}

std::string passage_warning(const System& system, const std::vector<PartRef>& bodies, std::size_t track) {
  return list_names(system, bodies) + (bodies.size() > 1 ? " go" : " goes") + " through the back of " +
         system.name_of({Section::Tracks, track}) +
         ", which pushes only from its other side. If that was not meant, flip the track.";
}

void warn_of_corners(const System& system, std::span<const Contact> before, std::span<const Impact> impacts,
                     RunState& state, std::vector<std::string>& warnings) {
  for (const auto& [struck, rebound] : impacts) {
    if (struck.kind != ContactKind::Track || system.surfaces[struck.other].is_wire || system.nodes[struck.body].turning)
      continue;
    const Track& track = system.surfaces[struck.other].track;
    const Piece& piece = track.piece(struck.piece);
    if (piece.spans_a_jump && norm(piece.end - piece.start) < tolerance::crack * track.size()) {
      warnings.push_back("A body runs into a step of " + length_text(system, norm(piece.end - piece.start)) + " in " +
                         system.name_of({Section::Tracks, struck.other}) + ", where its formula jumps at x = " +
                         rounded_text(piece.start.x) + ". If the two sides should meet, write them exactly.");
      continue;
    }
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
