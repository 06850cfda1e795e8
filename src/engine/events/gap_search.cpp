#include <algorithm>

#include "engine/collision/candidates.h"
#include "engine/collision/corner_rules.h"
#include "engine/collision/shape_pairs.h"
#include "engine/events/event_search.h"
#include "engine/events/gap_bound.h"
#include "engine/events/visits.h"
#include "numerics/roots.h"

namespace fb {
namespace {

enum class Touching { Yes, No };

// An elastic hop never dies away, so one with next to no energy would make events by the million for ever.
bool is_endless_buzz(const Contact& contact, double take_off_speed, double landing_speed,
                     const ContactTolerance& tolerance) {
  return contact.law.is_elastic() && take_off_speed >= 0 &&
         std::max(take_off_speed, landing_speed) < tolerance::elastic_buzz * tolerance.scale.typical_speed();
}

class GapSearch {
 public:
  GapSearch(const System& system, const RunState& state, const Step& step, StepEnd& end)
      : system_(system), state_(state), step_(step), end_(end) {}

  void run() {
    if (has_obstacles(system_)) {
      for (std::size_t node = 0; node < step_.start.size(); ++node) {
        const double length = std::max(state_.scales[node].length, extent(step_.start.position(node)));
        sweeps_.push_back(step_.sweep(node).grown(tolerance::amiss * length));
      }
      end_.candidates = find_candidates(system_, step_.start, sweeps_, state_.modes.contacts);
    }
    for (const Contact& contact : state_.modes.contacts) {
      if (!contact.mode.closed && !keeps_parting(contact)) search(contact, Touching::Yes);
    }
    for (const Contact& contact : end_.candidates) {
      if (!stays_clear(contact)) search(contact, Touching::No);
    }
  }

 private:
  [[nodiscard]] bool keeps_parting(const Contact& contact) const {
    return contact.kind == ContactKind::Pair && !contact.law.is_soft() &&
           bound_on_gap(system_, step_, contact).value_or(GapBound{}).gain > 0;
  }

  // A disc is also at least as far from a piece of track as the box that holds its centre is.
  [[nodiscard]] bool stays_clear(const Contact& contact) const {
    if (const std::optional<GapBound> bound = bound_on_gap(system_, step_, contact)) {
      const double length =
          state_.scales[contact.body].length + contact.reach + extent(step_.start.position(contact.body));
      if (bound->gap + end_.elapsed / step_.length * std::min(bound->gain, 0.0) > tolerance::amiss * length)
        return true;
    }
    const bool is_on_ground =
        contact.kind == ContactKind::Track && !system_.surfaces[contact.other].frame && !contact.law.is_soft();
    return is_on_ground && !system_.nodes[contact.body].shows_its_angle &&
           are_further_apart(sweeps_[contact.body], system_.surfaces[contact.other].track.piece(contact.piece).box,
                             contact.reach);
  }

  const ContactRows& measure_at(const Contact& contact, double elapsed) {
    for (const Term& term : rows_.terms) step_.place(system_, state_.modes, elapsed, term.node, moved_);
    measure(system_, contact, moved_, rows_);
    return rows_;
  }

  // A low hop is lost in the rounding of the positions, but not of the velocities. Where Simpson's rule on the parting
  // speed agrees with the change in the gap, it is the better of the two.
  std::optional<double> end_of_hop(const Contact& contact, double gap, double take_off_speed, double noise, double to) {
    const Signal mean_speed = [&](double elapsed) {
      if (elapsed == 0) return take_off_speed;
      const double rise = measure_at(contact, elapsed).gap - gap;
      if (std::abs(rise) > noise / tolerance::resting) return rise / elapsed;
      const double at_end = rows_.parting;
      const double simpson = (take_off_speed + 4 * measure_at(contact, elapsed / 2).parting + at_end) / 6;
      return std::abs(simpson * elapsed - rise) <= noise ? simpson : rise / elapsed;
    };
    return first_below(mean_speed, 0, to, 0, tolerance::root_slack * tolerance::speed_noise * take_off_speed);
  }

  // The ends are watched one at a time, since a face rolls over a flat bump in too short a time for samples to show.
  std::optional<double> first_between_ends(const Contact& contact, double from) {
    std::optional<double> time = from;
    for (int pass = 0; pass < cap::passes_beyond_an_end && time; ++pass) {
      if (measure_at(contact, *time).least_room() > 0) return time;
      const std::size_t end = rows_.room[0] < rows_.room[1] ? 0 : 1;
      const Signal way_to_go = [&](double elapsed) { return -measure_at(contact, elapsed).room.at(end); };
      time = first_below(way_to_go, *time, end_.elapsed, 0);
    }
    return std::nullopt;
  }

