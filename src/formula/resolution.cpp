#include "formula/resolution.h"

#include <cmath>
#include <functional>
#include <numbers>

#include "formula/bounds_of.h"
#include "formula/operations.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

constexpr double half_turn = std::numbers::pi;

template <class Function>
Samples mapped(const Samples& a, const Samples& b, const Function& function) {
  Samples result{};
  std::ranges::transform(a, b, result.begin(), function);
  return result;
}

Samples steady(double value) { return {value, value, value, value, value}; }
bool is_steady(const Samples& samples) { return samples == steady(samples[0]); }
bool has_values(const Samples& samples) {
  return std::ranges::all_of(samples, [](double value) { return std::isfinite(value); });
}
double spread_of(const Samples& samples) { return std::ranges::max(samples) - std::ranges::min(samples); }
double size_of(const Samples& samples) { return std::max(std::ranges::max(samples), -std::ranges::min(samples)); }

ValueRange range_of(const Samples& samples) {
  if (is_steady(samples)) return {samples[0], samples[0]};
  return {least_of(samples), -least_of(mapped(steady(0), samples, std::minus{}))};
}
double width_of(ValueRange range) { return range.high - range.low; }
double distance_to(ValueRange range, double point) { return std::max({range.low - point, point - range.high, 0.0}); }
double distance_to_one(ValueRange range) { return std::min(distance_to(range, 1), distance_to(range, -1)); }

// tan has its poles half a turn apart.
double distance_to_tan_pole(ValueRange range) {
  return distance_to(range, half_turn * (std::floor((range.low + range.high) / 2 / half_turn) + 0.5));
}

bool is_plain_power(const Node& exponent) {
  return exponent.operation == Operation::Number && exponent.number == std::round(exponent.number) &&
         exponent.number >= 0 && exponent.number <= tolerance::highest_plain_power;
}

class TreeSampler {
 public:
  explicit TreeSampler(std::span<const Samples> variables) : variables_(variables) {}

  Undersampling found;

  Samples sample(const Node& node) {
    if (node.operation == Operation::Number) return steady(node.number);
    if (node.operation == Operation::Variable) return variables_[node.slot];
    const Samples a = sample(*node.arguments.front());
    if (node.operation == Operation::Choose) return chosen(node, a);
    const Samples b = node.arguments.size() > 1 ? sample(*node.arguments.back()) : a;
    const auto& function = rule_of(node.operation).function;
    const auto* unary = std::get_if<UnaryFunction>(&function);
    Samples own = unary != nullptr ? mapped(a, a, [&](double x, double) { return (*unary)(x); })
                                   : mapped(a, b, std::get<BinaryFunction>(function));
    if (node.operation == Operation::Add || node.operation == Operation::Subtract) {
      const bool is_noise = has_values(own) && spread_of(own) <= tolerance::steady_sum * size_of(a);
      return is_noise ? steady(own[0]) : own;
    }
    // An angle that wraps is as smooth as ever to a sine.
    for (std::size_t i = 1; node.operation == Operation::Atan2 && i < own.size(); ++i)
      own[i] = own[i - 1] + std::remainder(own[i] - own[i - 1], 2 * half_turn);
    if (has_values(a) && has_values(b)) judge(node, a, b, own);
    return own;
  }

 private:
  Samples chosen(const Node& node, const Samples& condition) {
    if (is_steady(condition)) return sample(*node.arguments[condition[0] != 0 ? 1 : 2]);
    const Samples if_true = sample(*node.arguments[1]);
    Samples result = sample(*node.arguments[2]);
    for (std::size_t i = 0; i < result.size(); ++i) result[i] = condition[i] != 0 ? if_true[i] : result[i];
    return result;
  }

  void note_wave(double width, double allowed) { found |= {.of_waves = width / allowed}; }
  void note_growth(ValueRange exponent) {
    note_wave(width_of(exponent), tolerance::growth_in_a_stretch + distance_to(exponent, 0));
  }
  void note_pole(double width, double distance, const Samples& own) {
    if (width == 0) return;
    double ratio = width / (tolerance::approach_in_a_stretch * distance);
    if (has_values(own)) {
      const double allowed = tolerance::smooth_samples * spread_of(own) + tolerance::steady_sum * size_of(own);
      ratio = allowed > 0 ? std::min(ratio, stray_of(own) / allowed) : 0;
    }
    found |= {.of_poles = ratio};
  }
  void note_pole_at_zero(ValueRange argument, const Samples& own) {
    note_pole(width_of(argument), distance_to(argument, 0), own);
  }

  // aᵇ = exp(b ln a). For a fixed and large b, that has its detail where |a| is near 1.
  void judge_power(const Node& node, const Samples& a, const Samples& b, const Samples& own) {
    if (is_plain_power(*node.arguments.back())) return;
    const ValueRange base = range_of(a);
    const double power = size_of(b);
    note_pole_at_zero(base, own);
    if (power > tolerance::highest_plain_power)
      note_wave(power * width_of(base), tolerance::growth_in_a_stretch + power * distance_to_one(base));
    const Samples exponent = mapped(a, b, [](double x, double y) { return y * std::log(x); });
    if (!is_steady(b) && has_values(exponent)) note_growth(range_of(exponent));
  }

  void judge(const Node& node, const Samples& a, const Samples& b, const Samples& own) {
    using enum Operation;
    // clang-format off
    switch (node.operation) {
      case Tan: note_pole(width_of(range_of(a)), distance_to_tan_pole(range_of(a)), own); [[fallthrough]];
      case Sin: case Cos: return note_wave(width_of(range_of(a)), tolerance::turn_in_a_stretch);
      case Floor: case Ceil: return note_wave(spread_of(a), tolerance::stair_in_a_stretch);
      case Mod: return note_wave(spread_of(mapped(a, b, std::divides{})), tolerance::stair_in_a_stretch);
      case Exp: case Sinh: case Cosh: case Tanh: return note_growth(range_of(a));
      case Power: return judge_power(node, a, b, own);
      case Divide: return note_pole_at_zero(range_of(b), own);
      case Ln: case Log10: case Log2: case Sqrt: case Cbrt: return note_pole_at_zero(range_of(a), own);
      case Asin: case Acos: case Acosh: case Atanh:
        return note_pole(width_of(range_of(a)), distance_to_one(range_of(a)), own);
      case Atan: case Asinh: return note_pole(width_of(range_of(a)), 1 + distance_to(range_of(a), 0), own);
      case Atan2: case Hypot:
        return note_pole(std::max(width_of(range_of(a)), width_of(range_of(b))),
                         std::max(distance_to(range_of(a), 0), distance_to(range_of(b), 0)), own);
      default: return;
    }
    // clang-format on
  }

  std::span<const Samples> variables_;
};

}  // namespace

bool has_detail(const Expression& bound) {
  using enum Operation;
  const Operation operation = bound->operation;
  if (operation == Power && !is_plain_power(*bound->arguments.back())) return true;
  if (operation == Divide && bound->arguments.back()->operation != Number) return true;
  const bool is_piecewise_plain =
      operation == Abs || operation == Sgn || operation == Step || operation == Min || operation == Max;
  return (operation >= Sin && !is_piecewise_plain) || std::ranges::any_of(bound->arguments, has_detail);
}

Undersampling undersampling_of(const Expression& bound, std::span<const Samples> variables) {
  TreeSampler sampler(variables);
  sampler.sample(*bound);
  return sampler.found;
}

}  // namespace fb
