#include "document/recorder.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "engine/core/system.h"
#include "model/display_kinds.h"
#include "model/edits.h"

namespace fb {
namespace {

constexpr std::size_t steps_per_piece = 50;
constexpr std::size_t most_trails = 100;
constexpr std::size_t event_limit = 5000;
constexpr std::size_t most_sharp_events_per_piece = 8;

template <class T>
void keep_only(std::vector<T>& values, const std::vector<bool>& kept) {
  std::size_t count = 0;
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (kept[index]) values[count++] = values[index];
  }
  values.resize(count);
}

// The fastest rate at which a body's velocity turns: ω = |v × a| / v².
double fastest_turn(const Snapshot& snapshot) {
  double fastest = 0;
  for (const BodyState& body : snapshot.bodies) {
    const double turn = std::abs(cross(body.velocity, body.acceleration)) / dot(body.velocity, body.velocity);
    if (turn > fastest) fastest = turn;
  }
  return fastest;
}

// Those whose trail is asked for by hand, and an even spread of the rest by which to frame the run.
std::vector<std::size_t> bodies_to_trail(const World& world) {
  const std::size_t stride = (world.bodies.size() + most_trails - 1) / most_trails;
  std::vector<std::size_t> bodies;
  std::size_t by_hand = 0;
  for (std::size_t index = 0; index < world.bodies.size(); ++index) {
    const Part& body = world.bodies[index];
    if (index % stride == 0 || (body.has(show_key::trail) && body.get(show_key::trail) && ++by_hand <= most_trails))
      bodies.push_back(index);
  }
  return bodies;
}

bool can_pulse(const System& system) {
  const auto is_fleeting = [](const AppliedForce& force) {
    return force.law->has_detail() || force.switches.count > 0 || std::isfinite(force.until);
  };
  return std::ranges::any_of(system.forces, is_fleeting) || !system.prescribed.empty() ||
         system.body_contact.value_or(Material{}).stiffness > 0;
}

// Each holds the position and the velocity of each body in turn.
bool has_impact(std::span<const Vec2> before, std::span<const Vec2> after) {
  constexpr double least_jump = 1e-7;
  constexpr double least_speed = 1e-9;
  for (std::size_t index = 1; index < before.size(); index += 2) {
    if (norm(after[index] - before[index]) > least_jump * norm(before[index]) + least_speed) return true;
  }
  return false;
}

std::size_t next_run_number() {
  static std::atomic<std::size_t> runs = 0;
  return ++runs;
}

}  // namespace

template <class Action>
void Recorder::for_each_column(const Action& action) {
  action(recording_.times);
  action(at_event_);
  action(recording_.energies);
  action(recording_.largest_forces);
  action(recording_.largest_speeds);
  for (const std::size_t body : trailed_) action(recording_.trails[body]);
  for (GraphSeries& graph : recording_.graphs) {
    action(graph.x.values);
    for (Series& series : graph.y) action(series.values);
  }
}