  // A body can come onto a piece along its tangent, or a disc onto a soft link while sunk in the one before. The gap
  // then never crosses zero.
  bool enters_from_beyond_an_end(const Contact& contact, double from, const ContactTolerance& tolerance) {
    const std::optional<double> entry = first_between_ends(contact, from);
    if (!entry) return false;
    const ContactRows& rows = measure_at(contact, *entry);
    const bool is_sunk = contact.law.is_soft() && contact.joins_bodies() && rows.gap < 0 && rows.gap > -contact.reach;
    if (!is_sunk && (std::abs(rows.gap) > tolerance.touching || rows.parting > tolerance.resting)) return false;
    if (system_.nodes[contact.body].outline && !can_touch(system_, contact, moved_, rows, tolerance)) return false;
    // A point that comes onto a beam of no thickness along its line is on top of it.
    if (!system_.nodes[contact.body].outline && other_face(system_, contact) && rows.terms.front().normal.y < 0)
      return false;
    end_.cut_short(*entry, touched_part(system_, contact), {{Limit::Gap, contact}});
    return true;
  }

  // A low-order method can move a body into a curve that its velocity is leaving. It is put back after the step.
  bool is_only_leaving(const Contact& contact, double hit, const ContactTolerance& tolerance) {
    if (system_.solver.tolerance || contact.law.is_soft()) return false;
    return std::ranges::all_of(std::array{hit, end_.elapsed}, [&](double elapsed) {
      return std::isfinite(measure_at(contact, elapsed).gap) && rows_.parting >= -tolerance.resting;
    });
  }

  // Else it is in a hollow corner, where no tip lets it through.
  [[nodiscard]] bool parts_from_all_but(const Contact& contact, const ContactTolerance& tolerance) const {
    const auto is_in_the_way = [&](const Contact& other) {
      if (other.body != contact.body || &other == &contact) return false;
      const ContactRows rows = measured(system_, other, step_.start);
      return std::abs(rows.gap) <= tolerance.touching && rows.parting <= tolerance.resting;
    };
    return std::ranges::none_of(state_.modes.contacts, is_in_the_way) &&
           std::ranges::none_of(end_.candidates, is_in_the_way);
  }

  // A point that has just left a link by its very tip is on neither side of it. Nor is one that is thrown off the edge
  // of a track.
  [[nodiscard]] bool slips_off_a_tip(const Contact& contact, const ContactTolerance& tolerance) const {
    const std::size_t end = rows_.room[0] < rows_.room[1] ? 0 : 1;
    const bool is_leaving = contact.reach == 0 && std::abs(rows_.gap) <= tolerance.touching &&
                            rows_.room.at(end) <= tolerance.touching && rows_.room_rate.at(end) < -tolerance.resting;
    if (!is_leaving) return false;
    const bool is_thrown = contact.kind == ContactKind::Track && state_.steps == 0 &&
                           rows_.parting < -tolerance.resting && !system_.nodes[contact.body].outline;
    return contact.kind == ContactKind::Segment || (is_thrown && parts_from_all_but(contact, tolerance));
  }

  // The corner of a shape may well come round the end of a piece, while the rest of it is in front.
  [[nodiscard]] bool is_deep_in_piece(const Contact& contact) const {
    return dot(rows_.terms.front().normal, rows_.terms.front().arm) > 0 &&
           rows_.least_room() > system_.nodes[contact.body].reach;
  }

  // Jumping up through a platform is a way to use one, and so is coming into a loop along its tangent.
  void note_passage(const Contact& contact, const ContactTolerance& tolerance) {
    const Signal depth = [&](double elapsed) { return -measure_at(contact, elapsed).gap - contact.reach; };
    const std::optional<double> through = first_below(depth, 0, end_.elapsed, 0, tolerance.gap_noise);
    if (!through || depth(*through) < -tolerance.gap_of(tolerance::jump) || rows_.least_room() < 0 ||
        (system_.nodes[contact.body].outline && !is_deep_in_piece(contact)))
      return;
    const bool rises = system_.parameters.gravity() > 0 && rows_.terms.front().normal.y > tolerance::wall_tilt;
    if (!rises && rows_.parting > tolerance::tangent_entry * std::abs(rows_.slip) &&
        !system_.surfaces[contact.other].track.crosses_itself())
      end_.passages.push_back({*through, contact.body, contact.other});
  }

  /// How a contact stands at the start of the step.
  struct Outset {
    Touching touching;
    ContactTolerance tolerance;
    double gap = 0;
    double take_off_speed = 0;
    double noise = 0;  ///< in its gap, all through the step
    bool is_behind = false;
    bool is_in_touch = false;
    bool is_beyond_an_end = false;

    [[nodiscard]] bool is_resting() const { return is_in_touch && std::abs(take_off_speed) <= tolerance.resting; }
    [[nodiscard]] bool is_hopping() const {
      return is_in_touch && take_off_speed > tolerance.resting && gap >= -tolerance.touching;
    }
  };

