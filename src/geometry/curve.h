#pragma once

#include <span>

#include "formula/formula_set.h"
#include "geometry/vec2.h"

namespace fb {

/// A curve (x(u), y(u)) with its symbolic derivatives: a prescribed path, or a track.
class Curve {
 public:
  Curve(const Expression& x, const Expression& y)
      : point_({x, y}, 1), first_(point_.derivative(0)), second_(first_.derivative(0)) {}

  [[nodiscard]] std::size_t switch_count() const { return point_.switch_count(); }
  void choose_switches(double u, std::span<double> switches) const { point_.choose_switches({&u, 1}, switches); }
  [[nodiscard]] double margin(std::size_t index, double u, Switches switches) const {
    return point_.margin(index, {&u, 1}, switches);
  }

  [[nodiscard]] bool has_detail() const { return point_.has_detail(); }
  [[nodiscard]] Undersampling undersampling(double from, double to, Switches switches) const {
    Samples u{};
    for (std::size_t i = 0; i < u.size(); ++i) u[i] = sample_time(from, to, i);
    return point_.undersampling({&u, 1}, switches);
  }

  [[nodiscard]] Vec2 point(double u, Switches switches) const { return point_.pair<Vec2>({&u, 1}, switches); }
  [[nodiscard]] Vec2 first_derivative(double u, Switches switches) const {
    return first_.pair<Vec2>({&u, 1}, switches);
  }
  [[nodiscard]] Vec2 second_derivative(double u, Switches switches) const {
    return second_.pair<Vec2>({&u, 1}, switches);
  }

 private:
  FormulaSet point_;
  FormulaSet first_;
  FormulaSet second_;
};

}  // namespace fb
