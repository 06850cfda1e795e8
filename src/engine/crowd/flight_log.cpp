#include "engine/crowd/flight_log.h"

#include <numeric>

#include "numerics/tolerances.h"

namespace fb {

FlightLog::FlightLog(const System& system, const std::vector<Flier>& fliers, double start_time)
    : system_(system), start_time_(start_time), causes_(fliers.size()) {
  arcs_.reserve(8 * fliers.size());
  flight_.bounces.reserve(3 * fliers.size());
  flight_.legs.reserve(4 * fliers.size());
  for (std::size_t node = 0; node < fliers.size(); ++node) add_parabola(node, fliers[node].arc);
}

void FlightLog::add_parabola(std::size_t node, const Parabola& parabola) {
  arcs_.push_back({node, {parabola, std::exchange(causes_[node], Arc::Cause::None)}});
}

void FlightLog::add_toll(double now, std::size_t impacts, double loss) {
  const Flight::Toll before = flight_.tolls.empty() ? Flight::Toll{} : flight_.tolls.back();
  flight_.tolls.push_back({now, before.impacts + impacts, before.loss + loss});
}

void FlightLog::add_bounce(double now, Event event, const PlainBounce& bounce) {
  event.time = start_time_ + now;
  event.rebound = bounce.rebound;
  flight_.bounces.push_back({now, event});
  add_toll(now, 1, bounce.loss);
  for (const PlainBounce::Turn& turn : bounce.turns) causes_[turn.node] = Arc::Cause::Impact;
}

// Fixed bodies are shared among knots, and keep their first arcs.
void FlightLog::add_leg(const Knot& knot, Leg leg) {
  const std::vector<std::size_t>& nodes = knot.company->nodes;
  for (std::size_t own = 0; own < nodes.size(); ++own) {
    const PartRef owner = system_.nodes[nodes[own]].owner;
    if (owner.section == Section::Bodies && !system_.is_free(owner.index)) continue;
    arcs_.push_back({nodes[own],
                     {{leg.begins},
                      std::exchange(causes_[nodes[own]], Arc::Cause::None),
                      static_cast<std::uint32_t>(flight_.legs.size()),
                      static_cast<std::uint32_t>(own)}});
  }
  flight_.legs.push_back(std::move(leg));
}

void FlightLog::add_step(Knot& knot, double now) {
  PlannedStep& planned = knot.planned;
  const Company& company = *knot.company;
  RunState& after = planned.after;
  if (planned.elapsed == 0 && !planned.ends_in_an_event) return;
  planned.step.trends.clear();
  add_leg(knot,
          {knot.begins, now, knot.company, planned.step, planned.before.modes,
           after.integrals.needs_forces() ? std::make_shared<const Integrals>(std::move(after.integrals)) : nullptr});
  for (const Passage& passage : planned.passages) {
    if (passage.elapsed <= planned.elapsed)
      passages.push_back({knot.begins + passage.elapsed, company.nodes[passage.body], passage.track});
  }
  for (const std::string& warning : planned.at_end.warnings) flight_.warnings.emplace_back(now, warning);
  if (!planned.ends_in_an_event) return;
  add_toll(now, after.impacts, after.impact_loss);
  for (Event event : planned.at_end.events) {
    event.time = start_time_ + now;
    event.subject = company.in_whole(event.subject);
    if (event.other) event.other = company.in_whole(*event.other);
    flight_.bounces.push_back({now, event, true});
  }
  for (std::size_t own = 0; own < company.nodes.size(); ++own) {
    const double jump = norm(after.motion.velocity(own) - planned.step.component_at(2 * own + 1, planned.elapsed));
    causes_[company.nodes[own]] =
        jump > tolerance::felt_impact * after.scales[own].speed ? Arc::Cause::Impact : Arc::Cause::Event;
  }
}

void FlightLog::add_last_state(const Knot& knot, double length) {
  add_leg(knot, {knot.begins, length, knot.company, {knot.planned.before.motion}, knot.planned.before.modes});
}

std::shared_ptr<const Flight> FlightLog::finish(double length) {
  flight_.length = length;
  if (!flight_.legs.empty()) flight_.effort += arcs_.size() / causes_.size() / 2;
  flight_.first.assign(causes_.size() + 2, 0);
  for (const auto& [node, arc] : arcs_) ++flight_.first[node + 2];
  std::partial_sum(flight_.first.begin(), flight_.first.end(), flight_.first.begin());
  flight_.arcs.resize(arcs_.size());
  for (const auto& [node, arc] : arcs_) flight_.arcs[flight_.first[node + 1]++] = arc;
  flight_.first.pop_back();
  flight_.legs.shrink_to_fit();
  return std::make_shared<const Flight>(std::move(flight_));
}

}  // namespace fb
