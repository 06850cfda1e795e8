#include "app/style/popover.h"

#include <QKeyEvent>
#include <QPainter>
#include <QVBoxLayout>
#include <algorithm>

#include "app/style/card.h"
#include "app/style/flick_area.h"
#include "app/style/list_row.h"
#include "app/style/theme.h"

namespace fb {
namespace {

constexpr int popover_margin = 8;
constexpr int popover_padding = 6;

int height_at(const QWidget* widget, int width) {
  if (widget == nullptr) return 0;
  return widget->hasHeightForWidth() ? widget->heightForWidth(width) : widget->sizeHint().height();
}

}  // namespace

Popover::Popover(QWidget& anchor, QWidget* content, int width, QWidget* footer)
    : QWidget(anchor.window()),
      anchor_(anchor.mapTo(anchor.window(), QPoint()), anchor.size()),
      width_(width),
      card_(new Card(this)),
      area_(new FlickArea),
      footer_(footer) {
  setAttribute(Qt::WA_DeleteOnClose);
  setAttribute(Qt::WA_NoMousePropagation);
  area_->set_content(content);
  area_->setMinimumHeight(touch_target);
  auto* column = new QVBoxLayout(card_);
  column->setContentsMargins(popover_padding, popover_padding, popover_padding, popover_padding);
  column->setSpacing(0);
  column->addWidget(area_, 1);
  if (footer != nullptr) {
    column->addWidget(footer);
    footer->installEventFilter(this);
  }
  content->installEventFilter(this);
  parentWidget()->installEventFilter(this);
  setGeometry(parentWidget()->rect());
  show();
  place();
  setFocus();
}

void Popover::place() {
  const int wide = std::min(width_, width() - 2 * popover_margin);
  const int inner = wide - 2 * popover_padding;
  const int wanted = height_at(area_->widget(), inner) + height_at(footer_, inner) + 2 * popover_padding;
  const int high = std::min(wanted, height() - 2 * popover_margin);
  const bool below = anchor_.bottom() + high + 2 * popover_margin <= height();
  const int top = below ? anchor_.bottom() + popover_margin : anchor_.top() - popover_margin - high;
  card_->setGeometry(std::clamp(anchor_.right() + 1 - wide, popover_margin, width() - wide - popover_margin),
                     std::max(top, popover_margin), wide, high);
  update();
}

bool Popover::event(QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride) return QWidget::event(event);
  // The window's shortcuts wait until it closes.
  event->accept();
  return true;
}

void Popover::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  paint_shadow(painter, card_->geometry());
}

void Popover::mousePressEvent(QMouseEvent* /*event*/) { close(); }

void Popover::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape) close();
}

bool Popover::eventFilter(QObject* watched, QEvent* event) {
  if (watched == parent()) {
    if (event->type() == QEvent::Resize) close();
  } else if (event->type() == QEvent::LayoutRequest) {
    place();
  }
  return QWidget::eventFilter(watched, event);
}

void offer_choices(QWidget& anchor, const QStringList& options, int current, const std::function<void(int)>& chosen) {
  auto* list = new QWidget;
  auto* column = new QVBoxLayout(list);
  column->setContentsMargins({});
  column->setSpacing(0);
  QList<ListRow*> rows;
  int widest = 0;
  for (const QString& option : options) {
    rows.append(new ListRow(option));
    column->addWidget(rows.last());
    widest = std::max(widest, rows.last()->fontMetrics().horizontalAdvance(option));
  }
  auto* popover = new Popover(anchor, list, std::max(160, widest + 64));
  for (int index = 0; index < rows.size(); ++index) {
    if (index == current) rows[index]->set_end_icon(Icon::Check);
    QObject::connect(rows[index], &ListRow::clicked, &anchor, [popover, chosen, index] {
      popover->close();
      chosen(index);
    });
  }
}

void paint_shadow(QPainter& painter, const QRectF& card) {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(translucent(Qt::black, theme().dark ? 0.05 : 0.014));
  for (int spread = 2; spread <= 14; spread += 2) {
    painter.drawRoundedRect(card.adjusted(-spread, 4 - spread, spread, 4 + spread), card_radius + spread,
                            card_radius + spread);
  }
}

}  // namespace fb
