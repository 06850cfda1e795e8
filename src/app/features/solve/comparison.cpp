#include "app/features/solve/comparison.h"

#include <QCoreApplication>
#include <algorithm>
#include <cmath>
#include <map>

#include "app/features/solve/world_marks.h"
#include "app/style/label.h"
#include "app/style/theme.h"
#include "compile/compile.h"
#include "io/table.h"

namespace fb {
namespace {

constexpr std::size_t most_points_drawn = 3000;

QString comparison_text(const char* text) { return QCoreApplication::translate("Comparison", text); }

// In order of time, and no more than can be drawn.
MeasuredSeries drawn_part(const MeasuredSeries& series) {
  std::multimap<double, double> sorted;
  const std::size_t stride = 1 + series.times.size() / most_points_drawn;
  for (std::size_t index = 0; index < series.times.size(); index += stride)
    sorted.emplace(series.times[index], series.values[index]);
  MeasuredSeries part{series.formula};
  for (const auto& [time, value] : sorted) {
    part.times.push_back(time);
    part.values.push_back(value);
  }
  return part;
}

std::vector<Vec2> measured_places(const World& world, const std::vector<MeasuredSeries>& data, const Monitor& monitor) {
  std::vector<Vec2> places;
  for (const Part& body : world.bodies) {
    const Texts axes{body.name() + ".x", body.name() + ".y"};
    std::map<double, std::array<std::optional<double>, 2>> by_time;
    std::array<bool, 2> is_measured{};
    for (const MeasuredSeries& series : data) {
      const auto axis = static_cast<std::size_t>(std::ranges::find(axes, series.formula) - axes.begin());
      if (axis == axes.size()) continue;
      is_measured.at(axis) = true;
      for (std::size_t index = 0; index < series.times.size(); ++index)
        by_time[series.times[index]].at(axis) = series.values[index];
    }
    if (by_time.empty()) continue;
    std::vector<double> times;
    times.reserve(by_time.size());
    for (const auto& entry : by_time) times.push_back(entry.first);
    const std::vector<std::vector<double>> model = values_over(world, axes, times, monitor);
    for (std::size_t index = 0; index < times.size(); index += 1 + times.size() / most_points_drawn) {
      const auto along = [&](std::size_t axis) {
        return by_time[times[index]].at(axis).value_or(is_measured.at(axis) ? no_value : model[axis][index]);
      };
      if (const Vec2 place{along(0), along(1)}; is_finite(place)) places.push_back(place);
    }
  }
  return places;
}

}  // namespace

Exhibit comparison_of(const World& world, const std::vector<MeasuredSeries>& data, const Monitor& monitor) {
  constexpr int line_samples = 1500;
  const std::shared_ptr<const System> system = compile(world);
  const std::string time_unit = Quantity(*system, "t").unit();
  Exhibit exhibit = points_exhibit(measured_places(world, data, monitor));
  Chart residuals{comparison_text("Residuals"), time_unit};
  for (const MeasuredSeries& whole : data) {
    const MeasuredSeries series = drawn_part(whole);
    const QString title = to_qt(header_of(series.formula, Quantity(*system, series.formula).unit()));
    std::vector<double> times(line_samples + 1);
    for (int index = 0; index <= line_samples; ++index) {
      times[index] = std::lerp(series.times.front(), series.times.back(), index / double{line_samples});
    }
    exhibit.charts.push_back(
        {title,
         time_unit,
         {{comparison_text("model"), times, values_over(world, {series.formula}, times, monitor).front(),
           [] { return theme().accent; }},
          {comparison_text("measured"), series.times, series.values, measured_color, Stroke::Dots}}});

    std::vector<double> left = values_over(world, {series.formula}, series.times, monitor).front();
    std::ranges::transform(series.values, left, left.begin(), std::minus());
    const double share =
        1 - static_cast<double>(residuals.curves.size()) / std::max(1.0, static_cast<double>(data.size()) - 1);
    residuals.curves.push_back({title, series.times, left, [share] { return family_color(share); }, Stroke::Dots});
  }
  exhibit.charts.push_back(std::move(residuals));
  return exhibit;
}

}  // namespace fb
