#include "app/style/list_row.h"

#include <QPainter>
#include <algorithm>
#include <utility>

#include "app/style/button.h"
#include "app/style/theme.h"

namespace fb {

ListRow::ListRow(const QString& text, QWidget* parent) : QAbstractButton(parent) {
  set_label(text);
  setAttribute(Qt::WA_Hover);
  setCursor(Qt::PointingHandCursor);
  setFocusPolicy(Qt::TabFocus);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  connect(this, &ListRow::pressed, this, &finish_typing);
}

void ListRow::set_label(const QString& text) {
  setText(text);
  setShortcut({});
  setAccessibleName(text);
}

void ListRow::set_dot(std::function<QColor()> color) { dot_ = std::move(color); }

void ListRow::set_icon(Icon icon) { icon_ = icon; }

void ListRow::set_end_icon(Icon icon) {
  end_icon_ = icon;
  update();
}

void ListRow::set_readings(const QString& value, const QString& note) {
  if (value == value_ && note == note_) return;
  value_ = value;
  note_ = note;
  setAccessibleDescription((value + u' ' + note).trimmed());
  update();
}

QSize ListRow::sizeHint() const { return {120, touch_target}; }

void ListRow::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  if (isChecked() || isDown() || underMouse()) {
    painter.setBrush(isChecked() || isDown() ? theme().accent_soft : translucent(theme().text, 0.04));
    painter.drawRoundedRect(rect(), corner_radius, corner_radius);
  }
  QRect room = rect().adjusted(6, 0, -6, 0);
  if (dot_) {
    painter.setBrush(dot_());
    painter.drawEllipse(QPointF(room.left() + 9, height() / 2.0), 5.5, 5.5);
  } else if (icon_) {
    paint_icon(painter, *icon_, QRect(room.left(), (height() - 18) / 2, 18, 18), theme().muted);
  }
  if (dot_ || icon_) room.setLeft(room.left() + 26);
  room = paint_end(painter, room);
  painter.setFont(font());
  painter.setPen(isChecked() ? theme().accent : theme().text);
  painter.drawText(room, Qt::AlignVCenter, fontMetrics().elidedText(text(), Qt::ElideRight, room.width()));
  paint_focus_ring(painter, *this, rect(), corner_radius);
}

QRect ListRow::paint_end(QPainter& painter, QRect room) const {
  const auto write = [&](const QString& text, const QFont& lettering, const QColor& color, int least_width) {
    if (text.isEmpty()) return;
    painter.setFont(lettering);
    painter.setPen(color);
    painter.drawText(room, Qt::AlignVCenter | Qt::AlignRight, text);
    room.setRight(room.right() - std::max(least_width, painter.fontMetrics().horizontalAdvance(text) + 8));
  };
  if (end_icon_) {
    paint_icon(painter, *end_icon_, QRect(room.right() - 17, (height() - 18) / 2, 18, 18), theme().muted);
    room.setRight(room.right() - 24);
  }
  write(note_, ui_font(13), theme().muted, value_.isEmpty() ? 0 : note_width);
  write(value_, ui_font(14, QFont::DemiBold), theme().text, 0);
  return room;
}

}  // namespace fb
