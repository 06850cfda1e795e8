#include "engine/events/event_search.h"

#include <algorithm>
#include <map>

#include "engine/collision/candidates.h"
#include "numerics/roots.h"

namespace fb {
namespace {

// A hop at speed v that lasts t is v t / 4 high. What was already approaching has made no hop.
bool is_faint_hop(double take_off_speed, double landing_speed, double duration, const ContactTolerance& tolerance) {
  return take_off_speed >= -tolerance.speed_noise &&
         std::max(take_off_speed, landing_speed) * duration / 4 < 5 * tolerance.gap_noise;
}

// Each search looks only as far as the earliest event found so far. The cheapest go first.
class EventSearch {
 public:
  EventSearch(Dynamics& dynamics, const RunState& state, const Step& step)
      : dynamics_(dynamics), system_(dynamics.system()), state_(state), step_(step), end_{step.length} {}

  StepEnd run() {
    search_switches();
    search_gaps();
    search_closed_contacts();
    return std::move(end_);
  }

 private:
  void note(double elapsed, PartRef cause, std::vector<Trigger> triggers = {}) {
    end_.elapsed = elapsed;
    end_.cause = cause;
    end_.triggers = std::move(triggers);
  }

  const Motion& motion_at(double elapsed) {
    const auto [entry, added] = motions_.try_emplace(elapsed);
    if (added) step_.place_all(system_, state_.modes, elapsed, entry->second);
    return entry->second;
  }

  void search_switch(const Signal& margin, PartRef cause) {
    if (const auto found = first_violation(margin, 0, end_.elapsed, 0)) note(*found, cause);
  }

  void search_switches() {
    const std::vector<double>& switches = state_.modes.switches;
    const double start = step_.start.time;
    for (const std::size_t index : system_.unbatched_forces()) {
      const AppliedForce& force = system_.forces[index];
      if (!force.label.source) continue;
      const double window = switches[force.window];
      const double next_edge = window < 0 ? force.from : (window == 0 ? force.until : infinity);
      if (next_edge <= start + end_.elapsed) {
        // A window's edge is reached, not passed: the level is the least positive number.
        const Signal time_left = [&](double elapsed) { return next_edge - (start + elapsed); };
        note(locate_crossing(time_left, 0, end_.elapsed, std::numeric_limits<double>::min()), *force.label.source);
      }
      for (std::size_t i = 0; i < force.switches.count && window == 0; ++i) {
        search_switch(
            [&](double elapsed) { return force.law->margin(i, motion_at(elapsed), force.switches.of(switches)); },
            *force.label.source);
      }
    }
    for (const std::size_t node : system_.prescribed) {
      const Particle& body = system_.nodes[node];
      for (std::size_t i = 0; i < body.path_switches.count; ++i) {
        search_switch(
            [&](double elapsed) { return body.path->margin(i, start + elapsed, body.path_switches.of(switches)); },
            body_ref(node));
      }
    }
  }

  void search_gaps() {
    if (has_obstacles(system_)) {
      std::vector<Box> boxes;
      for (std::size_t node = 0; node < step_.start.size(); ++node) {
        boxes.push_back(step_.sweep(node).grown(1e-9 * state_.scales.length_at(step_.start.position(node))));
      }
      end_.candidates = find_candidates(system_, step_.start, boxes, state_.modes.contacts);
    }
    for (const Contact& contact : state_.modes.contacts) {
      if (!contact.closed) search_gap(contact, Touching::Yes);
    }
    for (const Contact& contact : end_.candidates) search_gap(contact, Touching::No);
  }

  enum class Touching { Yes, No };

