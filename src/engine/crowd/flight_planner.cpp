#include "engine/crowd/flight_planner.h"

#include <numeric>

#include "numerics/tolerances.h"

namespace fb {
namespace {

std::vector<Flier> fliers_at(const System& system, const Crowd& crowd, const Motion& motion) {
  std::vector<Flier> fliers;
  fliers.reserve(motion.size());
  for (std::size_t node = 0; node < motion.size(); ++node) {
    const bool falls = system.is_free(node) && system.nodes[node].feels_gravity;
    const Vec2 acceleration{0, falls ? -system.parameters.gravity() : 0};
    fliers.push_back({{0, motion.position(node), motion.velocity(node), acceleration},
                      system.nodes[node].reach,
                      Arena::nobody,
                      node < system.body_count() && crowd.is_plain[node]});
  }
  return fliers;
}

// More than the contact solver takes for touching anywhere, so that every doubtful case goes to it.
double widest_touch(const Scales& scales, const Motion& motion) {
  double widest = 0;
  for (std::size_t node = 0; node < motion.size(); ++node) {
    const double noise = tolerance::touching_roundings * tolerance::coordinate_rounding * extent(motion.position(node));
    widest = std::max(widest, tolerance::touching * scales[node].length + noise);
  }
  return tolerance::flight_caution * widest;
}

}  // namespace

FlightPlanner::FlightPlanner(const System& system, const Crowd& crowd, const RunState& start)
    : system_(system),
      crowd_(crowd),
      start_(start),
      touching_(widest_touch(start.scales, start.motion)),
      fliers_(fliers_at(system, crowd, start.motion)),
      turns_(system.body_count()),
      arena_(system, start.motion,
             100 * touching_ + (std::isinf(crowd.least_reach) ? 0 : tolerance::stray_in_a_knot * crowd.least_reach)),
      forecaster_(system, arena_, fliers_, touching_),
      log_(system, fliers_, start.motion.time),
      excerpter_(system),
      loose_{.modes = {start.modes.switches}, .scales = start.scales},
      is_reached_(system.body_count()) {
  loose_.memory.paces = start.memory.paces;
  loose_.corner_loss = start.corner_loss;
  loose_.is_known_indeterminate = start.is_known_indeterminate;
  loose_.memory.paces.resize(system.body_count(), infinity);
}

std::optional<Landing> FlightPlanner::run() {
  set_out();
  while (!must_land_ && !queue_.empty()) {
    const Due due = queue_.top();
    queue_.pop();
    if (due.turns != turns_[due.body]) continue;
    const bool leaves = due.forecast.kind == Forecast::Kind::NewCell && arena_.is_border(due.forecast.target);
    // Halfway, nothing has just happened or is just about to.
    must_land_ = leaves || !is_worth_going_on(due.forecast);
    now_ = must_land_ ? std::midpoint(now_, due.forecast.time) : due.forecast.time;
    if (!must_land_) carry_out(due);
  }
  if (now_ == 0 || (events_ == 0 && knots_.empty())) return std::nullopt;
  return land();
}

void FlightPlanner::set_out() {
  for (const Contact& contact : start_.modes.contacts) keep(contact);
  for (Index body = 0; body < system_.body_count() && !must_land_; ++body) {
    if (system_.is_free(body) && fliers_[body].knot == Arena::nobody &&
        (!fliers_[body].is_plain || contacts_.contains(body)))
      tie({body});
  }
  for (Index body = 0; body < system_.body_count() && !must_land_; ++body) {
    if (system_.is_free(body) && fliers_[body].knot == Arena::nobody) foresee(body);
  }
}

// A few events for each body repay setting out, and are soon enough to look for a pause. Knots that have been quiet
// for half of the run would use those up far beyond the clock.
bool FlightPlanner::is_worth_going_on(const Forecast& next) const {
  const std::size_t bodies = crowd_.free_bodies;
  const double earlier = start_.motion.time - system_.start.time;
  if (next.kind == Forecast::Kind::StepEnds && events_ > 0 && now_ - last_event_ > earlier + last_event_) return false;
  return work_ < 40 * bodies && knot_cost_ < (8 + events_) * bodies;
}

Landing FlightPlanner::land() {
  const double length = std::nextafter(now_, infinity);
  for (Index index = 0; index < knots_.size(); ++index) {
    if (!knots_[index]) continue;
    end_step(index);
    log_.add_last_state(*knots_[index], length);
    carry_counts(knots_[index]->planned.before, loose_);
    untie(index);
  }
  return {log_.finish(length), std::exchange(log_.passages, {}), std::move(loose_),
          events_ * crowd_.free_bodies > knot_cost_};
}

void FlightPlanner::count_event() {
  ++events_;
  last_event_ = now_;
}

void FlightPlanner::expect(Index body, const Forecast& forecast) {
  const Index target_turns = forecast.kind == Forecast::Kind::HitsBody ? turns_[forecast.target] : 0;
  if (forecast.time < infinity) queue_.push({forecast, body, turns_[body], target_turns});
}

void FlightPlanner::foresee(Index body) {
  const Knot* knot = fliers_[body].knot == Arena::nobody ? nullptr : knots_[fliers_[body].knot].get();
  const Forecast forecast = forecaster_.next(body, now_, knot != nullptr ? knot->company.get() : nullptr);
  if (knot == nullptr || forecast.time <= knot->ends()) expect(body, forecast);
}

void FlightPlanner::carry_out(const Due& due) {
  const Index target = due.forecast.target;
  ++work_;
  switch (due.forecast.kind) {
    case Forecast::Kind::Tangles: return tie({due.body});
    case Forecast::Kind::StepEnds: return go_on(fliers_[due.body].knot);
    case Forecast::Kind::HitsWall: return hit_wall(due.body, arena_.obstacle(target));
    case Forecast::Kind::HitsBody:
      if (due.target_turns == turns_[target]) return hit_body(due.body, target);
      break;
    case Forecast::Kind::NewCell: arena_.move(due.body, target); break;
    case Forecast::Kind::LookAgain: break;
  }
  foresee(due.body);
}

void FlightPlanner::hit_wall(Index body, const Obstacle& obstacle) {
  const Contact contact = track_contact(system_, body, obstacle.track.value_or(0), obstacle.piece);
  bounce({system_, fliers_, now_, contact.side * left_of(obstacle.wall->start_tangent), body, std::nullopt},
         contact.law, loose_.scales[body], {EventKind::Land, 0, body_ref(body), touched_part(system_, contact)});
}

void FlightPlanner::hit_body(Index body, Index other) {
  if (other < body) std::swap(body, other);
  if (fliers_[body].radius == 0) std::swap(body, other);
  const Vec2 normal = direction(fliers_[body].arc.position_at(now_) - fliers_[other].arc.position_at(now_));
  Scale scale = loose_.scales[body];
  scale.include(loose_.scales[other]);
  bounce({system_, fliers_, now_, normal, body, other}, {system_.body_contact.value_or(Material{})}, scale,
         {EventKind::Collide, 0, body_ref(body), body_ref(other)});
}

// It is taken back, and left to a knot, if either body turns out to touch something else as well.
void FlightPlanner::bounce(PlainBounce struck, const ContactLaw& law, Scale scale, const Event& event) {
  scale.include({0, norm(struck.rebound.subject_before - struck.rebound.other_before)});
  const double slowest = std::max(tolerance::flight_caution * tolerance::resting * scale.typical_speed(),
                                  std::sqrt(scale.acceleration * touching_));
  const auto body = static_cast<Index>(system_.is_free(event.subject.index) ? event.subject.index
                                                                            : event.other.value_or(PartRef{}).index);
  if (!struck.strike(law, slowest)) return tie({body});
  boost::container::small_vector<Parabola, 4> earlier;
  for (const auto& [node, velocity] : struck.turns) {
    Parabola& arc = fliers_[node].arc;
    earlier.push_back(std::exchange(arc, {now_, arc.position_at(now_), velocity, arc.acceleration}));
  }
  boost::container::small_vector<std::pair<Index, Forecast>, 2> forecasts;
  for (const auto& [node, velocity] : struck.turns) {
    if (node < system_.body_count()) forecasts.emplace_back(node, forecaster_.next(static_cast<Index>(node), now_));
  }
  if (std::ranges::any_of(forecasts, [](const auto& each) { return each.second.touching > 1; })) {
    for (std::size_t i = 0; i < earlier.size(); ++i) fliers_[struck.turns[i].node].arc = earlier[i];
    return tie({body});
  }
  log_.add_bounce(now_, event, struck);
  for (std::size_t i = 0; i < earlier.size(); ++i) {
    const std::size_t node = struck.turns[i].node;
    log_.add_parabola(node, fliers_[node].arc);
    loose_.scales[node].include({0, norm(earlier[i].velocity_at(now_))});
  }
  for (const auto& [each, forecast] : forecasts) ++turns_[each];
  for (const auto& [each, forecast] : forecasts) expect(each, forecast);
  count_event();
  work_ += 16;
}

}  // namespace fb
