#include "app/features/graphs/graph_gestures.h"

#include <cmath>

#include "app/features/graphs/graph_area.h"
#include "app/features/graphs/graph_card.h"

namespace fb {
namespace {

constexpr double least_swipe = 60;
constexpr double least_spread = 1.25;

}  // namespace

GraphGestures::Feed::Feed(GraphGestures& owner) : PointerFeed(owner.area_, owner.recognizer_), owner_(owner) {}

void GraphGestures::Feed::prepare_for_press() {
  owner_.spread_ = 1;
  owner_.area_.setFocus(Qt::MouseFocusReason);
}

// A pinch that comes as the wheel has no beginning, so each that has had its effect makes way for the next.
void GraphGestures::Feed::magnify(QPointF at, double factor) {
  owner_.pinch(at, at, factor);
  if (owner_.spread_ > least_spread || owner_.spread_ < 1 / least_spread) owner_.spread_ = 1;
}

void GraphGestures::Feed::scroll(const QWheelEvent& event) {
  if (const int direction = wheel_.pages_for(event); direction != 0) owner_.area_.turn_page(direction);
}

GraphGestures::GraphGestures(GraphArea& area) : area_(area), recognizer_(*this), feed_(*this) {}

void GraphGestures::tap(QPointF at) {
  if (GraphCard* card = area_.card_at(at)) card->setFocus(Qt::MouseFocusReason);
}

void GraphGestures::double_tap(QPointF at) {
  if (const GraphCard* card = area_.card_at(at)) {
    area_.remove(card->graph());
  } else {
    area_.offer_more();
  }
}

void GraphGestures::context_tap(QPointF at) {
  if (GraphCard* card = area_.card_at(at)) {
    area_.offer_actions(*card);
  } else {
    area_.offer_more();
  }
}

void GraphGestures::two_finger_tap(QPointF first, QPointF second) {
  const GraphCard* card = area_.card_at((first + second) / 2);
  if (card == nullptr) card = area_.card_at(first);
  if (card != nullptr) emit area_.export_requested(card->graph());
}

void GraphGestures::hold(std::optional<QPointF> at) { area_.point_at(at); }

// With no other page to turn to, any drag reads off values.
void GraphGestures::begin_drag(QPointF from, DragKind kind) {
  swipe_from_ = kind == DragKind::Plain && area_.is_paged() ? std::optional(from.x()) : std::nullopt;
}

void GraphGestures::drag_to(QPointF at) {
  dragged_to_ = at;
  if (!swipe_from_) area_.point_at(at);
}

void GraphGestures::end_drag() {
  const double travel = dragged_to_.x() - swipe_from_.value_or(dragged_to_.x());
  if (std::abs(travel) > least_swipe) area_.turn_page(travel < 0 ? 1 : -1);
  cancel_drag();
}

void GraphGestures::cancel_drag() { area_.point_at(std::nullopt); }

void GraphGestures::pinch(QPointF /*from*/, QPointF to, double factor) {
  spread_ *= factor;
  const GraphCard* card = area_.card_at(to);
  if (card != nullptr && spread_ > least_spread) area_.enlarge(card->graph());
  if (spread_ < 1 / least_spread) area_.restore();
}

}  // namespace fb
