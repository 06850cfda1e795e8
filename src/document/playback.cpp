#include "document/playback.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "document/document.h"
#include "document/present_state.h"
#include "model/edits.h"

namespace fb {
namespace {

constexpr double step_seconds = 0.05;

// Names do not count, so that renaming a part leaves the playhead where it is.
bool have_same_parts(const World& a, const World& b) {
  const auto kind_of = [](const Part& part) { return &part.kind(); };
  return std::ranges::all_of(named_sections, [&](Section section) {
    return std::ranges::equal(a.list(section), b.list(section), {}, kind_of, kind_of);
  });
}

// The earlier run stays on show until the new one arrives, less what would now point at the wrong part.
Recording remains_of(const Recording& recording, const World& before, const World& after) {
  Recording remains = have_same_parts(before, after) ? recording : Recording();
  remains.natural_rate = recording.natural_rate;
  remains.stops.clear();
  remains.events.clear();
  if (before.graphs != after.graphs) remains.graphs.clear();
  return remains;
}

}  // namespace

Playback::Playback(Document& document, Jobs& jobs, QObject* parent)
    : QObject(parent), document_(document), playhead_(jobs) {
  connect(&clock_, &PlayClock::ticked, this, &Playback::tick);
  connect(&playhead_, &Playhead::recorded, this, &Playback::follow_recording);
  connect(&playhead_, &Playhead::frame_shown, this, [this](bool involves_stop) {
    emit frame_changed();
    if (involves_stop) emit state_changed();
  });
  connect(&document, &Document::opened, this, &Playback::forget_run);
  connect(&document, &Document::world_changed, this, &Playback::recompute);
  connect(&document, &Document::gesture_ended, this, [this] {
    ghost_is_of_gesture_ = false;
    return_from_cancelled_move();
  });
  forget_run();
  recompute();
}

void Playback::forget_run() {
  clock_.stop();
  world_ = document_.world();
  playhead_.replace_recording({});
  playhead_.return_to(document_.start());
  ghost_.reset();
  return_points_ = ReturnPoints(start_time());
  controls_ = {};
  speed_ = 1;
}

void Playback::recompute() {
  const World& world = document_.world();
  const bool is_another_run = !have_same_parts(world, world_) || document_.start().time != start_time();
  if (is_another_run) {
    controls_.forget();
  } else if (tunings_of(world) != tunings_of(world_)) {
    controls_.forget_retunings();
  }
  const bool from_start = is_at_start() || is_another_run;
  if (from_start) {
    playhead_.return_to(document_.start());
    ghost_.reset();
  } else if (!ghost_is_of_gesture_) {
    ghost_ = playhead_.recording();
  }
  ghost_is_of_gesture_ = document_.in_gesture();

  const RunPosition position = playhead_.position();
  const bool same_graphs = world.graphs == world_.graphs;
  const bool is_outdated = from_start || !same_graphs || world.halts.size() != world_.halts.size() ||
                           world.actions.size() != world_.actions.size();
  if (is_outdated) playhead_.replace_recording(remains_of(recording(), world_, world));
  if (!same_graphs) playhead_.forget_graph_values();
  world_ = world;
  restart_at(position);
  if (is_outdated) {
    emit recording_changed();
    emit frame_changed();
  }
  emit state_changed();
}

void Playback::restart_at(const RunPosition& position) { playhead_.compute(world_, input_log().inputs(), position); }

void Playback::follow_recording(bool has_resumed) {
  if (ghost_ && ghost_->trails == recording().trails) ghost_.reset();
  if (has_resumed && is_playing()) play_for(clock_.take_seconds());
  emit recording_changed();
  emit state_changed();
}

double Playback::end_time() const {
  const Recording& run = recording();
  if (run.times.empty()) return start_time() + 10 * run.natural_rate;
  return std::max(run.complete ? run.times.back() : run.horizon, start_time());
}

void Playback::play_for(double seconds) {
  if (playhead_.advance_by(seconds * rate(), rate()) == Playhead::Advance::Stopped) pause();
}

void Playback::tick() {
  if (!playhead_.is_waiting()) controls_.has_waiting() ? give_waiting_inputs() : play_for(clock_.take_seconds());
  if (is_playing() && clock_.measure_lag(playhead_.time(), rate())) emit state_changed();
}

void Playback::play() {
  if (is_playing() || (stop() != nullptr && stop()->failure)) return;
  return_points_.note_play(playhead_.position());
  start_clock();
}

void Playback::start_clock() {
  clock_.start(playhead_.time());
  if (controls_.held() != Vec2{}) controls_.push(world_, document_.selection(), controls_.held());
  emit state_changed();
}

void Playback::pause() {
  if (!is_playing()) return;
  clock_.stop();
  if (controls_.held() != Vec2{}) controls_.push(world_, document_.selection(), {});
  give_waiting_inputs();
  emit state_changed();
}

void Playback::toggle() { is_playing() ? pause() : play(); }

void Playback::step() {
  pause();
  play_for(step_seconds);
}

void Playback::step_back() { seek(playhead_.time() - step_seconds * rate()); }

void Playback::seek(double time) {
  pause();
  playhead_.move_to(time);
}

void Playback::rewind() {
  pause();
  const std::optional<Departure> before = return_points_.take_first_departure();
  if (before) {
    document_.edit(tr("Rewind"), [&](World& world) { restore_start(world, before->world); });
    if (have_same_parts(world_, before->world)) controls_.restore(before->inputs);
  }
  const double played_from = return_points_.played_from();
  const bool goes_back = before ? before->position.time >= played_from : playhead_.time() > played_from;
  const RunPosition target = return_points_.rewind_target(goes_back, start_time());
  before ? restart_at(target) : playhead_.move_to(target.time);
}

void Playback::set_speed(double speed) {
  if (!std::isnormal(speed) || speed < 0) return;
  speed_ = speed;
  clock_.restart_lag(playhead_.time());
  emit state_changed();
}

void Playback::start_from_here() {
  const bool was_playing = is_playing();
  pause();
  if (time() <= start_time()) return;
  if (!can_start_from(document_.world(), document_.start(), snapshot(), recording().events)) {
    playhead_.move_to(start_time());
    emit remarked(tr("Back at the start: a run cannot start again after an action or a burn."));
    return;
  }
  const Departure departure{document_.world(), input_log(), playhead_.position(), was_playing};
  return_points_.note_departure(departure, document_.in_gesture());
  document_.edit(tr("Start from here"), [&, present = snapshot()](World& world) {
    adopt_as_start(world, document_.start(), present);
    departure.inputs.adopt_tuning(world, present.time);
  });
}

void Playback::return_from_cancelled_move() {
  const std::optional<Departure> before = return_points_.take_cancelled_departure(world_);
  if (!before) return;
  controls_.restore(before->inputs);
  restart_at(before->position);
  if (before->was_playing) start_clock();
}

void Playback::steer(Vec2 direction) {
  if (controls_.hold(direction) && is_playing()) controls_.push(world_, document_.selection(), direction);
}

void Playback::retune(std::size_t force, double frequency) {
  if (controls_.retune(world_, force, frequency) && !is_playing()) give_waiting_inputs();
}

void Playback::give_waiting_inputs() {
  if (!controls_.has_waiting()) return;
  controls_.record_waiting(playhead_.time());
  playhead_.amend(input_log().inputs());
}

void Playback::forget_inputs() {
  controls_.forget();
  ghost_ = playhead_.recording();
  restart_at(playhead_.position());
  emit state_changed();
}

}  // namespace fb
