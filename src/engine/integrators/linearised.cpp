#include "engine/integrators/linearised.h"

#include <algorithm>

#include "numerics/tolerances.h"

namespace fb {
namespace {

constexpr double last_bit = std::numeric_limits<double>::epsilon();

double reach_of(const Scales& scales, const Motion& motion, std::size_t node) {
  return std::max(extent(motion.position(node)), scales[node].length);
}

// Halfway, in digits, between rounding and the distance over which a force bends.
double nudge_for(const Scales& scales, const Motion& motion, std::size_t component) {
  const Scale& scale = scales[component / 2];
  const double reach = reach_of(scales, motion, component / 2);
  if (component % 2 == 0) return std::sqrt(last_bit * reach * std::max(scale.length, tolerance::slow_body * reach));
  const double speed = std::max(scale.speed, tolerance::slow_body * scale.typical_speed());
  return std::sqrt(last_bit) * (speed > 0 ? speed : scale.length);
}

class Differences {
 public:
  Differences(Dynamics& dynamics, const Sparsity& sparsity, const Scales& scales, const Motion& motion)
      : dynamics_(dynamics), sparsity_(sparsity), scales_(scales), motion_(motion), nudged_(motion) {
    evaluate(base_);
  }

  /// The columns of the freedom at one place in each block of a colour. False if none is so large.
  bool add_columns(std::span<const std::size_t> colour, std::size_t place, std::vector<Linearised::Entry>& entries) {
    columns_.clear();
    for (const std::size_t index : colour) {
      const Sparsity::Block& block = sparsity_.blocks[index];
      if (block.begin + place < block.end) columns_.push_back({&block, block.begin + place});
    }
    if (columns_.empty()) return false;
    for (const std::size_t order : {0U, 1U}) nudge(order);
    for (const Column& column : columns_) {
      for (const std::size_t neighbour : column.block->neighbours) {
        for (std::size_t row = sparsity_.blocks[neighbour].begin; row < sparsity_.blocks[neighbour].end; ++row) {
          const Linearised::Entry entry{row, column.index, slope(row, column, 0), slope(row, column, 1)};
          if (entry.by_position != 0 || entry.by_velocity != 0) entries.push_back(entry);
        }
      }
    }
    return true;
  }

 private:
  struct Column {
    const Sparsity::Block* block = nullptr;
    std::size_t index = 0;
    std::array<double, 2> nudges{};  ///< of its position and its velocity
  };

  // A rate that is not finite gives no slope.
  void evaluate(std::vector<Vec2>& rate) {
    rate.resize(motion_.phase.size());
    std::ignore = dynamics_.rate(nudged_, rate);
  }

  void nudge(std::size_t order) {
    nudged_.phase = motion_.phase;
    for (Column& column : columns_) {
      const auto [node, axis] = sparsity_.freedoms[column.index];
      const std::size_t component = 2 * node + order;
      nudged_.phase[component].*axis += nudge_for(scales_, motion_, component);
      column.nudges.at(order) = nudged_.phase[component].*axis - motion_.phase[component].*axis;
    }
    evaluate(rates_.at(order));
  }

  [[nodiscard]] double slope(std::size_t row, const Column& column, std::size_t order) const {
    const auto [node, axis] = sparsity_.freedoms[row];
    const double found = (rates_[order][2 * node + 1].*axis - base_[2 * node + 1].*axis) / column.nudges[order];
    return std::isfinite(found) ? found : 0;
  }

