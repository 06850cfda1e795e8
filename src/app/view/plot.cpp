#include "app/view/plot.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "app/view/plot_canvas.h"
#include "app/view/strokes.h"

namespace fb {
namespace {

constexpr qsizetype most_bold_points = 900;
constexpr std::size_t least_settled_samples = 1500;

QString tick_text(double value, Interval axis) {
  const double size = std::max(std::abs(axis.low), std::abs(axis.high));
  const int digits = 3 + static_cast<int>(std::log10(size / (axis.high - axis.low)));
  return format_number(without_noise(value, size), digits);
}

}  // namespace

class Plot::View {
 public:
  explicit View(QWidget& plot)
      : canvas(make_plot_canvas(
            plot, {std::bind_front(&View::paint_grid, this), std::bind_front(&View::paint_marks, this)})) {
    canvas->widget().setAttribute(Qt::WA_TransparentForMouseEvents);
  }

  [[nodiscard]] int width() const { return canvas->widget().width(); }
  [[nodiscard]] int height() const { return canvas->widget().height(); }

  void lay_out() {
    up_ticks = ticks_on(up, std::clamp(height() / 26, 3, 8));
    int widest = 0;
    for (const double tick : up_ticks)
      widest = std::max(widest, QFontMetrics(ui_font(11)).horizontalAdvance(tick_text(tick, up)));
    area = QRectF(QPointF(widest + 8, 6), QPointF(std::max(width() - 8, widest + 9), std::max(height() - 22, 7)));
    canvas->set_area(area, may_cache());
    settled = 0;
  }

  // A picture for a file is drawn off the screen, and must stay vectors.
  [[nodiscard]] bool may_cache() const { return !canvas->widget().window()->testAttribute(Qt::WA_DontShowOnScreen); }

  // Long curves are drawn once and cached. For a while after that, only the samples that they gain are drawn anew.
  void settle(const std::vector<PlotCurve>& curves) {
    const bool is_long = may_cache() && !curves.empty() && curves.front().xs.size() >= least_settled_samples;
    settled = is_long ? curves.front().xs.size() : 0;
    settled_samples = is_long ? curves.front().xs.data() : nullptr;
    tails.clear();
  }

  bool grow_tails(const std::vector<PlotCurve>& curves) {
    if (settled == 0 || curves.size() != pens.size() || curves.front().xs.data() != settled_samples ||
        !is_finite(curves.front().head) || curves.front().xs.size() < settled ||
        curves.front().xs.size() > settled + settled / 16)
      return false;
    tails.clear();
    heads.clear();
    for (const PlotCurve& curve : curves) {
      QPolygonF& tail = tails.emplace_back();
      if (!is_finite(curve.head)) continue;
      for (std::size_t sample = settled - 1; sample < std::min(curve.xs.size(), curve.ys.size()); ++sample)
        tail << point_at({curve.xs[sample], curve.ys[sample]});
      tail << point_at(curve.head);
      heads.push_back(curve.head);
    }
    canvas->redraw();
    return true;
  }

  [[nodiscard]] QPointF point_at(Vec2 point) const {
    return {area.left() + across.fraction(point.x) * area.width(),
            area.bottom() - up.fraction(point.y) * area.height()};
  }

  [[nodiscard]] bool is_within(Vec2 point) const {
    return is_finite(point) && area.adjusted(-1, -1, 1, 1).contains(point_at(point));
  }

  Interval across{0, 1};
  Interval up{0, 1};
  std::string across_unit;
  std::vector<double> up_ticks;
  QRectF area;
  std::vector<QPen> pens;
  std::size_t settled = 0;
  const double* settled_samples = nullptr;
  std::vector<QPolygonF> tails;
  std::vector<Vec2> heads;
  std::vector<Vec2> marks;
  std::optional<double> marked_x;
  std::vector<std::pair<QColor, std::vector<Vec2>>> scatters;
  std::unique_ptr<PlotCanvas> canvas;

 private:
  void paint_grid(QPainter& painter) const {
    painter.fillRect(QRect(-1, -1, width() + 2, height() + 2), theme().surface);
    painter.setFont(ui_font(11));
    painter.setPen(theme().muted);
    for (const double tick : up_ticks) {
      const double y = std::floor(point_at({0, tick}).y());
      painter.fillRect(QRectF(area.left(), y, area.width(), 1), tick == 0 ? theme().faint : theme().grid);
      painter.drawText(QRectF(0, y - 8, area.left() - 6, 16), Qt::AlignRight | Qt::AlignVCenter, tick_text(tick, up));
    }
    const std::vector<double> ticks = ticks_on(across, std::clamp(static_cast<int>(area.width()) / 44, 2, 10));
    double free_until = infinity;
    for (auto tick = ticks.rbegin(); tick != ticks.rend(); ++tick) {
      const QString text = with_unit(tick_text(*tick, across), tick == ticks.rbegin() ? across_unit : "");
      const double wide = painter.fontMetrics().horizontalAdvance(text);
      const double left = std::min(point_at({*tick, 0}).x() - wide / 2, width() - wide);
      if (left + wide > free_until) continue;
      painter.drawText(QPointF(left, area.bottom() + 16), text);
      free_until = left - 6;
    }
  }