  // A body that is behind, or that passes beyond an end, is ignored until it is in front again.
  void search_gap(const Contact& contact, Touching touching) {
    measure(system_, contact, step_.start, rows_);
    const ContactTolerance tolerance(state_.scales, step_.start, rows_);
    const double take_off_speed = rows_.parting;
    if (moved_.phase.empty()) moved_ = step_.start;
    const Signal gap = [&](double elapsed) {
      for (const Term& term : rows_.terms) step_.place(system_, state_.modes, elapsed, term.node, moved_);
      measure(system_, contact, moved_, rows_);
      return contact.is_soft() && touching == Touching::Yes
                 ? -soft_pressure(contact, rows_) / contact.material.stiffness
                 : rows_.gap;
    };
    const Signal depth = [&](double elapsed) { return -gap(elapsed); };
    const bool is_behind = touching == Touching::No && rows_.gap < -tolerance.touching;
    // A body can also come onto a piece along its tangent, with a gap that never crosses zero.
    if (rows_.least_room() < -tolerance.touching) {
      const Signal way_to_go = [&](double elapsed) {
        gap(elapsed);
        return -rows_.least_room();
      };
      const std::optional<double> entry = first_below(way_to_go, 0, end_.elapsed, 0);
      if (entry && std::abs(gap(*entry)) <= tolerance.touching && rows_.parting <= tolerance.resting) {
        note(*entry, touched_part(system_, contact), {{Limit::Gap, contact}});
        return;
      }
    }
    std::optional<double> in_front = is_behind ? first_below(depth, 0, end_.elapsed, 0) : 0.0;
    constexpr int most_passes = 16;
    for (int pass = 0; pass < most_passes && in_front; ++pass) {
      const std::optional<double> hit = first_violation(gap, *in_front, end_.elapsed, tolerance.gap_noise);
      if (!hit) return;
      const bool is_continuous = gap(*hit) > -1e-6 * state_.scales.length || touching == Touching::Yes;
      if (rows_.least_room() >= -tolerance.touching && is_continuous) {
        const bool is_faint = is_faint_hop(take_off_speed, -rows_.parting, *hit, tolerance);
        // A low-order method can move a body into a curve that its velocity is leaving. It is put back after the step.
        bool is_leaving = touching == Touching::Yes && !system_.solver.tolerance && !contact.is_soft();
        for (const double elapsed : {*hit, end_.elapsed}) {
          is_leaving = is_leaving && std::isfinite(gap(elapsed)) && rows_.parting >= -tolerance.resting;
        }
        if (is_leaving && end_.cause) return;
        note(is_leaving ? end_.elapsed : *hit, touched_part(system_, contact), {{Limit::Gap, contact, is_faint}});
        return;
      }
      in_front = first_below(depth, *hit, end_.elapsed, -tolerance.gap_noise);
    }
  }

  // The margin of every limit of every closed contact, in the order of the islands.
  const std::vector<Margin>& margins_at(double elapsed) {
    const auto [entry, added] = margins_.try_emplace(elapsed);
    if (!added) return entry->second;
    const Motion& motion = motion_at(elapsed);
    dynamics_.accelerate(motion);
    for (const Island& island : dynamics_.islands()) {
      for (const ContactPoint& point : island.points) {
        const ContactTolerance tolerance(state_.scales, motion, point.rows);
        for (const Limit limit : closed_limits)
          entry->second.push_back(margin_to(limit, system_, island, point, tolerance));
      }
    }
    return entry->second;
  }

  Trigger closed_trigger(Limit limit, const Island& island, const ContactPoint& point) {
    Trigger trigger = trigger_at(limit, island, point);
    if (!point.contact.two_sided || (limit != Limit::Start && limit != Limit::Finish)) return trigger;
    const std::size_t end = limit == Limit::Start ? 0 : 1;
    measure(system_, point.contact, step_.start, rows_);
    trigger.ends_a_faint_hop = is_faint_hop(rows_.room_rate.at(end), -point.rows.room_rate.at(end), end_.elapsed,
                                            {state_.scales, step_.start, rows_});
    return trigger;
  }

  void search_closed_contacts() {
    const auto can_end = [](const Contact& contact) {
      return contact.closed && (contact.shape != ContactShape::Constraint || !contact.two_sided);
    };
    if (std::ranges::none_of(state_.modes.contacts, can_end)) return;
    const std::vector<Margin>& at_start = margins_at(0);
    const std::vector<Margin>& at_end = margins_at(end_.elapsed);
    // Those that end up violated go first, by their straight-line crossing, so that few roots need be located.
    std::vector<std::pair<double, std::size_t>> order;
    for (std::size_t i = 0; i < at_start.size(); ++i) {
      if (std::isinf(at_start[i].value)) continue;
      const double from = std::max(at_start[i].value, 0.0) + at_start[i].noise;
      order.emplace_back(at_end[i].value < -at_end[i].noise ? from / (from - at_end[i].value) : 2, i);
    }
    std::ranges::sort(order);
    std::optional<std::size_t> first;
    for (const auto& ranked : order) {
      const std::size_t i = ranked.second;
      const Signal margin = [&](double elapsed) { return margins_at(elapsed)[i].value; };
      const std::optional<double> found =
          first_violation(margin, 0, end_.elapsed, std::max(at_start[i].noise, at_end[i].noise));
      if (!found) continue;
      end_.elapsed = *found;
      first = i;
    }
    if (!first) return;
    dynamics_.accelerate(motion_at(end_.elapsed));
    std::size_t index = *first / closed_limits.size();
    for (const Island& island : dynamics_.islands()) {
      if (index < island.points.size()) {
        const ContactPoint& point = island.points[index];
        note(end_.elapsed, touched_part(system_, point.contact),
             {closed_trigger(closed_limits.at(*first % closed_limits.size()), island, point)});
        return;
      }
      index -= island.points.size();
    }
  }

  Dynamics& dynamics_;
  const System& system_;
  const RunState& state_;
  const Step& step_;
  StepEnd end_;
  std::map<double, Motion> motions_;
  std::map<double, std::vector<Margin>> margins_;
  Motion moved_;
  ContactRows rows_;
};

}  // namespace

StepEnd find_step_end(Dynamics& dynamics, const RunState& state, const Step& step) {
  return EventSearch(dynamics, state, step).run();
}

}  // namespace fb