  Dynamics& dynamics_;
  const Sparsity& sparsity_;
  const Scales& scales_;
  const Motion& motion_;
  Motion nudged_;
  std::vector<Vec2> base_;
  std::array<std::vector<Vec2>, 2> rates_;
  std::vector<Column> columns_;
};

}  // namespace

Linearised::Linearised(Dynamics& dynamics, std::shared_ptr<const Sparsity> pattern, const Scales& scales,
                       const Motion& motion)
    : sparsity(std::move(pattern)) {
  Differences differences(dynamics, *sparsity, scales, motion);
  for (const std::vector<std::size_t>& colour : sparsity->colours) {
    std::size_t place = 0;
    while (differences.add_columns(colour, place, entries)) ++place;
  }
  std::vector<std::pair<double, double>> sums(sparsity->freedoms.size());
  for (const Entry& entry : entries) {
    sums[entry.row].first += std::abs(entry.by_position);
    sums[entry.row].second += std::abs(entry.by_velocity);
  }
  for (const auto& [stiffness, damping] : sums) fastest_rate = std::max(fastest_rate, std::sqrt(stiffness) + damping);
}

// A false acceleration K δx gives about K δx / (σ + D + K/σ).
void Linearised::find_noise(const Scales& scales, const Motion& motion, double rate, double clock,
                            std::vector<double>& noise) const {
  std::vector<std::pair<double, double>> push_and_hold(motion.size(), {0, rate});
  for (const Entry& entry : entries) {
    auto& [push, hold] = push_and_hold[sparsity->freedoms[entry.row].node];
    const std::size_t node = sparsity->freedoms[entry.column].node;
    push += std::abs(entry.by_position) * (reach_of(scales, motion, node) + std::abs(clock) * scales[node].speed);
    if (entry.row == entry.column) hold += std::abs(entry.by_velocity) + std::abs(entry.by_position) / rate;
  }
  noise.clear();
  for (const auto& [push, hold] : push_and_hold) noise.push_back(tolerance::stiff_roundings * last_bit * push / hold);
}

bool ShiftedSolver::factor(const std::shared_ptr<const Linearised>& linearised, std::complex<double> shift) {
  if (linearised == linearised_ && shift == shift_) return is_regular_;
  linearised_ = linearised;
  shift_ = shift;
  const std::complex<double> inverse = std::conj(shift) / std::norm(shift);
  const std::vector<std::size_t>& first = linearised->sparsity->first;
  matrix_.reset(first);
  for (std::size_t row = 0; row < first.size(); ++row) matrix_.at(row, row) = shift;
  for (const auto& [row, column, by_position, by_velocity] : linearised->entries)
    matrix_.at(row, column) -= by_velocity + by_position * inverse;
  return is_regular_ = matrix_.factor();
}

void ShiftedSolver::solve(ComplexPhase& in_and_out) {
  auto& [real, imaginary] = in_and_out;
  const std::complex<double> inverse = std::conj(shift_) / std::norm(shift_);
  const auto divide = [&](Vec2& re, Vec2& im) {
    re = inverse.real() * re - inverse.imag() * std::exchange(im, inverse.real() * im + inverse.imag() * re);
  };
  for (std::size_t x = 0; x < real.size(); x += 2) divide(real[x], imaginary[x]);
  const std::vector<Freedom>& freedoms = linearised_->sparsity->freedoms;
  positions_.resize(freedoms.size());
  velocities_.resize(freedoms.size());
  for (std::size_t i = 0; i < freedoms.size(); ++i) {
    const auto [node, axis] = freedoms[i];
    positions_[i] = {real[2 * node].*axis, imaginary[2 * node].*axis};
    velocities_[i] = {real[2 * node + 1].*axis, imaginary[2 * node + 1].*axis};
  }
  for (const Linearised::Entry& entry : linearised_->entries)
    velocities_[entry.row] += entry.by_position * positions_[entry.column];
  matrix_.solve(velocities_);
  // Nothing pushes back on the other nodes.
  for (std::size_t v = 1; v < real.size(); v += 2) divide(real[v], imaginary[v]);
  for (std::size_t i = 0; i < freedoms.size(); ++i) {
    const auto [node, axis] = freedoms[i];
    real[2 * node + 1].*axis = velocities_[i].real();
    imaginary[2 * node + 1].*axis = velocities_[i].imag();
  }
  for (std::size_t x = 0; x < real.size(); x += 2) {
    real[x] += inverse.real() * real[x + 1] - inverse.imag() * imaginary[x + 1];
    imaginary[x] += inverse.real() * imaginary[x + 1] + inverse.imag() * real[x + 1];
  }
}

}  // namespace fb