  void paint_marks(QPainter& painter) const {
    for (const auto& [color, points] : scatters) {
      painter.setPen(QPen(color, points.size() > 100 ? 3 : 7, Qt::SolidLine, Qt::RoundCap));
      for (const Vec2 point : points) {
        if (is_within(point)) painter.drawPoint(point_at(point));
      }
    }
    if (marked_x) {
      const double x = point_at({*marked_x, 0}).x();
      painter.setPen(QPen(theme().danger, 1, Qt::DashLine));
      painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()));
    }
    if (!marks.empty() && is_finite(marks.front())) {
      const double x = point_at(marks.front()).x();
      painter.setPen(QPen(theme().muted, 1, Qt::DashLine));
      painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()));
      const double y = point_at(marks.front()).y();
      if (marks.size() == 1 && is_within(marks.front()))
        painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y));
    }
    for (std::size_t index = 0; index < tails.size(); ++index) {
      painter.setPen(pens[index]);
      draw_polyline(painter, tails[index], area);
    }
    const std::vector<Vec2>& dots = marks.empty() ? heads : marks;
    painter.setPen(Qt::NoPen);
    for (std::size_t index = 0; index < std::min(dots.size(), pens.size()); ++index) {
      painter.setBrush(pens[index].color());
      if (is_within(dots[index])) painter.drawEllipse(point_at(dots[index]), 4, 4);
    }
  }
};

Plot::Plot(QWidget* parent) : QWidget(parent), view_(std::make_unique<View>(*this)) {
  setAttribute(Qt::WA_TransparentForMouseEvents);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

Plot::~Plot() = default;

void Plot::set_axes(Interval across, Interval up, const std::string& across_unit) {
  view_->across = across;
  view_->up = up;
  view_->across_unit = across_unit;
  view_->lay_out();
}

void Plot::set_curves(const std::vector<PlotCurve>& curves) {
  if (view_->grow_tails(curves)) return;
  view_->settle(curves);
  view_->heads.clear();
  view_->scatters.clear();
  view_->pens.clear();
  std::vector<PlotLine> lines;
  for (const PlotCurve& curve : curves) {
    QList<QPointF> points = decimate(curve.xs, curve.ys, view_->across, view_->up, width());
    if (is_finite(curve.head)) points.append({view_->across.fraction(curve.head.x), view_->up.fraction(curve.head.y)});
    // What is out of range runs just outside the grid, since SVG pictures are not clipped.
    const double overshoot = 2 / view_->area.height();
    for (QPointF& point : points) point.setY(std::clamp(point.y(), -overshoot, 1 + overshoot));
    if (curve.stroke == Stroke::Dots) {
      points.clear();
      std::vector<Vec2>& dots = view_->scatters.emplace_back(curve.color, curve.xs.size()).second;
      std::ranges::transform(curve.xs, curve.ys, dots.begin(), [](double x, double y) { return Vec2{x, y}; });
    }
    const Qt::PenStyle style = curve.stroke == Stroke::Dashes ? Qt::DashLine : Qt::SolidLine;
    // Square ends take Qt's quick way of drawing lines, and hairlines are quicker still.
    view_->pens.emplace_back(curve.color, points.size() > most_bold_points ? 1 : 2, style, Qt::SquareCap);
    lines.push_back({view_->pens.back(), points});
    view_->heads.push_back(curve.head);
  }
  view_->canvas->set_lines(std::move(lines), view_->settled > 0);
}

void Plot::set_marks(const std::vector<Vec2>& marks) {
  view_->marks = marks;
  view_->canvas->redraw();
}

void Plot::set_marked_x(std::optional<double> x) {
  view_->marked_x = x;
  view_->canvas->redraw();
}

QPointF Plot::point_at(Vec2 point) const { return view_->point_at(point); }

QList<QPointF> Plot::drawn_points(std::size_t curve) const {
  return curve < view_->pens.size() ? view_->canvas->points_of(curve) : QList<QPointF>();
}

void Plot::resizeEvent(QResizeEvent* /*event*/) {
  view_->canvas->widget().setGeometry(rect());
  view_->lay_out();
  emit resized();
}

}  // namespace fb