  Outset outset_of(const Contact& contact, Touching touching) {
    if (moved_.phase.empty()) moved_ = step_.start;
    measure(system_, contact, step_.start, rows_);
    const ContactTolerance at_start(state_.scales, step_.start, rows_);
    // The step's own error and rounding grow with how far it moves the body.
    double travel = 0;
    for (const Term& term : rows_.terms) travel = std::max(travel, extent(step_.coefficient(2 * term.node, 0)));
    return {.touching = touching,
            .tolerance = at_start,
            .gap = rows_.gap,
            .take_off_speed = rows_.parting,
            .noise = at_start.gap_noise + tolerance::gap_noise * travel,
            .is_behind = touching == Touching::No && rows_.gap < -at_start.touching,
            .is_in_touch = touching == Touching::Yes && !contact.law.is_soft() && rows_.gap <= at_start.touching,
            .is_beyond_an_end = rows_.least_room() < -at_start.touching};
  }

  void search(const Contact& contact, Touching touching) {
    const Outset outset = outset_of(contact, touching);
    const ContactTolerance& at_start = outset.tolerance;
    if (touching == Touching::No && slips_off_a_tip(contact, at_start)) return;
    if (outset.is_behind && contact.kind == ContactKind::Track && outset.gap < -contact.reach - at_start.touching)
      note_passage(contact, at_start);
    if (outset.is_beyond_an_end && enters_from_beyond_an_end(contact, 0, at_start)) return;
    const bool may_be_sunk_deep = touching == Touching::Yes && contact.law.is_soft();
    for (const Visit& visit :
         may_be_sunk_deep ? Visits{Visit{0, end_.elapsed}} : visits_to(system_, step_, contact, end_.elapsed)) {
      if (search(contact, outset, visit)) return;
    }
  }

  // A body that is behind, or that passes beyond an end, is ignored until it is in front again.
  // True if later visits need no search.
  bool search(const Contact& contact, const Outset& outset, Visit visit) {
    const bool is_listed = outset.touching == Touching::Yes;
    const Signal gap = [&](double elapsed) {
      const ContactRows& rows = measure_at(contact, elapsed);
      return contact.law.is_soft() && is_listed ? -soft_pressure(contact.law, rows) / contact.law.stiffness : rows.gap;
    };
    const Signal depth = [&](double elapsed) { return -gap(elapsed); };
    const double noise = outset.noise;
    const double slack = tolerance::root_slack * noise;
    const bool is_behind = visit.from == 0 ? outset.is_behind : gap(visit.from) < -noise;
    std::optional<double> in_front = is_behind ? first_below(depth, visit.from, visit.to, 0) : visit.from;
    for (int pass = 0; pass < cap::passes_beyond_an_end && in_front; ++pass) {
      const bool is_first = pass == 0 && visit.from == 0;
      const bool is_hopping = is_first && outset.is_hopping();
      const std::optional<double> hit =
          is_hopping                        ? end_of_hop(contact, outset.gap, outset.take_off_speed, noise, visit.to)
          : is_first && outset.is_resting() ? first_violation_after(gap, contact.grace, visit.to, noise, slack)
                                            : first_violation(gap, *in_front, visit.to, noise, slack);
      if (!hit) return false;
      const double at_hit = gap(*hit);
      const ContactTolerance tolerance(state_.scales, moved_, rows_);
      const bool is_continuous = is_listed || at_hit > -tolerance.gap_of(tolerance::jump) - 2 * noise;
      if (is_continuous && can_touch(system_, contact, moved_, rows_, tolerance)) {
        land(contact, outset, *hit, is_hopping);
        return true;
      }
      const bool has_left_by_an_end = !outset.is_beyond_an_end && rows_.least_room() < -tolerance.touching;
      if (has_left_by_an_end && enters_from_beyond_an_end(contact, *hit, outset.tolerance)) return true;
      in_front = first_below(depth, *hit, visit.to, -noise);
    }
    return false;
  }

  // With the rows measured at the hit.
  void land(const Contact& contact, const Outset& outset, double hit, bool is_hopping) {
    const ContactTolerance& at_start = outset.tolerance;
    const bool is_faint =
        (!is_hopping && is_faint_hop(outset.take_off_speed, -rows_.parting, hit, at_start)) ||
        (outset.is_in_touch && is_endless_buzz(contact, outset.take_off_speed, -rows_.parting, at_start));
    const bool is_leaving = outset.touching == Touching::Yes && is_only_leaving(contact, hit, at_start);
    if (is_leaving && end_.cause) return;
    end_.cut_short(is_leaving ? end_.elapsed : hit, touched_part(system_, contact), {{Limit::Gap, contact, is_faint}});
  }

  const System& system_;
  const RunState& state_;
  const Step& step_;
  StepEnd& end_;
  std::vector<Box> sweeps_;
  Motion moved_;
  ContactRows rows_;
};

}  // namespace

void search_gaps(const System& system, const RunState& state, const Step& step, StepEnd& end) {
  GapSearch(system, state, step, end).run();
}

}  // namespace fb
