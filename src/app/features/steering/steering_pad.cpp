#include "app/features/steering/steering_pad.h"

#include <QMouseEvent>
#include <QPainter>
#include <array>

#include "app/input/touch_router.h"
#include "app/style/icons.h"
#include "app/style/theme.h"
#include "app/view/camera.h"
#include "document/document.h"
#include "document/playback.h"

namespace fb {
namespace {

constexpr double dead_radius = 10;
// An axis takes part in a push from 22.5° away from the other.
constexpr double sine_of_half_sector = 0.38;

}  // namespace

SteeringPad::SteeringPad(Document& document, Playback& playback, QWidget* parent)
    : QWidget(parent), playback_(playback) {
  setAccessibleName(tr("Steering pad"));
  setAccessibleDescription(tr("Hold a side to push the steerable body. The arrow keys do the same."));
  setAttribute(Qt::WA_NoMousePropagation);
  TouchRouter::give_any_finger(*this);
  setFixedSize(3 * touch_target, 3 * touch_target);
  hide();
  connect(&playback, &Playback::frame_changed, this, &SteeringPad::follow_frame);
  connect(&document, &Document::world_changed, this, [this, &document] {
    bodies_ = steerable_bodies(document.world());
    setVisible(!bodies_.empty());
  });
}

void SteeringPad::follow_frame() {
  Vec2 push;
  for (const std::size_t body : bodies_) push += playback_.input_log().push_at(body, playback_.time());
  if (std::exchange(shown_push_, push) != push) update();
}

void SteeringPad::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const QPointF middle = QRectF(rect()).center();
  painter.setPen(theme().border);
  painter.setBrush(theme().surface);
  painter.drawEllipse(middle, width() / 2.0 - 1, height() / 2.0 - 1);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme().border);
  painter.drawEllipse(middle, 4, 4);
  painter.setBrush(theme().accent_soft);
  constexpr std::array<std::pair<Icon, Vec2>, 4> sides{
      {{Icon::Back, {-1, 0}}, {Icon::Forward, {1, 0}}, {Icon::Up, {0, 1}}, {Icon::Down, {0, -1}}}};
  for (const auto& [icon, along] : sides) {
    const QPointF centre = middle + 41 * on_screen(along);
    const bool is_lit = dot(shown_push_, along) > 0;
    if (is_lit) painter.drawEllipse(centre, 20, 20);
    paint_icon(painter, icon, {centre - QPointF(12, 12), QSizeF(24, 24)}, is_lit ? theme().accent : theme().text);
  }
}

void SteeringPad::mousePressEvent(QMouseEvent* event) {
  mouseMoveEvent(event);
  playback_.play();
}

void SteeringPad::mouseMoveEvent(QMouseEvent* event) {
  const Vec2 offset = in_world(event->position() - QRectF(rect()).center());
  const auto share = [&](double length) {
    return norm(offset) > dead_radius && std::abs(length) > sine_of_half_sector * norm(offset)
               ? std::copysign(1.0, length)
               : 0;
  };
  playback_.steer({share(offset.x), share(offset.y)});
}

void SteeringPad::mouseReleaseEvent(QMouseEvent* /*event*/) { playback_.steer({}); }

void SteeringPad::hideEvent(QHideEvent* /*event*/) { playback_.steer({}); }

}  // namespace fb
