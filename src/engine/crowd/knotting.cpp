// How a flight ties bodies into knots, steps them, and lets them go.
#include "engine/crowd/flight_planner.h"
#include "numerics/tolerances.h"

namespace fb {

bool FlightPlanner::are_within(double share, std::size_t body, std::size_t other) const {
  const double reach = (1 + share) * (fliers_[body].radius + fliers_[other].radius) + 20 * touching_;
  const Vec2 apart = fliers_[body].arc.position_at(now_) - fliers_[other].arc.position_at(now_);
  return dot(apart, apart) <= reach * reach;
}

// Its own nodes, its links and the fixed bodies near it join the company. The free bodies that it is linked to, touches
// or is near are to follow.
void FlightPlanner::add_what_is_on(Index body, Company& company, Bodies& reached) const {
  const auto add = [&](std::size_t node) {
    if (node < system_.body_count() && system_.is_free(node)) reached.push_back(static_cast<Index>(node));
    add_with_angle(system_, node, company.nodes);
  };
  add_with_angle(system_, body, company.nodes);
  if (const std::optional<std::size_t> index = crowd_.bundle_of[body]) {
    const Company& bundle = crowd_.bundles[*index];
    const std::size_t first =
        *std::ranges::find_if(bundle.nodes, [&](std::size_t node) { return system_.is_free(node); });
    add(first);
    if (body == first) {
      std::ranges::for_each(bundle.nodes, add);
      std::ranges::copy(bundle.forces, std::back_inserter(company.forces));
      std::ranges::copy(bundle.constraints, std::back_inserter(company.constraints));
    }
  }
  for (auto [each, end] = contacts_.equal_range(body); each != end; ++each) {
    if (!each->second.joins_bodies()) continue;
    add(each->second.body);
    add(each->second.other);
  }
  if (std::isinf(crowd_.least_reach)) return;
  arena_.for_each_near(arena_.cell_of(body), [&](Index other) {
    if (are_within(tolerance::drawn_into_a_knot, body, other)) reached.push_back(other);
  });
  for (const Index index : arena_.obstacles_in(arena_.cell_of(body))) {
    const Obstacle& obstacle = arena_.obstacle(index);
    if (!obstacle.track && are_within(tolerance::around_a_knot, body, obstacle.body)) add(obstacle.body);
  }
}

RunState FlightPlanner::state_of(const Company& company, const Bodies& bodies) {
  RunState state{.motion = {start_.motion.time + now_},
                 .modes = {company.own_switches(system_, loose_.modes.switches)}};
  state.motion.phase.reserve(2 * company.nodes.size());
  state.scales.reserve(company.nodes.size());
  for (const std::size_t node : company.nodes) {
    state.motion.phase.insert(state.motion.phase.end(),
                              {fliers_[node].arc.position_at(now_), fliers_[node].arc.velocity_at(now_)});
    state.scales.push_back(loose_.scales[node]);
  }
  state.memory = {.first_length = start_.memory.first_length, .next_length = infinity};
  for (const Index body : bodies) {
    state.memory.next_length = std::min(state.memory.next_length, loose_.memory.paces[body]);
    const auto [first, end] = contacts_.equal_range(body);
    for (auto each = first; each != end; ++each) state.modes.contacts.push_back(company.own(each->second));
    contacts_.erase(first, end);
  }
  sort_contacts(state.modes.contacts);
  state.integrals = start_.integrals.blank(company.own(system_.body_count()));
  state.steps = start_.steps + (now_ > 0 ? 1 : 0);
  return state;
}

// With everything that they reach, and the whole of each knot that any of those is in.
void FlightPlanner::tie(Bodies bodies) {
  const auto company = std::make_shared<Company>();
  RunState counts;
  if (now_ == 0) carry_counts(start_, counts);
  Bodies members;
  while (!bodies.empty()) {
    const Index body = bodies.back();
    bodies.pop_back();
    if (is_reached_[body]) continue;
    is_reached_[body] = true;
    members.push_back(body);
    if (const Index knot = fliers_[body].knot; knot != Arena::nobody) {
      end_step(knot);
      carry_counts(knots_[knot]->planned.before, counts);
      std::ranges::copy(untie(knot), std::back_inserter(bodies));
    }
    add_what_is_on(body, *company, bodies);
  }
  for (const Index body : members) is_reached_[body] = false;
  must_land_ = must_land_ || crowd_.is_most(members.size());
  if (must_land_ && now_ == 0) return;
  for (std::vector<std::size_t>* list : {&company->nodes, &company->forces, &company->constraints})
    sort_without_repeats(*list);
  RunState state = state_of(*company, members);
  carry_counts(counts, state);
  knots_.push_back(std::make_unique<Knot>(excerpter_, company, std::move(state), now_));
  for (const Index body : members) fliers_[body].knot = static_cast<Index>(knots_.size() - 1);
  launch(static_cast<Index>(knots_.size() - 1));
}

void FlightPlanner::launch(Index index) {
  Knot& knot = *knots_[index];
  RunState& before = knot.planned.before;
  before.corner_loss = loose_.corner_loss;
  before.is_known_indeterminate = loose_.is_known_indeterminate;
  must_land_ = !knot.plan(crowd_.least_reach) || must_land_;
  work_ += 4 * knot.bodies.size();
  knot_cost_ += 2 + knot.bodies.size();
  for (const Index body : knot.bodies) {
    const Flier cover = knot.cover(knot.company->own(body));
    fliers_[body].arc = cover.arc;
    fliers_[body].radius = cover.radius;
    ++turns_[body];
  }
  expect(knot.bodies.front(), {knot.ends(), 0, Forecast::Kind::StepEnds});
  if (std::isinf(crowd_.least_reach)) return;
  for (const Index body : knot.bodies) foresee(body);
}

// Brings a knot, and its fliers, to the present.
void FlightPlanner::end_step(Index index) {
  Knot& knot = *knots_[index];
  knot.cut_short(now_);
  if (knot.planned.ends_in_an_event) count_event();
  loose_.corner_loss += knot.planned.after.corner_loss - knot.planned.before.corner_loss;
  loose_.is_known_indeterminate = loose_.is_known_indeterminate || knot.planned.after.is_known_indeterminate;
  log_.add_step(knot, now_);
  knot.go_on(now_);
  const Motion& motion = knot.planned.before.motion;
  for (std::size_t own = 0; own < motion.size(); ++own) {
    const std::size_t node = knot.company->nodes[own];
    const bool falls = system_.is_free(node) && system_.nodes[node].feels_gravity;
    fliers_[node].arc = {
        now_, motion.position(own), motion.velocity(own), {0, falls ? -system_.parameters.gravity() : 0}};
  }
  if (std::isinf(crowd_.least_reach)) return;
  for (const Index body : knot.bodies) must_land_ = !arena_.move_to(body, fliers_[body].arc.position) || must_land_;
}

// Of one that is at the present. Its bodies must be tied again, or take off.
FlightPlanner::Bodies FlightPlanner::untie(Index index) {
  const std::unique_ptr<Knot> knot = std::move(knots_[index]);
  const Company& company = *knot->company;
  const RunState& state = knot->planned.before;
  company.put_switches(system_, state.modes.switches, loose_.modes.switches);
  for (std::size_t own = 0; own < company.nodes.size(); ++own) loose_.scales[company.nodes[own]] = state.scales[own];
  for (const Contact& own : state.modes.contacts) keep(company.in_whole(own));
  for (const Index body : knot->bodies) {
    fliers_[body].knot = Arena::nobody;
    loose_.memory.paces[body] = state.memory.next_length;
    ++turns_[body];
  }
  return std::move(knot->bodies);
}

std::vector<FlightPlanner::Bodies> FlightPlanner::pieces_of(const Knot& knot) {
  std::vector<Bodies> pieces;
  const Index index = fliers_[knot.bodies.front()].knot;
  for (const Index first : knot.bodies) {
    if (is_reached_[first]) continue;
    Bodies& piece = pieces.emplace_back();
    const auto reach = [&](std::size_t body) {
      if (body >= system_.body_count() || fliers_[body].knot != index || is_reached_[body]) return;
      is_reached_[body] = true;
      piece.push_back(static_cast<Index>(body));
    };
    reach(first);
    std::optional<std::size_t> last_bundle;
    for (std::size_t done = 0; done < piece.size();) {
      const Index body = piece[done++];
      if (const std::optional<std::size_t> bundle = crowd_.bundle_of[body];
          bundle && bundle != std::exchange(last_bundle, bundle))
        std::ranges::for_each(crowd_.bundles[*bundle].nodes, reach);
      if (std::isinf(crowd_.least_reach)) continue;
      arena_.for_each_near(arena_.cell_of(body), [&](Index other) {
        if (are_within(tolerance::clear_of_a_knot, body, other)) reach(other);
      });
    }
  }
  for (const Index body : knot.bodies) is_reached_[body] = false;
  return pieces;
}

// Whether a body that touches nothing, and is in no knot, could fly on from here.
bool FlightPlanner::can_take_off(Index body) {
  if (!fliers_[body].is_plain || !arena_.move_to(body, fliers_[body].arc.position)) return false;
  const Flier tied = std::exchange(fliers_[body], {fliers_[body].arc, system_.nodes[body].reach, Arena::nobody, true});
  const Forecast forecast = forecaster_.next(body, now_);
  fliers_[body] = tied;
  return forecast.touching == 0 && (forecast.kind != Forecast::Kind::Tangles || forecast.time > now_);
}

void FlightPlanner::take_off(Index body) {
  fliers_[body].radius = system_.nodes[body].reach;
  loose_.memory.paces[body] = infinity;
  log_.add_parabola(body, fliers_[body].arc);
  if (const std::optional<Turning>& turning = system_.nodes[body].turning)
    log_.add_parabola(turning->node, fliers_[turning->node].arc);
}

// A knot that sheds only a few of its bodies would not repay being tied afresh.
void FlightPlanner::go_on(Index index) {
  end_step(index);
  const Knot& knot = *knots_[index];
  if (knot.bodies.size() == 1 && !(knot.planned.before.modes.contacts.empty() && can_take_off(knot.bodies.front())))
    return launch(index);
  const std::vector<Bodies> pieces = pieces_of(knot);
  const std::size_t largest = std::ranges::max(pieces, {}, &Bodies::size).size();
  if (largest > 1 && 6 * largest > 5 * knot.bodies.size()) return launch(index);
  Bodies bodies = untie(index);
  for (const Bodies& piece : pieces) {
    if (piece.size() > 1 || contacts_.contains(piece.front()) || !fliers_[piece.front()].is_plain) tie_if_loose(piece);
  }
  std::erase_if(bodies, [&](Index body) { return fliers_[body].knot != Arena::nobody; });
  for (const Index body : bodies) take_off(body);
  for (const Index body : bodies) foresee(body);
}

void FlightPlanner::tie_if_loose(const Bodies& bodies) {
  if (std::ranges::any_of(bodies, [&](Index body) { return fliers_[body].knot == Arena::nobody; })) tie(bodies);
}

void FlightPlanner::keep(const Contact& contact) {
  const auto is_free = [&](std::size_t node) { return system_.is_free(node); };
  contacts_.emplace(contact.kind == ContactKind::Constraint
                        ? *std::ranges::find_if(system_.constraints[contact.other].nodes, is_free)
                        : (is_free(contact.body) ? contact.body : contact.other),
                    contact);
}

}  // namespace fb
