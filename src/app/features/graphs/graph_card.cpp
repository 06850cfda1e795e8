#include "app/features/graphs/graph_card.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "app/style/button.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "app/view/plot.h"
#include "document/document.h"
#include "document/playback.h"
#include "model/display_kinds.h"
#include "model/parameters.h"

namespace fb {
namespace {

constexpr int graph_padding = 14;
constexpr int graph_title_height = 38;
constexpr int legend_line = 17;
constexpr int most_legend_lines = 3;
constexpr int least_plot_height = 160;

std::span<const double> first_of(const Series& series, std::size_t count) {
  return std::span(series.values).first(std::min(count, series.values.size()));
}

}  // namespace

GraphCard::GraphCard(Document& document, Playback& playback, std::size_t graph, QWidget* parent)
    : Card(parent),
      document_(document),
      playback_(playback),
      graph_(graph),
      plot_(new Plot(this)),
      menu_(Button::icon_only(Icon::More, tr("Graph %1 menu").arg(graph + 1), Button::Look::Plain, this)) {
  setAttribute(Qt::WA_NoMousePropagation, false);
  setMouseTracking(true);
  setFocusPolicy(Qt::TabFocus);
  setAccessibleName(tr("Graph %1").arg(graph + 1));
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  connect(menu_, &Button::clicked, this, &GraphCard::menu_requested);
  connect(plot_, &Plot::resized, this, &GraphCard::follow_frame);
  connect(&playback, &Playback::recording_changed, this, &GraphCard::follow_recording);
  connect(&playback, &Playback::frame_changed, this, &GraphCard::follow_frame);
  connect(&theme_notifier(), &ThemeNotifier::changed, this, &GraphCard::follow_recording);
}

const GraphSeries* GraphCard::series() const {
  const auto& graphs = playback_.recording().graphs;
  return graphs.size() == document_.world().graphs.size() && graph_ < graphs.size() ? &graphs[graph_] : nullptr;
}

const GraphSeries* GraphCard::ghost() const {
  const Recording* earlier = playback_.ghost();
  const GraphSeries* present = series();
  if (earlier == nullptr || present == nullptr || graph_ >= earlier->graphs.size()) return nullptr;
  const GraphSeries& graph = earlier->graphs[graph_];
  const bool is_the_same = graph.x.formula == present->x.formula &&
                           std::ranges::equal(graph.y, present->y, {}, &Series::formula, &Series::formula);
  return is_the_same ? &graph : nullptr;
}

void GraphCard::hide_menu() { menu_->hide(); }

void GraphCard::follow_recording() {
  const GraphSeries* graph = series();
  if (graph == nullptr || !isVisible()) return;
  legend_ = legend_of(document_.world(), document_.world().graphs[graph_], *graph);
  setAccessibleName(legend_.title);

  // Axes fit the whole timeline, so that they stand still while the curves grow.
  const std::size_t count = playback_.recording().count_until(playback_.end_time());
  Interval across;
  Interval up;
  across.include(first_of(graph->x, count));
  for (const Series& curve : graph->y) up.include(first_of(curve, count));
  if (const GraphSeries* earlier = ghost()) {
    for (const Series& curve : earlier->y)
      up.include(first_of(curve, playback_.ghost()->count_until(playback_.end_time())));
  }
  const bool against_time = graph->x.formula == "t" && playback_.end_time() > playback_.start_time();
  up = upright_axis(up);
  value_scale_ = std::max(std::abs(up.low), std::abs(up.high));
  plot_->set_axes(against_time ? Interval{playback_.start_time(), playback_.end_time()} : axis_around(across), up,
                  graph->x.unit);
  lay_out();
  follow_frame();
}

Interval GraphCard::upright_axis(Interval values) const {
  const Part& part = document_.world().graphs[graph_];
  if (part.has(axis_key::range)) {
    const Vec2 range = ParameterValues(document_.world()).evaluate(part, axis_key::range);
    if (range.x < range.y && std::isfinite(range.y - range.x)) return {range.x, range.y};
  }
  if (!part.get(axis_key::centered) || values.low > values.high) return axis_around(values);
  const double reach = std::max(std::abs(values.low), std::abs(values.high));
  return axis_around({-reach, reach});
}

void GraphCard::paint_picture(QPainter& painter, QSize size, Document& document, Playback& playback,
                              std::size_t graph) {
  GraphCard card(document, playback, graph);
  card.shows_whole_run_ = playback.is_at_start();
  card.hide_menu();
  card.setAttribute(Qt::WA_DontShowOnScreen);
  card.resize(size);
  card.show();
  card.render(&painter);
}

void GraphCard::follow_frame() {
  const GraphSeries* graph = series();
  if (graph == nullptr || !isVisible() || graph->y.size() != legend_.colors.size()) return;
  const auto& values = playback_.frame().graphs;
  GraphValues now{.y = std::vector(graph->y.size(), std::nan(""))};
  if (!shows_whole_run_ && graph_ < values.size() && values[graph_].y.size() == graph->y.size()) now = values[graph_];

  // Samples at this very instant may lie past an impact that the frame stands before.
  const double until = shows_whole_run_ ? playback_.end_time() : std::nextafter(playback_.time(), -infinity);
  const std::size_t count = playback_.recording().count_until(until);
  std::vector<PlotCurve> curves;
  for (std::size_t index = 0; index < graph->y.size(); ++index) {
    curves.push_back(
        {first_of(graph->x, count), first_of(graph->y[index], count), {now.x, now.y[index]}, legend_.colors[index]});
  }
  if (const GraphSeries* earlier = ghost()) {
    const std::size_t shown = playback_.ghost()->count_until(playback_.end_time());
    for (std::size_t index = 0; index < earlier->y.size(); ++index)
      curves.push_back({first_of(earlier->x, shown),
                        first_of(earlier->y[index], shown),
                        {std::nan(""), 0},
                        translucent(legend_.colors[index], 0.45),
                        Stroke::Dashes});
  }
  plot_->set_curves(curves);
  if (pointed_at_.isEmpty() && !shows_whole_run_) show_readings(now.y);
}

void GraphCard::show_readings(const std::vector<double>& values) {
  readings_.clear();
  for (const double value : values) {
    // A legend has little room, so a value far below the others' size gives up digits for its leading zeros.
    const bool is_slight = values.size() > 1 && std::abs(value) < value_scale_ / 100;
    readings_.append(format_digits(without_noise(value, value_scale_), is_slight ? 2 : 4));
  }
  update();
}

void GraphCard::point_at(std::optional<QPointF> position) {
  if (!position && pointed_at_.isEmpty()) return;
  const GraphSeries* graph = series();
  const Recording& recording = playback_.recording();
  const std::size_t count =
      position && graph != nullptr && !graph->y.empty() ? recording.count_until(playback_.time()) : 0;
  std::optional<std::size_t> nearest;
  double least = infinity;
  for (std::size_t index = 0; index < count; ++index) {
    const QPointF offset =
        plot_->point_at({graph->x.values[index], graph->y.front().values[index]}) + plot_->pos() - *position;
    const double distance = graph->x.formula == "t" ? std::abs(offset.x()) : std::hypot(offset.x(), offset.y());
    if (distance < least) {
      least = distance;
      nearest = index;
    }
  }
  std::vector<Vec2> marks;
  pointed_at_.clear();
  if (nearest && count > 1) {
    std::vector<double> values;
    for (const Series& curve : graph->y)
      marks.push_back({graph->x.values[*nearest], values.emplace_back(curve.values[*nearest])});
    const std::string time_unit = unit_text(dimension::time, document_.world().units());
    pointed_at_ = QStringLiteral("t = %1").arg(format_quantity(recording.times[*nearest], time_unit));
    if (graph->x.formula != "t") {
      pointed_at_.prepend(
          QStringLiteral("%1 = %2, ").arg(to_qt(graph->x.formula), format_quantity(marks.front().x, graph->x.unit)));
    }
    show_readings(values);
  } else {
    follow_frame();
  }
  plot_->set_marks(marks);
}

void GraphCard::lay_out() {
  menu_->setGeometry(width() - touch_target, 0, touch_target, touch_target);
  legend_places_.clear();
  const QFontMetrics metrics(ui_font(11));
  const int room = width() - 2 * graph_padding;
  const int reading = std::max(metrics.horizontalAdvance(QStringLiteral("−0.0000")),
                               metrics.horizontalAdvance(format_digits(-value_scale_, 4)));
  QPoint next(0, 0);
  for (const QString& name : legend_.names.size() > 1 ? legend_.names : QStringList()) {
    const int wide = std::min(room, metrics.horizontalAdvance(name + u' ') + reading + 18);
    if (next.x() + wide > room) next = {0, next.y() + legend_line};
    const int plot_top = graph_title_height - 5 + next.y() + legend_line;
    if (next.y() >= most_legend_lines * legend_line || (next.y() > 0 && height() - plot_top - 2 < least_plot_height))
      break;
    legend_places_.emplace_back(next + QPoint(graph_padding, graph_title_height - 5), QSize(wide, legend_line));
    next.rx() += wide;
  }
  const int top = legend_places_.empty() ? graph_title_height : legend_places_.back().bottom() + 1;
  plot_->setGeometry(graph_padding - 4, top, width() - 2 * graph_padding + 8, height() - top - 2);
  menu_->raise();
}

void GraphCard::paintEvent(QPaintEvent* event) {
  Card::paintEvent(event);
  QPainter painter(this);
  paint_focus_ring(painter, *this, rect(), card_radius);
  QRect line(graph_padding, 0, width() - graph_padding - touch_target, touch_target);
  if (readings_.size() == 1) {
    painter.setFont(ui_font(15, QFont::DemiBold));
    painter.setPen(theme().text);
    painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, readings_.first());
    line.setRight(line.right() - painter.fontMetrics().horizontalAdvance(readings_.first()) - 6);
  }
  if (pointed_at_.isEmpty()) {
    painter.setFont(ui_font(13, QFont::Medium));
    painter.setPen(theme().muted);
    painter.drawText(line, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(legend_.title, Qt::ElideRight, line.width()));
  } else {
    const bool fits = QFontMetrics(ui_font(13, QFont::Medium)).horizontalAdvance(pointed_at_) <= line.width();
    painter.setFont(ui_font(fits ? 13 : 11, QFont::Medium));
    painter.setPen(theme().accent);
    painter.drawText(line, Qt::AlignVCenter,
                     fits ? pointed_at_ : QString(pointed_at_).replace(QStringLiteral(", t"), QStringLiteral("\nt")));
  }
  paint_legend(painter);
}

