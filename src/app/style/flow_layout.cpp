#include "app/style/flow_layout.h"

#include <algorithm>

#include "app/style/theme.h"

namespace fb {

FlowLayout::FlowLayout(QWidget* parent, int gap, int column_width)
    : QLayout(parent), gap_(gap), column_width_(column_width) {
  setContentsMargins({});
}

FlowLayout::~FlowLayout() { qDeleteAll(items_); }

void FlowLayout::addItem(QLayoutItem* item) { items_.append(item); }

int FlowLayout::count() const { return static_cast<int>(items_.size()); }

QLayoutItem* FlowLayout::itemAt(int index) const { return items_.value(index); }

QLayoutItem* FlowLayout::takeAt(int index) {
  return index >= 0 && index < items_.size() ? items_.takeAt(index) : nullptr;
}

int FlowLayout::heightForWidth(int width) const {
  int height = 0;
  for (const QRect& place : places(width)) height = std::max(height, place.y() + place.height());
  return height;
}

QSize FlowLayout::sizeHint() const { return {std::max(column_width_, touch_target), touch_target}; }

void FlowLayout::setGeometry(const QRect& area) {
  QLayout::setGeometry(area);
  int index = 0;
  for (const QRect& place : places(area.width())) itemAt(index++)->setGeometry(place.translated(area.topLeft()));
}

std::vector<QRect> FlowLayout::places(int width) const {
  const int columns = std::max(1, (width + gap_) / (column_width_ + gap_));
  std::vector<QRect> all;
  QPoint next;
  int row_height = 0;
  for (const QLayoutItem* item : items_) {
    if (item->isEmpty()) {
      all.emplace_back();
      continue;
    }
    const int wide = column_width_ > 0 ? (width + gap_) / columns - gap_ : std::min(width, item->sizeHint().width());
    const int high = item->hasHeightForWidth() ? item->heightForWidth(wide) : item->sizeHint().height();
    if (next.x() > 0 && next.x() + wide > width) {
      next = {0, next.y() + row_height + gap_};
      row_height = 0;
    }
    all.emplace_back(next, QSize(wide, high));
    next.rx() += wide + gap_;
    row_height = std::max(row_height, high);
  }
  return all;
}

}  // namespace fb
