#include "engine/integrators/margin_trends.h"

namespace fb {

void MarginSamples::begin(Dynamics& dynamics, const Scales& scales, const Motion& start) {
  thetas_.clear();
  margins_.clear();
  scales_ =
      std::ranges::any_of(dynamics.modes().contacts, has_limits) && dynamics.rate_finds_forces() ? &scales : nullptr;
  take(dynamics, start, 0);
}

void MarginSamples::take(Dynamics& dynamics, const Motion& stage, double theta) {
  if (scales_ == nullptr) return;
  thetas_.push_back(theta);
  add_all_margins(dynamics.modes().contacts, dynamics.islands(), *scales_, stage, margins_);
}

void MarginSamples::keep_only_first() {
  if (scales_ == nullptr) return;
  margins_.resize(margins_.size() / thetas_.size());
  thetas_.resize(1);
}

// The noise at either end may be that of a pole in a force.
void MarginSamples::fit(std::vector<MarginTrend>& trends) const {
  if (scales_ == nullptr) return;
  const std::size_t count = margins_.size() / thetas_.size();
  const Margin* last =
      margins_.data() + count * static_cast<std::size_t>(std::ranges::find(thetas_, 1) - thetas_.begin());
  trends.resize(count);
  for (std::size_t i = 0; i < count; ++i)
    trends[i] = {margins_[i].value, last[i].value - margins_[i].value, 0, margins_[count + i].noise};
  for (std::size_t sample = 1; sample < thetas_.size(); ++sample) {
    const double theta = thetas_[sample];
    if (theta == 1) continue;
    const double per_arch = 1 / (theta * (1 - theta));
    for (std::size_t i = 0; i < count; ++i) {
      MarginTrend& trend = trends[i];
      const double off_chord = margins_[sample * count + i].value - (trend.start + theta * trend.change);
      trend.bend = std::max(per_arch * std::abs(off_chord), trend.bend);
    }
  }
}

}  // namespace fb
