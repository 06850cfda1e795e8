#include "app/features/graphs/graph_area.h"

#include <QKeyEvent>
#include <QPainter>
#include <algorithm>

#include "app/features/graphs/graph_card.h"
#include "app/features/graphs/graph_offers.h"
#include "app/features/graphs/graph_probe.h"
#include "app/style/button.h"
#include "app/style/popover.h"
#include "app/style/theme.h"
#include "document/document.h"
#include "document/playback.h"
#include "model/edits.h"

namespace fb {
namespace {

constexpr int graph_gap = 12;
constexpr int least_card_width = 200;
constexpr int least_card_height = GraphArea::least_height - 4;
constexpr int side_column_width = 52;

}  // namespace

GraphArea::GraphArea(Document& document, Playback& playback, Jobs& jobs, QWidget* parent)
    : QWidget(parent),
      document_(document),
      playback_(playback),
      jobs_(jobs),
      add_(Button::icon_only(Icon::Plus, tr("Add a graph"), Button::Look::Plain, this)),
      previous_(Button::icon_only(Icon::Back, tr("Earlier graphs"), Button::Look::Link, this)),
      next_(Button::icon_only(Icon::Forward, tr("More graphs"), Button::Look::Link, this)) {
  setAccessibleName(tr("Graphs"));
  connect(add_, &Button::clicked, this, &GraphArea::offer_more);
  connect(previous_, &Button::clicked, this, [this] { turn_page(-1); });
  connect(next_, &Button::clicked, this, [this] { turn_page(1); });
  connect(&document, &Document::world_changed, this, &GraphArea::follow_world);
  connect(&document, &Document::opened, this, [this] {
    // Cards of the earlier world would show its curves until the new run arrives.
    qDeleteAll(cards_);
    cards_.assign(document_.world().graphs.size(), nullptr);
    first_ = 0;
    enlarged_ = full_screen_ = false;
    lay_out();
  });
  follow_world();
}

QSize GraphArea::sizeHint() const { return {600, least_height}; }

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
    connect(cards_[graph], &GraphCard::menu_requested, this, [this, graph] { offer_actions(*cards_[graph]); });
  }
  return cards_[graph];
}

GraphCard* GraphArea::card_at(QPointF position) const {
  const auto found = std::ranges::find_if(cards_, [position](const GraphCard* card) {
    return card != nullptr && !card->isHidden() && card->geometry().contains(position.toPoint());
  });
  return found != cards_.end() ? *found : nullptr;
}

QSize GraphArea::page_shape() const {
  if (enlarged_) return {1, 1};
  const int count = std::clamp(static_cast<int>(cards_.size()), 1, 4);
  const int across =
      std::clamp((width() - side_column_width - 2 * graph_gap) / (least_card_width + graph_gap), 1, count);
  if (count > 1 && height() >= 2 * least_card_height && (across < count || 2 * height() > width()))
    return {std::min(across, (count + 1) / 2), 2};
  return {across, 1};
}

std::size_t GraphArea::page_size() const {
  return static_cast<std::size_t>(page_shape().width() * page_shape().height());
}

void GraphArea::enlarge(std::size_t graph) {
  enlarged_ = true;
  first_ = graph;
  emit enlarged_changed();
  lay_out();
}

void GraphArea::restore() {
  enlarged_ = full_screen_ = false;
  emit enlarged_changed();
  first_ -= first_ % page_size();
  lay_out();
}

void GraphArea::remove(std::size_t graph) {
  const QString text = tr("Removed %1").arg(card(graph)->legend().title);
  if (!document_.edit(tr("Remove graph"), [graph](World& world) { remove_part(world, {Section::Graphs, graph}); }))
    emit removed(text);
}

void GraphArea::offer_more() { offer_graphs(*add_, document_); }

