#include "engine/events/visits.h"

namespace fb {
namespace {

class VisitSearch {
 public:
  VisitSearch(const Step& step, std::size_t body, double reach, const Piece& piece)
      : step_(step),
        body_(body),
        margin_(reach + extent(piece.end - piece.start)),
        around_(piece.box.grown(reach + margin_)) {
    // The factor of each term changes with θ at a rate of at most 1.
    for (std::size_t term = 0; term < step.terms; ++term)
      top_speed_ += extent(step.coefficient(2 * body, term)) / step.length;
  }

  void add(Visit stretch, Visits& visits) const {
    const double middle = (stretch.from + stretch.to) / 2;
    const double stray = top_speed_ * (stretch.to - middle);
    const Vec2 place = step_.component_at(2 * body_, middle);
    const double outside = std::max(
        {around_.low.x - place.x, place.x - around_.high.x, around_.low.y - place.y, place.y - around_.high.y});
    if (outside > stray) return;
    if (outside + stray > margin_ && middle > stretch.from && middle < stretch.to) {
      add({stretch.from, middle}, visits);
      add({middle, stretch.to}, visits);
    } else if (!visits.empty() && visits.back().to == stretch.from) {
      visits.back().to = stretch.to;
    } else {
      visits.push_back(stretch);
    }
  }

 private:
  const Step& step_;
  std::size_t body_;
  double margin_;
  Box around_;
  double top_speed_ = 0;
};

}  // namespace

// What is sunk into a soft track may be at any depth. Where the track moves, the step does not bound its speed.
Visits visits_to(const System& system, const Step& step, const Contact& contact, double elapsed) {
  if (contact.kind != ContactKind::Track && contact.kind != ContactKind::Edge) return {Visit{0, elapsed}};
  const Surface& surface = system.surfaces[contact.other];
  const Piece& piece = surface.track.piece(contact.piece);
  if (piece.shape != PieceShape::Formula || surface.frame || contact.law.is_soft()) return {Visit{0, elapsed}};
  Visits visits;
  VisitSearch(step, contact.body, system.nodes[contact.body].reach, piece).add({0, elapsed}, visits);
  return visits;
}

}  // namespace fb
