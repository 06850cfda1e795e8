#include "analysis/closed_forms/draw.h"

#include <array>
#include <cmath>
#include <iomanip>
#include <sstream>

namespace fb {
namespace {

std::string decimal_text(Real number) {
  std::ostringstream text;
  text << std::setprecision(17) << number;
  return text.str();
}

}  // namespace

Draw::Draw(unsigned seed) : random_(seed) {
  if (one_in(3)) {
    metre = decade(-6, 6);
    second = decade(-3, 3);
  }
  const Real distance = one_in(3) ? metre * decade(1, 6) : 0;
  x = number("X", -1, 1, distance);
  y = number("Y", -1, 1, distance);
  mass = number("M", 0.2, 5, one_in(4) ? decade(-9, 9) : 1);
  gravity = 9.81L * metre / (second * second);
}

int Draw::whole(int low, int high) { return low + static_cast<int>(random_() % static_cast<unsigned>(high - low + 1)); }

Real Draw::decade(int low, int high) { return std::pow(10.0L, whole(low, high)); }

Real Draw::decimal(double low, double high) {
  return whole(static_cast<int>(std::lround(1000 * low)), static_cast<int>(std::lround(1000 * high))) / 1000.0L;
}

Real Draw::named(const std::string& name, Real value) {
  parameters_ += (parameters_.empty() ? "\"" : ", \"") + name + "\": " + decimal_text(value);
  return value;
}

Real Draw::number(const std::string& name, double low, double high, Real unit) {
  return named(name, decimal(low, high) * unit);
}

Real Draw::end_time(double low, double high) {
  const Real time = decimal(low, high) * second;
  known.plan.until = static_cast<double>(time);
  return time;
}

void Draw::describe(const std::string& members, Real duration) {
  known.text = R"({"freebody": 1, "parameters": {)" + parameters_ + R"(}, "gravity": )" + decimal_text(gravity) +
               R"(, "solver": {)" + solver(duration) + "}, " + members + "}";
}

std::string Draw::solver(Real duration) {
  known.has_default_solver = one_in(2);
  if (known.has_default_solver) return "";
  if (one_in(2)) return R"("tolerance": 1e-)" + std::to_string(whole(4, 14));
  const std::array methods{"rkf45", "rk4", "pc4", "pc3", "verlet", "midpoint", "symplectic_euler", "euler"};
  const std::string method = methods.at(static_cast<std::size_t>(whole(0, methods.size() - 1)));
  return R"("integrator": ")" + method + R"(", "dt": )" + decimal_text(duration / whole(300, 3000));
}

}  // namespace fb
