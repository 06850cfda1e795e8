#include "app/features/solve/chart_strip.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "app/style/card.h"
#include "app/style/theme.h"

namespace fb {
namespace {

constexpr int chart_padding = 12;
constexpr int legend_line = 20;
constexpr std::size_t most_chart_pieces = 60;

// A plot joins across gaps, so a line is given to it in pieces.
void add_pieces(const ChartCurve& curve, std::vector<PlotCurve>& pieces) {
  const auto is_drawn = [&](double y) { return curve.stroke == Stroke::Dots || std::isfinite(y); };
  for (auto from = std::ranges::find_if(curve.ys, is_drawn); from != curve.ys.end();) {
    const auto to =
        pieces.size() < most_chart_pieces ? std::find_if_not(from, curve.ys.end(), is_drawn) : curve.ys.end();
    pieces.push_back({std::span(curve.xs).subspan(from - curve.ys.begin(), to - from),
                      std::span(from, to),
                      {infinity, infinity},
                      curve.color(),
                      curve.stroke});
    from = std::find_if(to, curve.ys.end(), is_drawn);
  }
}

}  // namespace

// Blue through purple to orange, which stay apart for the colour-blind and on either background.
QColor family_color(double share) {
  const QColor from = share < 0.5 ? QColor(0x2f, 0x8f, 0xe0) : QColor(0xb0, 0x5c, 0xc0);
  const QColor to = share < 0.5 ? QColor(0xb0, 0x5c, 0xc0) : QColor(0xee, 0x8a, 0x12);
  const auto part = static_cast<float>(share < 0.5 ? 2 * share : 2 * share - 1);
  return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), part), std::lerp(from.greenF(), to.greenF(), part),
                          std::lerp(from.blueF(), to.blueF(), part));
}

class ChartStrip::ChartCard : public Card {
 public:
  ChartCard() : plot_(new Plot(this)) {
    setMinimumHeight(150);
    connect(plot_, &Plot::resized, this, &ChartCard::draw);
    connect(&theme_notifier(), &ThemeNotifier::changed, this, &ChartCard::draw);
  }

  void set_chart(const Chart& chart) {
    chart_ = chart;
    setAccessibleName(chart.title);
    lay_out();
    draw();
    update();
  }

  [[nodiscard]] QSize sizeHint() const override { return {200, 220}; }

 protected:
  void resizeEvent(QResizeEvent* /*event*/) override { lay_out(); }

  void paintEvent(QPaintEvent* event) override {
    Card::paintEvent(event);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(ui_font(13, QFont::Medium));
    painter.setPen(theme().muted);
    const QRect title(chart_padding, 8, width() - 2 * chart_padding, legend_line);
    painter.drawText(title, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(chart_.title, Qt::ElideRight, title.width()));
    painter.setFont(ui_font(12));
    for (const auto& [curve, box] : legend_) {
      painter.setPen(theme().muted);
      painter.drawText(box.adjusted(18, 0, 0, 0), Qt::AlignVCenter, curve->name);
      const QPointF middle(box.left() + 7, box.top() + legend_line / 2.0);
      const bool dots = curve->stroke == Stroke::Dots;
      painter.setPen(QPen(curve->color(), dots ? 6 : 2, curve->stroke == Stroke::Dashes ? Qt::DotLine : Qt::SolidLine,
                          Qt::RoundCap));
      dots ? painter.drawPoint(middle) : painter.drawLine(middle - QPointF(6, 0), middle + QPointF(6, 0));
    }
  }

 private:
  // The legend follows the title, and wraps.
  void lay_out() {
    legend_.clear();
    QPoint next(chart_padding + QFontMetrics(ui_font(13, QFont::Medium)).horizontalAdvance(chart_.title) + 16, 8);
    for (const ChartCurve& curve : chart_.curves) {
      if (curve.name.isEmpty()) continue;
      const int wide = 20 + QFontMetrics(ui_font(12)).horizontalAdvance(curve.name);
      if (next.x() + wide > width() - chart_padding) next = {chart_padding, next.y() + legend_line};
      legend_.emplace_back(&curve, QRect(next, QSize(wide, legend_line)));
      next.rx() += wide + 10;
    }
    plot_->setGeometry(rect().adjusted(chart_padding, next.y() + legend_line + 2, -8, -6));
  }

  void draw() {
    Interval across;
    Interval up;
    std::vector<PlotCurve> pieces;
    for (const ChartCurve& curve : chart_.curves) {
      across.include(curve.xs);
      up.include(curve.ys);
      add_pieces(curve, pieces);
    }
    plot_->set_axes(across.low < across.high ? across : axis_around(across), axis_around(chart_.up.value_or(up)),
                    chart_.across_unit);
    plot_->set_curves(pieces);
    plot_->set_marked_x(chart_.marked_x);
  }

  Plot* plot_;
  Chart chart_;
  std::vector<std::pair<const ChartCurve*, QRect>> legend_;
};

ChartStrip::ChartStrip(QBoxLayout::Direction direction, QWidget* parent) : QWidget(parent) {
  setLayout(new QBoxLayout(direction));
  layout()->setContentsMargins({});
  layout()->setSpacing(10);
}

void ChartStrip::set_charts(const std::vector<Chart>& charts) {
  charts_ = charts;
  for (; cards_.size() > charts.size(); cards_.pop_back()) delete cards_.back();
  while (cards_.size() < charts.size()) layout()->addWidget(cards_.emplace_back(new ChartCard));
  for (std::size_t index = 0; index < charts.size(); ++index) cards_[index]->set_chart(charts[index]);
}

}  // namespace fb
