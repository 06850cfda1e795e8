#include <algorithm>
#include <map>

#include "engine/dynamics/limits.h"
#include "engine/events/event_search.h"
#include "numerics/roots.h"

namespace fb {
namespace {

Limit limit_of(std::size_t margin) { return closed_limits.at(margin % closed_limits.size()); }

class LimitSearch {
 public:
  LimitSearch(Dynamics& dynamics, const RunState& state, const Step& step, StepEnd& end)
      : dynamics_(dynamics), system_(dynamics.system()), state_(state), step_(step), end_(end) {}

  void run() {
    std::optional<std::size_t> first;
    // Those that need no solve go first, and spare the others what lies beyond.
    std::vector<std::size_t> order = suspects();
    std::stable_partition(order.begin(), order.end(), [&](std::size_t i) { return is_of_motion(i); });
    for (const std::size_t i : order) {
      if (is_clear_by_trend(i)) continue;
      const Limit limit = limit_of(i);
      const Contact& contact = state_.modes.contacts[locate(i).second->index];
      rows_ = locate(i).second->rows;
      motion_.phase.resize(step_.start.phase.size());
      const Signal margin = [&, is_alone = is_of_motion(i)](double elapsed) {
        if (!is_alone) return margins_at(elapsed)[i].value;
        for (const Term& term : rows_.terms) step_.place(system_, state_.modes, elapsed, term.node, motion_);
        measure(system_, contact, motion_, rows_);
        return margin_of_motion(limit, contact, rows_).value_or(infinity);
      };
      const std::optional<double> found =
          first_violation_after(margin, limit <= Limit::Friction ? contact.grace : 0, end_.elapsed, noise_of(i),
                                tolerance::limit_slack * noise_of(i));
      if (!found) continue;
      end_.elapsed = *found;
      first = i;
    }
    if (first) note_trigger(*first);
  }

 private:
  // A margin that starts below zero is let fall as far again, so that a mode that is kept is not tried at once.
  [[nodiscard]] double noise_of(std::size_t margin) const {
    return trends_[margin].noise + std::max(-trends_[margin].start, 0.0);
  }

  [[nodiscard]] bool is_clear_by_trend(std::size_t margin) const {
    return trends_[margin].falls_by_less(std::max(trends_[margin].start, 0.0) + noise_of(margin),
                                         end_.elapsed / step_.length);
  }

  [[nodiscard]] bool is_of_motion(std::size_t margin) const {
    const ContactPoint& point = *locate(margin).second;
    return margin_of_motion(limit_of(margin), state_.modes.contacts[point.index], point.rows).has_value();
  }

  void solve_at(double elapsed) {
    step_.place_all(system_, state_.modes, elapsed, motion_);
    dynamics_.accelerate(motion_);
  }

  // The margin of every limit of every closed contact, in the order of the islands.
  const Buffer<Margin>& margins_at(double elapsed) {
    const auto [entry, added] = margins_.try_emplace(elapsed);
    if (!added) return entry->second;
    solve_at(elapsed);
    add_all_margins(state_.modes.contacts, dynamics_.islands(), state_.scales, motion_, entry->second);
    return entry->second;
  }

  // Stages beyond the end of a piece may lie beyond a pole in the forces, which the motion need not show: that of a box
  // whose last corner has passed the edge that it tips over.
  [[nodiscard]] bool can_go_by_stages() const {
    for (std::size_t i = 0; i < step_.trends.size(); ++i) {
      if (limit_of(i) > Limit::Friction && step_.trends[i].start + step_.trends[i].change < 0) return false;
    }
    return !step_.trends.empty();
  }

  // Five solves show which margins may fall below zero. Those get no bound, and the rest are as good as level. The
  // noise at either end may be that of a pole in a force.
  void solve_for_trends() {
    std::array<const Buffer<Margin>*, Samples{}.size()> sampled{};
    for (std::size_t k = 0; k < sampled.size(); ++k) sampled[k] = &margins_at(sample_time(0, end_.elapsed, k));
    solved_trends_.resize(sampled[0]->size());
    trends_ = solved_trends_;
    for (std::size_t i = 0; i < trends_.size(); ++i) {
      Samples samples{};
      for (std::size_t k = 0; k < samples.size(); ++k) samples[k] = (*sampled[k])[i].value;
      MarginTrend& trend = solved_trends_[i] = {samples[0], 0, 0, (*sampled[2])[i].noise};
      if (std::isinf(samples[0]) || stays_above(samples, std::min(samples[0], 0.0) - noise_of(i))) continue;
      trend.change = samples.back() - samples[0];
      trend.bend = infinity;
    }
  }

  // Those that end up below zero go first, by their straight-line crossing, so that few roots need be located.
  std::vector<std::size_t> suspects() {
    if (!can_go_by_stages()) solve_for_trends();
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < trends_.size(); ++i) {
      if (!is_clear_by_trend(i)) found.push_back(i);
    }
    std::ranges::sort(found, {}, [&](std::size_t i) {
      const double from = std::max(trends_[i].start, 0.0) + noise_of(i);
      const double last = trends_[i].start + trends_[i].change;
      return std::pair(last < -noise_of(i) ? from / (from - last) : 2, i);
    });
    return found;
  }

  // Whose margin it is.
  [[nodiscard]] std::pair<const Island*, const ContactPoint*> locate(std::size_t margin) const {
    const Island* island = dynamics_.islands().data();
    std::size_t index = margin / closed_limits.size();
    for (; index >= island->points.size(); ++island) index -= island->points.size();
    return {island, &island->points[index]};
  }

  void note_trigger(std::size_t margin) {
    if (is_of_motion(margin)) {
      step_.place_all(system_, state_.modes, end_.elapsed, motion_);
    } else {
      solve_at(end_.elapsed);
    }
    const Limit limit = limit_of(margin);
    const auto [island, point] = locate(margin);
    Trigger trigger = trigger_at(limit, state_.modes.contacts, *island, *point);
    if (point->law.two_sided && (limit == Limit::Start || limit == Limit::Finish)) {
      const std::size_t end = limit == Limit::Start ? 0 : 1;
      const ContactRows rows = measured(system_, trigger.contact, step_.start);
      trigger.is_dead =
          is_faint_hop(rows.room_rate.at(end), -measured(system_, trigger.contact, motion_).room_rate.at(end),
                       end_.elapsed, {state_.scales, step_.start, rows});
    }
    end_.cut_short(end_.elapsed, touched_part(system_, trigger.contact), {trigger});
  }

  Dynamics& dynamics_;
  const System& system_;
  const RunState& state_;
  const Step& step_;
  StepEnd& end_;
  Motion motion_;
  ContactRows rows_;
  std::map<double, Buffer<Margin>> margins_;
  std::vector<MarginTrend> solved_trends_;
  std::span<const MarginTrend> trends_ = step_.trends;
};

}  // namespace

void search_limits(Dynamics& dynamics, const RunState& state, const Step& step, StepEnd& end) {
  if (std::ranges::any_of(state.modes.contacts, has_limits)) LimitSearch(dynamics, state, step, end).run();
}

}  // namespace fb
