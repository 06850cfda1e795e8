#include "engine/integrators/stage_sum.h"

#include <Eigen/Core>
#include <utility>

namespace fb {
namespace {

// With the number of terms known, the weights stay in registers.
template <std::size_t... K>
void sum_stages([[maybe_unused]] const StageSum::Weight* terms, [[maybe_unused]] const Vec2* stages, const Vec2* base,
                double factor, std::span<Vec2> result) {
  using Lanes = Eigen::Array2d;
  [[maybe_unused]] const std::array<const Vec2*, sizeof...(K)> stage{(stages + terms[K].stage * result.size())...};
  [[maybe_unused]] const std::array<Lanes, sizeof...(K)> weight{Lanes(terms[K].value, terms[K].value)...};
  for (std::size_t i = 0; i < result.size(); ++i) {
    Lanes total = Lanes::Zero();
    ((total += weight[K] * Lanes::Map(&stage[K][i].x)), ...);
    total *= factor;
    if (base != nullptr) total += Lanes::Map(&base[i].x);
    Lanes::Map(&result[i].x) = total;
  }
}

template <std::size_t... K>
constexpr auto loop_over(std::index_sequence<K...> /*terms*/) {
  return &sum_stages<K...>;
}

template <std::size_t... Count>
constexpr auto loops_of(std::index_sequence<Count...> /*counts*/) {
  return std::array{loop_over(std::make_index_sequence<Count>())...};
}

}  // namespace

StageSum::StageSum(std::initializer_list<double> weights) {
  for (std::size_t stage = 0; stage < weights.size(); ++stage) {
    if (const double weight = std::data(weights)[stage]; weight != 0) terms_.push_back({stage, weight});
  }
  loop_ = loops_of(std::make_index_sequence<13>()).at(terms_.size());
}

}  // namespace fb
