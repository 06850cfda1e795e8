#include "app/style/toggle.h"

#include <QPainter>

#include "app/style/button.h"
#include "app/style/theme.h"

namespace fb {
namespace {

constexpr QSize switch_size(46, 28);

}  // namespace

Toggle::Toggle(const QString& text, QWidget* parent) : QAbstractButton(parent) {
  setText(text);
  setAccessibleName(text);
  setCheckable(true);
  setCursor(Qt::PointingHandCursor);
  setFocusPolicy(Qt::TabFocus);
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  connect(this, &Toggle::pressed, this, &finish_typing);
}

QSize Toggle::sizeHint() const {
  return {fontMetrics().horizontalAdvance(text()) + 12 + switch_size.width(), touch_target};
}

void Toggle::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(isEnabled() ? theme().text : theme().faint);
  painter.drawText(rect(), Qt::AlignVCenter,
                   fontMetrics().elidedText(text(), Qt::ElideRight, width() - switch_size.width() - 8));

  const QRectF slot(QPointF(width() - switch_size.width(), (height() - switch_size.height()) / 2.0), switch_size);
  const double radius = slot.height() / 2;
  painter.setPen(Qt::NoPen);
  painter.setBrush(isChecked() ? theme().accent : theme().faint);
  painter.drawRoundedRect(slot, radius, radius);
  painter.setBrush(Qt::white);
  painter.drawEllipse(QPointF(isChecked() ? slot.right() - radius : slot.left() + radius, slot.center().y()),
                      radius - 3, radius - 3);
  paint_focus_ring(painter, *this, rect(), corner_radius);
}

}  // namespace fb
