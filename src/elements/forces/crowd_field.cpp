#include "elements/forces/crowd_field.h"

#include <algorithm>
#include <future>
#include <thread>

#include "elements/forces/pair_sum.h"

namespace fb {
namespace {

// About a millisecond's work, which is worth starting a thread for.
constexpr std::size_t pairs_for_a_thread = 1'000'000;
// Each band is summed from zero, which keeps the rounding error of long sums down.
constexpr std::size_t rows_in_a_band = 100;
constexpr std::size_t most_bands = 16;
// Coordinates are scaled by a power of two to below 2³⁰, which puts every r² that matters in the range of a float.
constexpr int reach_exponent = 30;

}  // namespace

// The padding has no mass, and lies far from every body.
CrowdField::CrowdField(std::span<const double> masses) : mass_(masses.begin(), masses.end()) {
  const std::size_t count = masses.size();
  mass_.resize((count + column_padding - 1) / column_padding * column_padding);
  x_.assign(mass_.size(), std::ldexp(4, reach_exponent));
  y_ = x_;
  const std::size_t bands = std::clamp<std::size_t>(count / rows_in_a_band, 1, most_bands);
  const auto edge = [&](std::size_t band) {
    const double pairs_left = 1 - static_cast<double>(band) / static_cast<double>(bands);
    return count - static_cast<std::size_t>(static_cast<double>(count) * std::sqrt(pairs_left));
  };
  for (std::size_t band = 0; band < bands; ++band) bands_.push_back({edge(band), edge(band + 1)});
}

void CrowdField::sum(Band& band) const {
  band.x.assign(mass_.size(), 0);
  band.y.assign(mass_.size(), 0);
  add_pair_fields({x_.data(), y_.data(), mass_.data(), mass_.size()}, band.first_row, band.end_row, band.x.data(),
                  band.y.data());
}

void CrowdField::find(const Motion& motion, std::span<Vec2> fields) {
  double reach = 0;
  for (std::size_t i = 0; i < fields.size(); ++i)
    reach = std::max({reach, std::abs(motion.position(i).x), std::abs(motion.position(i).y)});
  int exponent = 0;
  std::frexp(reach, &exponent);
  const double scale = std::ldexp(1, reach_exponent - exponent);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    x_[i] = scale * motion.position(i).x;
    y_[i] = scale * motion.position(i).y;
  }

  static const std::size_t cores = std::max(std::thread::hardware_concurrency(), 1U);
  const std::size_t threads = std::clamp<std::size_t>(fields.size() * fields.size() / 2 / pairs_for_a_thread, 1,
                                                      std::min(cores, bands_.size()));
  const auto sum_share = [&](std::size_t thread) {
    for (std::size_t band = thread; band < bands_.size(); band += threads) sum(bands_[band]);
  };
  std::vector<std::future<void>> others;
  for (std::size_t thread = 1; thread < threads; ++thread) others.push_back(std::async(sum_share, thread));
  sum_share(0);
  for (std::future<void>& other : others) other.get();

  for (std::size_t i = 0; i < fields.size(); ++i) {
    Vec2 total;
    for (const Band& band : bands_) total += {band.x[i], band.y[i]};
    fields[i] = scale * (scale * total);
  }
}

}  // namespace fb
