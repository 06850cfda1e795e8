#include "app/style/card.h"

#include <QPainter>

#include "app/style/theme.h"

namespace fb {

void paint_card(QPainter& painter, const QRectF& box) {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(theme().border);
  painter.setBrush(theme().surface);
  painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), card_radius, card_radius);
}

Card::Card(QWidget* parent) : QWidget(parent) { setAttribute(Qt::WA_NoMousePropagation); }

void Card::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  paint_card(painter, rect());
}

Pane::Pane(Qt::Edges lines, QWidget* parent) : QWidget(parent), lines_(lines) {}

void Pane::set_lines(Qt::Edges lines) {
  lines_ = lines;
  update();
}

void Pane::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), theme().surface);
  if (lines_.testFlag(Qt::TopEdge)) painter.fillRect(0, 0, width(), 1, theme().border);
  if (lines_.testFlag(Qt::BottomEdge)) painter.fillRect(0, height() - 1, width(), 1, theme().border);
  if (lines_.testFlag(Qt::LeftEdge)) painter.fillRect(0, 0, 1, height(), theme().border);
  if (lines_.testFlag(Qt::RightEdge)) painter.fillRect(width() - 1, 0, 1, height(), theme().border);
}

}  // namespace fb