GraphArea::Actions GraphArea::measuring_actions(GraphCard& card) {
  const auto put_away = [&card] { delete card.findChild<GraphProbe*>(); };
  const auto probe = [this, &card, put_away](std::optional<double> area_from) {
    return [this, &card, put_away, area_from] {
      put_away();
      new GraphProbe(card, document_, playback_, jobs_, area_from);
    };
  };
  Actions actions{{tr("Slope at the playhead"), probe(std::nullopt)}};
  if (card.series() != nullptr && card.series()->x.formula == "t") {
    actions.emplace_back(tr("Area from the start"), probe(playback_.start_time()));
    if (!playback_.is_at_start()) actions.emplace_back(tr("Area from here"), probe(playback_.time()));
  }
  if (card.findChild<GraphProbe*>() != nullptr) actions.emplace_back(tr("Stop measuring"), put_away);
  return actions;
}

void GraphArea::offer_actions(GraphCard& card) {
  const std::size_t graph = card.graph();
  Actions actions{
      {tr("Edit"),
       [this, graph] {
         document_.select(PartRef{Section::Graphs, graph});
       }},
      {enlarged_ ? tr("Restore") : tr("Enlarge"), [this, graph] { enlarged_ ? restore() : enlarge(graph); }},
      {full_screen_ ? tr("Leave full screen") : tr("Full screen"),
       [this, graph] { std::exchange(full_screen_, true) ? restore() : enlarge(graph); }},
      {tr("Export…"), [this, graph] { emit export_requested(graph); }},
      {tr("Remove"), [this, graph] { remove(graph); }}};
  const Actions measuring = measuring_actions(card);
  actions.insert(actions.begin() + 1, measuring.begin(), measuring.end());
  QStringList names;
  for (const auto& action : actions) names.append(action.first);
  offer_choices(card, names, -1, [actions](int index) { actions.at(static_cast<std::size_t>(index)).second(); });
}

void GraphArea::point_at(std::optional<QPointF> position) {
  const GraphCard* pointed = position ? card_at(*position) : nullptr;
  for (GraphCard* card : cards_) {
    if (card != nullptr)
      card->point_at(position && card == pointed ? std::optional(*position - card->pos()) : std::nullopt);
  }
}

std::function<void()> GraphArea::command_of(int key) {
  const auto* focused = qobject_cast<GraphCard*>(focusWidget());
  switch (key) {
    case Qt::Key_Plus:
    case Qt::Key_Equal: return [this] { offer_more(); };
    case Qt::Key_PageUp: return [this] { turn_page(-1); };
    case Qt::Key_PageDown: return [this] { turn_page(1); };
    case Qt::Key_Delete:
    case Qt::Key_Backspace:
      if (focused != nullptr) return [this, graph = focused->graph()] { remove(graph); };
      [[fallthrough]];
    default: return {};
  }
}

bool GraphArea::event(QEvent* event) {
  const bool is_key = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
  const auto command = is_key ? command_of(static_cast<QKeyEvent*>(event)->key()) : nullptr;
  if (!command) return QWidget::event(event);
  if (event->type() == QEvent::KeyPress) command();
  event->accept();
  return true;
}

void GraphArea::turn_page(int direction) {
  first_ = direction > 0 ? first_ + page_size() : first_ - std::min(first_, page_size());
  lay_out();
}

void GraphArea::lay_out() {
  if (!isVisible()) return;
  const std::size_t shown = std::min(page_size(), cards_.size());
  first_ = std::min(first_, cards_.size() - shown);
  const QRect room = rect().adjusted(graph_gap, 9, -graph_gap, -8);
  const QSize shape = page_shape();
  const QSize pitch((room.width() - side_column_width) / shape.width(), (room.height() + graph_gap) / shape.height());
  for (std::size_t graph = 0; graph < cards_.size(); ++graph) {
    if (graph >= first_ && graph < first_ + shown) {
      const int row = static_cast<int>(graph - first_) / shape.width();
      const int column = static_cast<int>(graph - first_) % shape.width();
      card(graph)->setGeometry(
          {room.topLeft() + QPoint(column * pitch.width(), row * pitch.height()), pitch - QSize(graph_gap, graph_gap)});
      card(graph)->show();
    } else if (cards_[graph] != nullptr) {
      cards_[graph]->hide();
    }
  }

  const bool paged = is_paged();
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

void GraphArea::showEvent(QShowEvent* /*event*/) { lay_out(); }

void GraphArea::resizeEvent(QResizeEvent* /*event*/) { lay_out(); }

}  // namespace fb