Recorder::Recorder(const World& world, const std::shared_ptr<const System>& system, Pace pace)
    : instruments_(world, *system),
      leader_(system, instruments_.tallies(), inputs_),
      replay_(system, instruments_.tallies(), inputs_),
      trailed_(bodies_to_trail(world)),
      has_pulses_(can_pulse(*system) && world.bodies.size() <= 8),
      sample_limit_(std::min<std::size_t>(200'000 / (trailed_.size() + 1), 16'000)),
      interval_(std::max(std::min(pace.rate / 60, pace.duration / 600), pace.duration / 8000)),
      next_interval_(interval_),
      mark_limit_(std::clamp<std::size_t>(50'000 / (world.bodies.size() + 1), 6, 256)) {
  for (const Part& body : world.bodies) has_diagram_.push_back(moves_freely(body) && body.get(show_key::diagram));
  recording_.run = next_run_number();
  recording_.trails.resize(world.bodies.size());
  recording_.graphs = instruments_.blank_graphs();
  recording_.natural_rate = pace.rate;
  recording_.horizon = leader_.time() + pace.duration;
  sample(leader_, true);
  if (leader_.simulation().failure()) record_stop();
  mark(leader_.save());
}

void Recorder::amend(std::vector<LiveInput> inputs, double since) {
  inputs_ = std::move(inputs);
  while (marks_.size() > 1 && marks_.back().saved.time >= since) marks_.pop_back();
  const Mark& last = marks_.back();
  leader_.restore(last.saved);
  replay_.restore(last.saved);
  const auto passed = std::ranges::count_if(recording_.stops, [&](const Stop& stop) { return stop.time() <= since; });
  stops_to_pass_ = std::min(stops_to_pass_, static_cast<std::size_t>(passed));
  recording_.stops.resize(last.stops);
  recording_.events.resize(last.events);
  if (last.events < event_limit) recording_.events_until = infinity;
  keep_first_samples(recording_.count_until(last.saved.time));
  due_.reset();
}

void Recorder::extend(Reach reach) {
  recording_.horizon = std::max(recording_.horizon, reach.time);
  stops_to_pass_ = std::max(stops_to_pass_, reach.stops_to_pass);
}

bool Recorder::is_complete() const {
  return leader_.simulation().failure() || recording_.stops.size() > stops_to_pass_ ||
         leader_.time() >= recording_.horizon;
}

void Recorder::record_piece() {
  const LiveRun::Saved before = leader_.save();
  if (++pieces_ % pieces_per_mark_ == 0) mark(before);
  if (due_) keep_first_samples(recording_.times.size() - 1);
  const double due = due_.value_or(std::max(leader_.time() + next_interval_, std::nextafter(leader_.time(), infinity)));
  const std::size_t steps_before = leader_.simulation().steps_taken();
  const Progress progress = leader_.advance(std::min(due, recording_.horizon), steps_per_piece);

  const std::vector<Event> events = leader_.take_events();
  const bool is_crowd = has_diagram_.size() > most_trails;
  if (!events.empty() && events.size() <= most_sharp_events_per_piece && !is_crowd) sample_around(events, before);
  if (has_pulses_ && leader_.simulation().steps_taken() > steps_before + 1 &&
      leader_.simulation().system().solver.tolerance)
    sample_each_step(before);
  for (const Event& event : events) {
    if (recording_.events.size() < event_limit || event.kind == EventKind::Halt) {
      recording_.events.push_back(event);
    } else {
      recording_.events_until = std::min(recording_.events_until, event.time);
    }
  }
  const bool stopped = progress == Progress::Halted || progress == Progress::Failed;
  const bool falls_short = progress == Progress::OutOfSteps && leader_.time() > recording_.times.back();
  due_ = falls_short ? std::optional(due) : std::nullopt;
  sample(leader_, stopped);
  if (stopped) record_stop();
  if (recording_.times.size() > sample_limit_) thin_samples();
}

void Recorder::record_stop() {
  recording_.stops.push_back(instruments_.stop(leader_.simulation()));
  recording_.stops.back().frame.run = recording_.run;
  if (!leader_.simulation().halt()) return;
  replay_.restore(leader_.save());
  const bool goes_on = replay_.advance(std::nextafter(leader_.time(), infinity), steps_per_piece) != Progress::Failed;
  const std::vector<Event> events = replay_.take_events();
  if (!goes_on) return;
  Stop& stop = recording_.stops.back();
  const auto sticks_now = [&](const Event& event) {
    return event.kind == EventKind::Stick && event.time >= stop.time();
  };
  const bool strikes = has_impact(leader_.simulation().phase(), replay_.simulation().phase());
  const bool sticks = std::ranges::any_of(events, sticks_now) || std::ranges::any_of(recording_.events, sticks_now);
  if (strikes || sticks) instruments_.add_jumps(replay_.simulation(), stop);
  if (strikes || !sticks) return;
  // What has come to rest is shown with the forces that keep it so.
  stop.frame.snapshot = replay_.simulation().snapshot(WorkDone::Found);
  stop.frame.snapshot.time = leader_.time();
}

void Recorder::replay_to(double time, const std::function<bool()>& is_abandoned) {
  Progress progress = Progress::OutOfSteps;
  while (progress == Progress::OutOfSteps || (progress == Progress::Halted && replay_.time() < time)) {
    if (is_abandoned && is_abandoned()) break;
    progress = replay_.advance(time, steps_per_piece);
    replay_.take_events();
  }
}

void Recorder::sample_around(const std::vector<Event>& events, const LiveRun::Saved& before) {
  replay_.restore(before);
  for (const Event& event : events) {
    const double blink = std::max(1e-9 * interval_, 1e-15 * std::abs(event.time));
    for (const double time : {event.time - blink, event.time + blink}) {
      if (time <= recording_.times.back() || time >= leader_.time()) continue;
      replay_to(time, {});
      sample(replay_, true);
    }
  }
}

// Steps crowd where something brief happens, so a graph that is sampled at each of them shows its true height.
void Recorder::sample_each_step(const LiveRun::Saved& before) {
  replay_.restore(before);
  while (replay_.advance(leader_.time(), 1) == Progress::OutOfSteps && replay_.time() < leader_.time())
    sample(replay_, true);
  replay_.take_events();
}

void Recorder::sample(const LiveRun& run, bool at_event) {
  if (!recording_.times.empty() && run.time() <= recording_.times.back()) return;
  const Frame frame = instruments_.frame(run.simulation(), WorkDone::LeftOut);
  const Snapshot& snapshot = frame.snapshot;
  const std::vector<GraphValues>& graphs = frame.graphs;
  recording_.energies.push_back(frame.energies);
  recording_.times.push_back(snapshot.time);
  at_event_.push_back(at_event);
  for (std::size_t graph = 0; graph < graphs.size(); ++graph) {
    GraphSeries& series = recording_.graphs[graph];
    series.x.values.push_back(graphs[graph].x);
    for (std::size_t y = 0; y < series.y.size(); ++y) series.y[y].values.push_back(graphs[graph].y[y]);
  }
  for (const std::size_t body : trailed_) recording_.trails[body].push_back(snapshot.bodies[body].position);
  double speed = 0;
  for (const BodyState& body : snapshot.bodies) speed = std::max(speed, norm(body.velocity));
  double force = 0;
  for (const ForceOnBody& acting : snapshot.forces) {
    if (has_diagram_[acting.body]) force = std::max(force, norm(acting.force));
  }
  recording_.largest_speeds.push_back(speed);
  recording_.largest_forces.push_back(force);

  // Tight bends get more samples, so that trails stay smooth. In a crowd something is always turning.
  constexpr double radians_per_sample = 0.1;
  const double finest = snapshot.bodies.size() <= 8 ? interval_ / 16 : interval_;
  next_interval_ = std::clamp(radians_per_sample / fastest_turn(snapshot), finest, interval_);
}

void Recorder::keep_first_samples(std::size_t count) {
  for_each_column([&](auto& values) { values.resize(count); });
}

void Recorder::thin_samples() {
  const bool spare_events = std::cmp_less(std::ranges::count(at_event_, true), sample_limit_ / 4);
  std::vector<bool> kept(at_event_.size());
  for (std::size_t index = 0; index < kept.size(); ++index) {
    kept[index] = index % 2 == 0 || (spare_events && at_event_[index]);
  }
  kept.back() = true;
  for_each_column([&](auto& values) { keep_only(values, kept); });
  interval_ *= 2;
}

void Recorder::mark(const LiveRun::Saved& saved) {
  marks_.push_back({saved, recording_.events.size(), recording_.stops.size()});
  if (marks_.size() <= mark_limit_) return;
  std::vector<Mark> fewer;
  for (std::size_t index = 0; index < marks_.size(); index += 2) fewer.push_back(marks_[index]);
  marks_ = std::move(fewer);
  pieces_per_mark_ *= 2;
}

Recording Recorder::recording() const {
  Recording copy = recording_;
  copy.warnings = leader_.simulation().warnings();
  copy.complete = is_complete();
  return copy;
}

Frame Recorder::frame_at(double time, const std::function<bool()>& is_abandoned) {
  const auto time_of = [](const Mark& mark) { return mark.saved.time; };
  const Mark& nearest = *std::prev(std::ranges::upper_bound(marks_.begin() + 1, marks_.end(), time, {}, time_of));
  if (replay_.time() >= time || replay_.time() < nearest.saved.time) replay_.restore(nearest.saved);
  replay_to(time, is_abandoned);
  Frame frame = instruments_.frame(replay_.simulation());
  frame.run = recording_.run;
  return frame;
}

}  // namespace fb
