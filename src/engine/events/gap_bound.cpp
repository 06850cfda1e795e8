#include "engine/events/gap_bound.h"

#include "engine/collision/shape_pairs.h"

namespace fb {
namespace {

// The later terms of a step have a factor of at most θ.
template <class Coefficient>
double least_gain(const Step& step, Vec2 normal, const Coefficient& coefficient) {
  double gain = dot(normal, coefficient(0));
  for (std::size_t term = 1; term < step.terms; ++term) gain -= std::abs(dot(normal, coefficient(term)));
  return gain;
}

}  // namespace

// A prescribed body follows its path, and not the step.
std::optional<GapBound> bound_on_gap(const System& system, const Step& step, const Contact& contact) {
  if (contact.kind != ContactKind::Pair && contact.kind != ContactKind::Track) return std::nullopt;
  if (system.nodes[contact.body].path || system.nodes[contact.body].shows_its_angle) return std::nullopt;
  const Vec2 centre = step.start.position(contact.body);
  const auto own = [&](std::size_t term) { return step.coefficient(2 * contact.body, term); };
  if (is_between_centred_discs(system, contact) && !system.nodes[contact.other].path) {
    const Vec2 apart = centre - step.start.position(contact.other);
    const auto relative = [&](std::size_t term) { return own(term) - step.coefficient(2 * contact.other, term); };
    return GapBound{norm(apart) - contact.reach, least_gain(step, direction(apart), relative)};
  }
  if (contact.kind != ContactKind::Track || system.surfaces[contact.other].frame) return std::nullopt;
  const Piece& piece = system.surfaces[contact.other].track.piece(contact.piece);
  if (piece.shape != PieceShape::Line) return std::nullopt;
  const Vec2 normal = contact.side * left_of(piece.start_tangent);
  const double rounding = tolerance::amiss * piece.magnitude();
  return GapBound{dot(normal, centre - piece.start) - contact.reach - rounding, least_gain(step, normal, own)};
}

}  // namespace fb
