#include <algorithm>
#include <map>

#include "engine/dynamics/limits.h"
#include "engine/events/event_search.h"
#include "numerics/roots.h"

namespace fb {
namespace {

class LimitSearch {
 public:
  LimitSearch(Dynamics& dynamics, const RunState& state, const Step& step, StepEnd& end)
      : dynamics_(dynamics), system_(dynamics.system()), state_(state), step_(step), end_(end) {}

  void run() {
    const std::vector<Margin>& at_start = margins_at(0);
    const std::vector<Margin>& midway = margins_at(sample_time(0, end_.elapsed, 2));
    // The noise at either end may be that of a pole in a force. A margin that starts below zero is let fall as far
    // again, so that a mode that is kept is not tried at once.
    const auto noise_of = [&](std::size_t i) { return midway[i].noise + std::max(-at_start[i].value, 0.0); };
    std::optional<std::size_t> first;
    // Those that need no solve go first, and spare the others what lies beyond.
    std::vector<std::size_t> order = suspects(noise_of);
    std::stable_partition(order.begin(), order.end(), [&](std::size_t i) { return is_of_motion(i); });
    for (const std::size_t i : order) {
      const Limit limit = closed_limits.at(i % closed_limits.size());
      const Contact& contact = state_.modes.contacts[locate(i).second->index];
      rows_ = locate(i).second->rows;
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
  [[nodiscard]] bool is_of_motion(std::size_t margin) const {
    const ContactPoint& point = *locate(margin).second;
    return margin_of_motion(closed_limits.at(margin % closed_limits.size()), state_.modes.contacts[point.index],
                            point.rows)
        .has_value();
  }

  void solve_at(double elapsed) {
    step_.place_all(system_, state_.modes, elapsed, motion_);
    dynamics_.accelerate(motion_);
  }

  // The margin of every limit of every closed contact, in the order of the islands.
  const std::vector<Margin>& margins_at(double elapsed) {
    const auto [entry, added] = margins_.try_emplace(elapsed);
    if (!added) return entry->second;
    solve_at(elapsed);
    entry->second.reserve(closed_limits.size() * state_.modes.contacts.size());
    for (const Island& island : dynamics_.islands()) {
      for (const ContactPoint& point : island.points) {
        for (const Margin margin :
             margins_of(state_.modes.contacts, island, point, {state_.scales, motion_, point.rows}))
          entry->second.push_back(margin);
      }
    }
    return entry->second;
  }

  // The margins that may fall below zero. Those that end up there go first, by their straight-line crossing, so that
  // few roots need be located.
  template <class Noise>
  std::vector<std::size_t> suspects(const Noise& noise_of) {
    std::array<const std::vector<Margin>*, Samples{}.size()> sampled{};
    for (std::size_t k = 0; k < sampled.size(); ++k) sampled[k] = &margins_at(sample_time(0, end_.elapsed, k));
    std::vector<std::pair<double, std::size_t>> order;
    for (std::size_t i = 0; i < sampled[0]->size(); ++i) {
      Samples samples{};
      for (std::size_t k = 0; k < samples.size(); ++k) samples[k] = (*sampled[k])[i].value;
      if (std::isinf(samples[0]) || stays_above(samples, std::min(samples[0], 0.0) - noise_of(i))) continue;
      const double from = std::max(samples[0], 0.0) + noise_of(i);
      order.emplace_back(samples.back() < -noise_of(i) ? from / (from - samples.back()) : 2, i);
    }
    std::ranges::sort(order);
    std::vector<std::size_t> indices(order.size());
    std::ranges::transform(order, indices.begin(), [](const auto& ranked) { return ranked.second; });
    return indices;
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
    const Limit limit = closed_limits.at(margin % closed_limits.size());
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
  std::map<double, std::vector<Margin>> margins_;
};

}  // namespace

void search_limits(Dynamics& dynamics, const RunState& state, const Step& step, StepEnd& end) {
  const auto can_end = [](const Contact& contact) {
    return contact.mode.closed && (contact.kind != ContactKind::Constraint || !contact.law.two_sided);
  };
  if (std::ranges::any_of(state.modes.contacts, can_end)) LimitSearch(dynamics, state, step, end).run();
}

}  // namespace fb
