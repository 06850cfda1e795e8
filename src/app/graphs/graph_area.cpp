#include "app/graphs/graph_area.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "app/document/document.h"
#include "app/graphs/graph_card.h"
#include "app/graphs/graph_offers.h"
#include "app/style/button.h"
#include "app/style/theme.h"

namespace fb {
namespace {

constexpr int graph_gap = 12;
constexpr int least_card_width = 236;
constexpr int side_column_width = 52;

}  // namespace

GraphArea::GraphArea(Document& document, Playback& playback, QWidget* parent)
    : QWidget(parent),
      document_(document),
      playback_(playback),
      add_(Button::icon_only(Icon::Plus, tr("Add a graph"), Button::Look::Plain, this)),
      previous_(Button::icon_only(Icon::Back, tr("Earlier graphs"), Button::Look::Link, this)),
      next_(Button::icon_only(Icon::Forward, tr("More graphs"), Button::Look::Link, this)) {
  setAccessibleName(tr("Graphs"));
  connect(add_, &Button::clicked, this, [this] { offer_graphs(*add_, document_); });
  connect(previous_, &Button::clicked, this, [this] { turn_page(-1); });
  connect(next_, &Button::clicked, this, [this] { turn_page(1); });
  connect(&document, &Document::world_changed, this, &GraphArea::follow_world);
  connect(&document, &Document::opened, this, [this] {
    // Cards of the earlier world would show its curves until the new run arrives.
    qDeleteAll(cards_);
    cards_.assign(document_.world().graphs.size(), nullptr);
    first_ = 0;
    enlarged_ = false;
    lay_out();
  });
  follow_world();
}

QSize GraphArea::sizeHint() const { return {600, 230}; }

void GraphArea::follow_world() {
  const std::size_t count = document_.world().graphs.size();
  if (count == cards_.size()) return;
  if (count > cards_.size() && !cards_.empty()) first_ = count - 1;
  for (; cards_.size() > count; cards_.pop_back()) {
    if (cards_.back() == nullptr) continue;
    cards_.back()->hide();
    cards_.back()->deleteLater();
  }
  cards_.resize(count);
  lay_out();
}

GraphCard* GraphArea::card(std::size_t graph) {
  if (cards_[graph] == nullptr) {
    cards_[graph] = new GraphCard(document_, playback_, graph, this);
    connect(cards_[graph], &GraphCard::enlarge_toggled, this, [this, graph] {
      enlarged_ = !enlarged_;
      first_ = graph;
      lay_out();
    });
  }
  return cards_[graph];
}

std::size_t GraphArea::page_size() const {
  const int fitting = (width() - side_column_width - 2 * graph_gap) / (least_card_width + graph_gap);
  return enlarged_ ? 1 : static_cast<std::size_t>(std::clamp(fitting, 1, 4));
}

void GraphArea::turn_page(int direction) {
  first_ = direction > 0 ? first_ + page_size() : first_ - std::min(first_, page_size());
  lay_out();
}

void GraphArea::lay_out() {
  const std::size_t shown = std::min(page_size(), cards_.size());
  first_ = std::min(first_, cards_.size() - shown);
  const QRect room = rect().adjusted(graph_gap, graph_gap + 1, -graph_gap, -graph_gap);
  const int pitch = (room.width() - side_column_width) / std::max(1, static_cast<int>(shown));
  for (std::size_t graph = 0; graph < cards_.size(); ++graph) {
    if (graph >= first_ && graph < first_ + shown) {
      card(graph)->setGeometry(room.left() + static_cast<int>(graph - first_) * pitch, room.top(), pitch - graph_gap,
                               room.height());
      card(graph)->set_enlarged(enlarged_);
      card(graph)->show();
    } else if (cards_[graph] != nullptr) {
      cards_[graph]->hide();
    }
  }

  const bool paged = shown < cards_.size();
  QRect side = cards_.empty() ? room : room.adjusted(room.width() - side_column_width, 0, 0, 0);
  previous_->setGeometry(side.left(), side.top(), side_column_width, touch_target);
  next_->setGeometry(previous_->geometry().translated(0, touch_target));
  previous_->setVisible(paged);
  next_->setVisible(paged);
  previous_->setEnabled(first_ > 0);
  next_->setEnabled(first_ + shown < cards_.size());
  if (paged) side.setTop(side.top() + 2 * touch_target + 4);
  add_->setGeometry(side);
  add_->set_text_shown(cards_.empty());
  update();
}

void GraphArea::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), theme().sunken);
  painter.fillRect(0, 0, width(), 1, theme().border);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(theme().border);
  painter.drawRoundedRect(QRectF(add_->geometry()).adjusted(0.5, 0.5, -0.5, -0.5), card_radius, card_radius);
}

void GraphArea::resizeEvent(QResizeEvent* /*event*/) { lay_out(); }

void GraphArea::mousePressEvent(QMouseEvent* event) {
  pressed_at_ = event->globalPosition();
  since_press_.start();
}

// A quick stroke turns the page; a slow one has been reading values off a card.
void GraphArea::mouseReleaseEvent(QMouseEvent* event) {
  const double travel = event->globalPosition().x() - pressed_at_.x();
  if (since_press_.isValid() && since_press_.elapsed() < 400 && std::abs(travel) > 60) turn_page(travel < 0 ? 1 : -1);
  since_press_.invalidate();
}

void GraphArea::wheelEvent(QWheelEvent* event) {
  wheel_travel_ += event->angleDelta().x() + event->angleDelta().y();
  if (std::abs(wheel_travel_) < QWheelEvent::DefaultDeltasPerStep) return;
  turn_page(wheel_travel_ < 0 ? 1 : -1);
  wheel_travel_ = 0;
}

}  // namespace fb
