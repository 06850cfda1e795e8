#include "engine/events/visits.h"

namespace fb {
namespace {

class VisitSearch {
 public:
  VisitSearch(const Step& step, std::size_t body, double reach, const Piece& piece,
              const std::optional<BodyFrame>& frame)
      : step_(step),
        body_(body),
        frame_(frame),
        margin_(reach + extent(piece.end - piece.start)),
        around_(piece.box.grown(reach + margin_)) {
    double travel = most_travel(body);
    if (frame) travel += most_travel(frame->centre.node);
    if (frame && frame->centre.turning) {
      const double furthest = norm(step.start.position(body) - step.start.position(frame->centre.node)) + travel;
      travel += furthest * most_travel(frame->centre.turning->node) / frame->centre.turning->radius;
    }
    top_speed_ = travel / step.length;
  }

  void add(Visit stretch, Visits& visits) const {
    const double middle = (stretch.from + stretch.to) / 2;
    const double stray = top_speed_ * (stretch.to - middle);
    const Vec2 place = place_at(middle);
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
  // At its top speed, over the whole step. The factor of each term changes with θ at a rate of at most 1.
  [[nodiscard]] double most_travel(std::size_t node) const {
    double sum = 0;
    for (std::size_t term = 0; term < step_.terms; ++term) sum += extent(step_.coefficient(2 * node, term));
    return sum;
  }

  // As the track is drawn.
  [[nodiscard]] Vec2 place_at(double elapsed) const {
    const auto position = [&](std::size_t node) { return step_.component_at(2 * node, elapsed); };
    if (!frame_) return position(body_);
    const std::optional<Turning>& turning = frame_->centre.turning;
    const double angle = turning ? position(turning->node).x / turning->radius : 0;
    return frame_->origin + turned(position(body_) - position(frame_->centre.node), frame_->upright - angle);
  }

  const Step& step_;
  std::size_t body_;
  const std::optional<BodyFrame>& frame_;
  double margin_;
  Box around_;
  double top_speed_ = 0;
};

}  // namespace

Visits visits_to(const System& system, const Step& step, const Contact& contact, double elapsed) {
  if (contact.kind != ContactKind::Track && contact.kind != ContactKind::Edge) return {Visit{0, elapsed}};
  const Surface& surface = system.surfaces[contact.other];
  const Piece& piece = surface.track.piece(contact.piece);
  if (piece.shape != PieceShape::Formula || system.nodes[contact.body].path) return {Visit{0, elapsed}};
  Visits visits;
  VisitSearch(step, contact.body, system.nodes[contact.body].reach, piece, surface.frame).add({0, elapsed}, visits);
  return visits;
}

}  // namespace fb
