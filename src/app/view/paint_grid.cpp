#include <QPainter>
#include <QRegularExpression>
#include <QtMath>
#include <algorithm>
#include <cmath>

#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "app/view/painters.h"
#include "app/view/strokes.h"
#include "document/round_numbers.h"
#include "model/display_kinds.h"
#include "model/parameters.h"

namespace fb {
namespace {

double grid_step(const Camera& camera) { return round_down(170 / camera.scale()); }

std::vector<double> multiples_between(double low, double high, double step) {
  const double first = std::ceil(low / step);
  const int count = static_cast<int>(std::clamp(std::floor(high / step) - first + 1, 0.0, 400.0));
  std::vector<double> values;
  values.reserve(static_cast<std::size_t>(count));
  for (int index = 0; index < count; ++index) values.push_back((first + index) * step);
  return values;
}

// Enough digits to tell neighbouring lines apart.
QString coordinate_text(double value, double step) {
  const int digits = value == 0 ? 1 : static_cast<int>(std::log10(std::abs(value) / step)) + 2;
  return format_number(value, std::clamp(digits, 4, 14));
}

void rule_lines(QPainter& painter, const Camera& camera, double step, const QColor& color) {
  const Box box = camera.visible();
  const QRectF view = camera.viewport();
  for (const double x : multiples_between(box.low.x, box.high.x, step)) {
    painter.fillRect(QRect(qFloor(camera.to_screen({x, 0}).x()), 0, 1, qCeil(view.height())), color);
  }
  for (const double y : multiples_between(box.low.y, box.high.y, step)) {
    painter.fillRect(QRect(0, qFloor(camera.to_screen({0, y}).y()), qCeil(view.width()), 1), color);
  }
}

std::optional<double> constant_value(const World& world, const QString& formula) {
  try {
    return ParameterValues(world).evaluate(Scalar(formula.toStdString()), dimension::length);
  } catch (const InputError&) {
    return std::nullopt;  // It mentions quantities, so it is no fixed line.
  }
}

}  // namespace

void paint_grid(QPainter& painter, const Scene& scene) {
  if (!scene.world.view.get(view_key::grid)) return;
  const double step = grid_step(scene.camera);
  // An opaque colour is filled several times quicker than a translucent one.
  const QColor halfway = blended(scene.colors.grid, scene.colors.canvas, 0.45F);
  rule_lines(painter, scene.camera, step / 2, halfway);
  rule_lines(painter, scene.camera, step, scene.colors.grid);
}

void paint_coordinates(QPainter& painter, const Scene& scene, const std::vector<QRectF>& covered) {
  if (!scene.world.view.get(view_key::grid)) return;
  const Camera& camera = scene.camera;
  const double step = grid_step(camera);
  const QRectF view = camera.viewport();
  const Box box{camera.to_world(view.bottomLeft() + QPointF(28, -44)),
                camera.to_world(view.topRight() + QPointF(-70, 16))};
  const std::string unit = unit_text(dimension::length, scene.world.units());
  const auto text = [&](const std::vector<double>& all, double value) {
    return value == all.back() ? with_unit(coordinate_text(value, step), unit) : coordinate_text(value, step);
  };
  painter.setFont(ui_font(12));
  painter.setPen(scene.colors.muted);

  const std::vector<double> xs = multiples_between(box.low.x, box.high.x, step);
  double free_from = 0;
  for (const double x : xs) {
    const double width = painter.fontMetrics().horizontalAdvance(text(xs, x));
    const double left = camera.to_screen({x, 0}).x() - width / 2;
    if (left < free_from) continue;
    painter.drawText(QPointF(left, view.bottom() - 8), text(xs, x));
    free_from = left + width + 8;
  }
  const auto row_of = [&](double y) { return QRectF(view.right() - 48, camera.to_screen({0, y}).y() - 17, 40, 16); };
  std::vector<double> ys = multiples_between(box.low.y, box.high.y, step);
  std::erase_if(ys, [&](double y) {
    return std::ranges::any_of(covered, [&](const QRectF& cover) { return cover.intersects(row_of(y)); });
  });
  for (const double y : ys) {
    painter.drawText(row_of(y), Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, text(ys, y));
  }
}

void paint_halt_lines(QPainter& painter, const Scene& scene) {
  static const QRegularExpression level(QStringLiteral(R"(^\s*(\w+)\.([xy])\s*[<>=]=?(.+)$)"),
                                        QRegularExpression::UseUnicodePropertiesOption);
  const QRectF view = scene.camera.viewport();
  for (const Part& halt : scene.world.halts) {
    const QRegularExpressionMatch match = level.match(to_qt(halt.get(halt_key::when)));
    const std::optional<double> value =
        match.hasMatch() ? constant_value(scene.world, match.captured(3)) : std::nullopt;
    if (!value) continue;
    const QPointF at = scene.camera.to_screen({*value, *value});
    const bool upright = match.captured(2) == u"x";
    painter.setPen(QPen(translucent(scene.colors.ink, 0.3), 1.5, Qt::DashLine, Qt::FlatCap));
    draw_polyline(
        painter,
        upright ? QPolygonF{{at.x(), 0}, {at.x(), view.bottom()}} : QPolygonF{{0, at.y()}, {view.right(), at.y()}},
        view);
  }
}

}  // namespace fb
