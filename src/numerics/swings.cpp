#include "numerics/swings.h"
#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>
#include "numerics/tolerances.h"

namespace fb {
namespace {

using Turns = std::span<const Swings::Turn>;

double swing_to(Turns turns, std::size_t index) { return std::abs(turns[index].value - turns[index - 1].value); }

double widest_swing(Turns turns) {
  double widest = 0;
  for (std::size_t i = 1; i < turns.size(); ++i) widest = std::max(widest, swing_to(turns, i));
  return widest;
}

/// Between turns that are `shift` apart in the list: between peaks, unless only troughs have repeated.
double mean_interval(Turns turns, std::size_t shift) {
  const std::size_t first = turns[0].value < turns[1].value && turns.size() > shift + 1 ? 1 : 0;
  const std::size_t cycles = (turns.size() - 1 - first) / shift;
  return (turns[first + cycles * shift].time - turns[first].time) / static_cast<double>(cycles);
}

bool lies_between(double value, const Swings::Turn& a, const Swings::Turn& b, double slack) {
  return value >= std::min(a.value, b.value) - slack && value <= std::max(a.value, b.value) + slack;
}

/// The stretches before the first turn and after the last must fit too.
bool repeats_after(Turns turns, std::size_t shift, Swings::Turn start, Swings::Turn end, double slack) {
  const double period = turns[shift].time - turns[0].time;
  for (std::size_t i = shift; i < turns.size(); ++i) {
    if (std::abs(turns[i].value - turns[i - shift].value) > slack ||
        std::abs(turns[i].time - turns[i - shift].time - period) > tolerance::like_intervals * period)
      return false;
  }
  const std::size_t twin = turns.size() - 1 - shift;
  return lies_between(start.value, turns[shift - 1], turns[shift], slack) &&
         lies_between(end.value, turns[twin], turns[twin + 1], slack);
}

// A dip that is small beside the swings on each side of it is part of one peak, which stands at the higher of its
// humps.
std::vector<Swings::Turn> main_turns(Turns turns, double slack) {
  std::vector<Swings::Turn> kept;
  for (const Swings::Turn& turn : turns) {
    kept.push_back(turn);
    const std::size_t n = kept.size();
    if (n < 5) continue;
    const double rise = swing_to(kept, n - 3);
    const double fall = swing_to(kept, n - 2);
    if (2 * std::min(rise, fall) >= std::min(swing_to(kept, n - 4), swing_to(kept, n - 1))) continue;
    if (fall > rise + slack) kept[n - 4] = kept[n - 2];
    if (std::abs(fall - rise) <= slack) kept[n - 4].time = kept[n - 3].time;
    kept.erase(kept.end() - 3, kept.end() - 1);
  }
  return kept;
}

}  // namespace

void Swings::keep(Turn turn) {
  constexpr std::size_t most_recent = 64;
  recent_.push_back(turn);
  if (recent_.size() == most_recent)
    older_.push_back(std::make_shared<const std::vector<Turn>>(std::exchange(recent_, {})));
}

void Swings::add(Turn point, double noise) {
  last_ = point;
  if (!first_) first_ = farthest_ = point;
  const double change = point.value - farthest_.value;
  if (!(std::abs(change) > (way_ * change > 0 ? noise / 100 : noise))) return;
  if (way_ * change < 0 || (way_ == 0 && starts_level_)) keep(farthest_);
  way_ = change < 0 ? -1 : 1;
  farthest_ = point;
}

// Those that have died away to near rounding are left out.
std::vector<Swings::Turn> Swings::all_turns() const {
  std::vector<Turn> turns;
  for (const auto& chunk : older_) turns.insert(turns.end(), chunk->begin(), chunk->end());
  turns.insert(turns.end(), recent_.begin(), recent_.end());
  if (ends_level_ && way_ != 0) turns.push_back(farthest_);
  const double faint = tolerance::faintest_swing * widest_swing(turns);
  while (turns.size() > 1 && swing_to(turns, turns.size() - 1) < faint) turns.pop_back();
  return turns;
}

std::optional<double> Swings::period() const {
  const std::vector<Turn> turns = all_turns();
  if (!first_ || turns.size() < 3) return std::nullopt;
  const double slack = tolerance::like_peaks * widest_swing(turns);
  for (std::size_t shift = 2; shift < turns.size(); shift += 2) {
    if (repeats_after(turns, shift, *first_, last_, slack)) return mean_interval(turns, shift);
  }
  std::vector<Turn> whole = turns;
  whole.insert(whole.begin(), *first_);
  whole.push_back(last_);
  whole = main_turns(whole, slack);
  // Where peaks have humps, those at the ends of the run may be only part of one.
  const bool is_uneven =
      whole.size() != turns.size() + 2 || (turns.size() > 3 && swing_to(turns, 2) > 2 * swing_to(turns, 1)) ||
      std::ranges::any_of(std::array{std::size_t{2}, turns.size() - 1},
                          [&](std::size_t i) { return std::abs(turns[i].value - turns[i - 2].value) <= slack; });
  const std::size_t doubtful = is_uneven ? 3 : 1;
  if (whole.size() < 2 * doubtful + 3) return std::nullopt;
  return mean_interval(Turns(whole).subspan(doubtful, whole.size() - 2 * doubtful), 2);
}

}  // namespace fb
