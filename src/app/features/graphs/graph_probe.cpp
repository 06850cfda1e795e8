#include "app/features/graphs/graph_probe.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "analysis/curve_measures.h"
#include "app/features/graphs/graph_card.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "app/view/camera.h"
#include "app/view/plot.h"
#include "app/view/strokes.h"
#include "document/document.h"
#include "document/playback.h"
#include "model/written_unit.h"

namespace fb {
namespace {

/// Of a slope or an area: "m/s²" where both are the world's own units, and else the two as they stand.
std::string combined_unit(const std::string& up, const std::string& across, bool is_area, UnitSystem units) {
  const std::optional<WrittenUnit> first = up.empty() ? WrittenUnit{} : parse_unit(up);
  const std::optional<WrittenUnit> second = across.empty() ? WrittenUnit{} : parse_unit(across);
  const auto is_own = [units](const WrittenUnit& unit) { return std::abs(unit.factor(units) - 1) < 1e-12; };
  if (first && second && is_own(*first) && is_own(*second))
    return unit_text(
        is_area ? first->with_angles() * second->with_angles() : first->with_angles() / second->with_angles(), units);
  return across.empty() ? up : up + (is_area ? "·" : " per ") + across;
}

}  // namespace

GraphProbe::GraphProbe(GraphCard& card, Document& document, Playback& playback, Jobs& jobs,
                       std::optional<double> area_from)
    : QWidget(&card), card_(card), document_(document), playback_(playback), area_from_(area_from), task_(jobs) {
  setAttribute(Qt::WA_TransparentForMouseEvents);
  setAccessibleName(area_from ? tr("Area") : tr("Slope"));
  card.plot().installEventFilter(this);
  setGeometry(card.plot().geometry());
  connect(&playback, &Playback::frame_changed, this, &GraphProbe::measure);
  connect(&playback, &Playback::state_changed, this, &GraphProbe::measure);
  connect(&task_, &BackgroundTask::failed, this, [this](const QString& cause) { show_values({}, cause); });
  show();
  measure();
}

bool GraphProbe::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::Resize || event->type() == QEvent::Move) setGeometry(card_.plot().geometry());
  return QWidget::eventFilter(watched, event);
}

void GraphProbe::measure() {
  const GraphSeries* graph = card_.series();
  if (graph == nullptr || playback_.is_playing()) {
    task_.cancel();
    measured_.reset();
    return show_values({}, tr("Pause to measure"));
  }
  const double time = playback_.time();
  const std::pair wanted(playback_.frame().run, time);
  if (std::exchange(measured_, wanted) == wanted) return;
  show_values({}, {});
  CurveFormulas curves{graph->x.formula, {}};
  for (const Series& curve : graph->y) curves.up.push_back(curve.formula);
  task_.start([this, run = PlayedRun{document_.world(), playback_.input_log().inputs()}, curves, time,
               from = area_from_, start = playback_.start_time(),
               end = playback_.end_time()](Monitor& monitor) -> BackgroundTask::Delivery {
    if (!from)
      return [this, slopes = slopes_at(run, curves, time, start, end - start, monitor)] { show_values(slopes, {}); };
    return [this, areas = areas_between(run, curves.up, std::min(*from, time), std::max(*from, time), monitor)] {
      show_values(areas.values, areas.misses_impacts ? tr("without impacts") : QString());
    };
  });
}

void GraphProbe::show_values(std::vector<double> values, const QString& remark) {
  values_ = std::move(values);
  const GraphSeries* graph = card_.series();
  QStringList lines;
  for (std::size_t index = 0; graph != nullptr && index < std::min(values_.size(), graph->y.size()); ++index) {
    const std::string unit =
        combined_unit(graph->y[index].unit, graph->x.unit, area_from_.has_value(), document_.world().units());
    const double scale = area_from_ ? playback_.recording().graphed_scale(graph->y[index].unit) *
                                          std::abs(playback_.time() - *area_from_)
                                    : 0;
    const QString name =
        values_.size() > 1 ? card_.legend().names.value(static_cast<qsizetype>(index)) : accessibleName();
    lines << name + u' ' +
                 (std::isfinite(values_[index]) ? with_unit(format_digits(without_noise(values_[index], scale)), unit)
                                                : tr("none here"));
  }
  if (values_.size() > 1) lines.prepend(accessibleName());
  if (!remark.isEmpty()) lines << remark;
  setAccessibleDescription(lines.join(u'\n'));
  update();
}

void GraphProbe::paint_tangents(QPainter& painter) const {
  const std::vector<GraphValues>& graphs = playback_.frame().graphs;
  if (card_.graph() >= graphs.size() || graphs[card_.graph()].y.size() != values_.size()) return;
  const GraphValues& now = graphs[card_.graph()];
  const Plot& plot = card_.plot();
  const QPointF per_unit = plot.point_at({1, 1}) - plot.point_at({0, 0});
  for (std::size_t index = 0; index < values_.size(); ++index) {
    if (!std::isfinite(values_[index])) continue;
    const QPointF along = 70 * unit_of({per_unit.x(), per_unit.y() * values_[index]});
    const QPointF at = plot.point_at({now.x, now.y[index]});
    painter.setPen(round_pen(theme().text, 1.5));
    if (const std::optional<QLineF> line = clip_line({at - along, at + along}, rect())) painter.drawLine(*line);
  }
}

void GraphProbe::paint_areas(QPainter& painter, double from) const {
  const GraphSeries* graph = card_.series();
  const Recording& recording = playback_.recording();
  const std::size_t first = recording.count_until(std::nextafter(std::min(from, playback_.time()), -infinity));
  const std::size_t end = recording.count_until(std::max(from, playback_.time()));
  const auto on_plot = [&](Vec2 point) {
    const QPointF at = card_.plot().point_at(point);
    return QPointF(at.x(), std::clamp<double>(at.y(), 0, height() - 22));
  };
  for (std::size_t index = 0;
       graph != nullptr && first < end && index < std::min(graph->y.size(), card_.legend().colors.size()); ++index) {
    QPolygonF shape{on_plot({recording.times[first], 0})};
    for (std::size_t sample = first; sample < end; ++sample) {
      const double value = graph->y[index].values[sample];
      if (std::isfinite(value)) shape << on_plot({recording.times[sample], value});
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(translucent(card_.legend().colors[index], 0.22));
    painter.drawPolygon(shape << on_plot({recording.times[end - 1], 0}));
  }
}

void GraphProbe::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  area_from_ ? paint_areas(painter, *area_from_) : paint_tangents(painter);
  const QString text = accessibleDescription();
  if (text.isEmpty()) return;
  painter.setFont(ui_font(12, QFont::DemiBold));
  // On the side away from the playhead.
  const bool is_early = playback_.time() < (playback_.start_time() + playback_.end_time()) / 2;
  const int flags = Qt::TextWordWrap | Qt::AlignTop | (is_early ? Qt::AlignRight : Qt::AlignLeft);
  const QRectF box = QFontMetricsF(painter.font()).boundingRect(QRectF(rect()).adjusted(46, 8, -14, 0), flags, text);
  painter.setPen(theme().border);
  painter.setBrush(translucent(theme().surface, 0.92));
  painter.drawRoundedRect(box.adjusted(-6, -3, 6, 3), 7, 7);
  painter.setPen(theme().text);
  painter.drawText(box, flags | Qt::TextDontClip, text);
}

}  // namespace fb
