#include "app/input/key_filter.h"

#include <QKeyEvent>

#include "app/input/interaction.h"
#include "app/view/world_view.h"
#include "document/document.h"
#include "document/playback.h"

namespace fb {
namespace {

Vec2 arrow_direction(int key) {
  switch (key) {
    case Qt::Key_Left: return {-1, 0};
    case Qt::Key_Right: return {1, 0};
    case Qt::Key_Up: return {0, 1};
    case Qt::Key_Down: return {0, -1};
    default: return {};
  }
}

}  // namespace

KeyFilter::KeyFilter(Document& document, Playback& playback, WorldView& view, Interaction& interaction)
    : QObject(&interaction), document_(document), playback_(playback), view_(view), interaction_(interaction) {
  view.installEventFilter(this);
}

bool KeyFilter::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::KeyPress) return press(dynamic_cast<QKeyEvent&>(*event));
  if (event->type() == QEvent::KeyRelease) {
    const auto& key = dynamic_cast<QKeyEvent&>(*event);
    if (!key.isAutoRepeat() && held_arrows_.erase(key.key()) > 0) follow_arrows();
  } else if (event->type() == QEvent::FocusOut && !held_arrows_.empty()) {
    held_arrows_.clear();
    follow_arrows();
  }
  return false;
}

void KeyFilter::follow_arrows() {
  Vec2 sum;
  for (const int key : held_arrows_) sum += arrow_direction(key);
  playback_.steer(sum);
  if (!held_arrows_.empty()) return;
  is_steering_ = false;
  interaction_.end_nudges();
}

bool KeyFilter::press(const QKeyEvent& event) {
  Commands& commands = interaction_.commands();
  if (const Vec2 along = arrow_direction(event.key()); along != Vec2{}) {
    held_arrows_.insert(event.key());
    follow_arrows();
    is_steering_ = is_steering_ || (playback_.is_playing() && !steerable_bodies(document_.world()).empty());
    if (is_steering_) return true;
    interaction_.nudge(along, event.modifiers().testFlag(Qt::ShiftModifier) ? DragKind::Held : DragKind::Plain);
    return true;
  }
  const QPointF middle = view_.camera().viewport().center();
  if (event.key() == Qt::Key_N) {
    commands.select_next(event.modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
  } else if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) {
    commands.inspect(document_.selection());
  } else if (event.key() == Qt::Key_A) {
    commands.offer_parts(std::nullopt, middle);
  } else if (event.key() == Qt::Key_M || event.key() == Qt::Key_Menu) {
    commands.offer_actions(middle);
  } else {
    return false;
  }
  return true;
}

}  // namespace fb
