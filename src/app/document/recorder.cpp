#include "app/document/recorder.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/display_kinds.h"
#include "model/edits.h"

namespace fb {
namespace {

constexpr std::size_t steps_per_piece = 50;
constexpr std::size_t mark_limit = 256;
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

}  // namespace

Recorder::Recorder(const World& world, const std::shared_ptr<const System>& system, Pace pace)
    : instruments_(world, *system),
      leader_(system, instruments_.tallies()),
      replay_(system, instruments_.tallies()),
      sample_limit_(std::clamp<std::size_t>(200'000 / (world.bodies.size() + 1), 200, 16'000)),
      interval_(std::max(std::min(pace.rate / 60, pace.duration / 600), pace.duration / 8000)),
      next_interval_(interval_) {
  for (const Part& body : world.bodies) has_diagram_.push_back(moves_freely(body) && body.get(show_key::diagram));
  recording_.trails.resize(world.bodies.size());
  recording_.graphs = instruments_.blank_graphs();
  recording_.natural_rate = pace.rate;
  recording_.horizon = leader_.time() + pace.duration;
  sample(leader_, true);
  mark(leader_.checkpoint());
  if (leader_.failure()) recording_.stops.push_back(instruments_.stop(leader_));
}

void Recorder::extend(Reach reach) {
  recording_.horizon = std::max(recording_.horizon, reach.time);
  stops_to_pass_ = std::max(stops_to_pass_, reach.stops_to_pass);
}

bool Recorder::is_complete() const {
  return leader_.failure() || recording_.stops.size() > stops_to_pass_ || leader_.time() >= recording_.horizon;
}

void Recorder::record_piece() {
  const Checkpoint before = leader_.checkpoint();
  if (++pieces_ % pieces_per_mark_ == 0) mark(before);
  const double next = std::max(leader_.time() + next_interval_, std::nextafter(leader_.time(), infinity));
  const Progress progress = leader_.advance(std::min(next, recording_.horizon), steps_per_piece);

  const std::vector<Event> events = leader_.take_events();
  if (!events.empty() && events.size() <= most_sharp_events_per_piece) sample_around(events, before);
  for (const Event& event : events) {
    if (recording_.events.size() < event_limit || event.kind == EventKind::Halt) recording_.events.push_back(event);
  }
  const bool stopped = progress == Progress::Halted || progress == Progress::Failed;
  sample(leader_, stopped);
  if (stopped) recording_.stops.push_back(instruments_.stop(leader_));
  if (recording_.times.size() > sample_limit_) thin_samples();
}

void Recorder::replay_to(double time) {
  while (replay_.advance(time) == Progress::Halted && replay_.time() < time) {
  }
  replay_.take_events();
}

void Recorder::sample_around(const std::vector<Event>& events, const Checkpoint& before) {
  replay_.restore(before);
  for (const Event& event : events) {
    const double blink = std::max(1e-9 * interval_, 1e-15 * std::abs(event.time));
    for (const double time : {event.time - blink, event.time + blink}) {
      if (time <= recording_.times.back() || time >= leader_.time()) continue;
      replay_to(time);
      sample(replay_, true);
    }
  }
}

void Recorder::sample(const Simulation& simulation, bool at_event) {
  if (!recording_.times.empty() && simulation.time() <= recording_.times.back()) return;
  const auto [snapshot, graphs] = instruments_.frame(simulation);
  recording_.times.push_back(snapshot.time);
  at_event_.push_back(at_event);
  for (std::size_t graph = 0; graph < graphs.size(); ++graph) {
    GraphSeries& series = recording_.graphs[graph];
    series.x.values.push_back(graphs[graph].x);
    for (std::size_t y = 0; y < series.y.size(); ++y) series.y[y].values.push_back(graphs[graph].y[y]);
  }
  double speed = 0;
  for (std::size_t body = 0; body < snapshot.bodies.size(); ++body) {
    recording_.trails[body].push_back(snapshot.bodies[body].position);
    speed = std::max(speed, norm(snapshot.bodies[body].velocity));
  }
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

void Recorder::thin_samples() {
  const bool spare_events = std::cmp_less(std::ranges::count(at_event_, true), sample_limit_ / 4);
  std::vector<bool> kept(at_event_.size());
  for (std::size_t index = 0; index < kept.size(); ++index) {
    kept[index] = index % 2 == 0 || (spare_events && at_event_[index]);
  }
  kept.back() = true;
  keep_only(recording_.times, kept);
  keep_only(at_event_, kept);
  keep_only(recording_.largest_forces, kept);
  keep_only(recording_.largest_speeds, kept);
  for (std::vector<Vec2>& trail : recording_.trails) keep_only(trail, kept);
  for (GraphSeries& graph : recording_.graphs) {
    keep_only(graph.x.values, kept);
    for (Series& series : graph.y) keep_only(series.values, kept);
  }
  interval_ *= 2;
}

void Recorder::mark(const Checkpoint& checkpoint) {
  marks_.push_back({leader_.time(), checkpoint});
  if (marks_.size() <= mark_limit) return;
  std::vector<Mark> fewer;
  for (std::size_t index = 0; index < marks_.size(); index += 2) fewer.push_back(marks_[index]);
  marks_ = std::move(fewer);
  pieces_per_mark_ *= 2;
}

Recording Recorder::recording() const {
  Recording copy = recording_;
  copy.warnings = leader_.warnings();
  copy.complete = is_complete();
  return copy;
}

Frame Recorder::frame_at(double time) {
  const Mark& nearest = *std::prev(std::ranges::upper_bound(marks_.begin() + 1, marks_.end(), time, {}, &Mark::time));
  if (replay_.time() >= time || replay_.time() < nearest.time) replay_.restore(nearest.checkpoint);
  replay_to(time);
  return instruments_.frame(replay_);
}

}  // namespace fb