void GraphCard::paint_legend(QPainter& painter) const {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(ui_font(11));
  for (std::size_t index = 0; index < legend_places_.size(); ++index) {
    const QRect place = legend_places_[index];
    painter.setPen(Qt::NoPen);
    painter.setBrush(legend_.colors[index]);
    painter.drawEllipse(QPointF(place.left() + 4, place.top() + legend_line / 2.0), 3.5, 3.5);
    const auto at = static_cast<qsizetype>(index);
    const QString name =
        painter.fontMetrics().elidedText(legend_.names[at], Qt::ElideMiddle, place.width() - 56) + u' ';
    painter.setPen(theme().muted);
    painter.drawText(place.adjusted(12, 0, 0, 0), Qt::AlignVCenter, name);
    painter.setPen(theme().text);
    painter.drawText(place.adjusted(12 + painter.fontMetrics().horizontalAdvance(name), 0, 0, 0),
                     Qt::AlignVCenter | Qt::TextDontClip, readings_.value(at));
  }
}

void GraphCard::resizeEvent(QResizeEvent* /*event*/) { lay_out(); }

void GraphCard::showEvent(QShowEvent* /*event*/) { follow_recording(); }

// A drag is a gesture of the area.
void GraphCard::mouseMoveEvent(QMouseEvent* event) {
  if (event->buttons() != Qt::NoButton) {
    event->ignore();
    return;
  }
  point_at(plot_->geometry().contains(event->position().toPoint()) ? std::optional(event->position()) : std::nullopt);
}

void GraphCard::leaveEvent(QEvent* /*event*/) { point_at(std::nullopt); }

}  // namespace fb
