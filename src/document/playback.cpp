#include "document/playback.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "document/document.h"
#include "document/present_state.h"
#include "document/run_thread.h"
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

std::size_t stops_before(const Recording& recording, double time) {
  return static_cast<std::size_t>(
      std::ranges::count_if(recording.stops, [&](const Stop& stop) { return stop.time() < time; }));
}

}  // namespace

Playback::Playback(Document& document, QObject* parent)
    : QObject(parent),
      document_(document),
      recording_(std::make_shared<Recording>()),
      thread_(
          std::make_unique<RunThread>(RunThread::Listener{.recorded = std::bind_front(&Playback::receive, this),
                                                          .framed = [this](Frame frame) { show(std::move(frame)); }})) {
  ticker_.setTimerType(Qt::PreciseTimer);
  ticker_.setInterval(16);
  connect(&ticker_, &QTimer::timeout, this, &Playback::tick);
  connect(&document, &Document::opened, this, &Playback::forget_run);
  connect(&document, &Document::world_changed, this, &Playback::recompute);
  connect(&document, &Document::gesture_ended, this, [this] {
    ghost_is_of_gesture_ = false;
    return_from_cancelled_move();
  });
  forget_run();
  recompute();
}

Playback::~Playback() = default;

void Playback::forget_run() {
  ticker_.stop();
  world_ = document_.world();
  recording_ = std::make_shared<Recording>();
  ghost_.reset();
  frame_ = {document_.start(), {}};
  start_time_ = playhead_ = time();
  played_from_ = {start_time_};
  before_moves_.reset();
  before_gesture_.reset();
  inputs_ = {};
  waiting_inputs_.clear();
  steering_ = {};
  bookmark_.reset();
  speed_ = 1;
  lagging_fraction_.reset();
}

void Playback::recompute() {
  const World& world = document_.world();
  const bool same_parts = have_same_parts(world, world_);
  const bool from_start = is_at_start() || !same_parts || document_.start().time != start_time_;
  if (!same_parts || document_.start().time != start_time_) {
    inputs_ = {};
    waiting_inputs_.clear();
  } else if (tunings_of(world) != tunings_of(world_)) {
    inputs_.forget_retunings();
    waiting_inputs_.clear();
  }
  if (from_start) {
    bookmark_ = Bookmark{};
    start_time_ = playhead_ = document_.start().time;
    frame_ = {document_.start(), {}};
    ghost_.reset();
  } else {
    bookmark_ = position().bookmark;
    if (!ghost_is_of_gesture_) ghost_ = recording_;
  }
  ghost_is_of_gesture_ = document_.in_gesture();

  // The earlier run stays on show until the new one arrives, less what would now point at the wrong part.
  const bool same_graphs = world.graphs == world_.graphs;
  const bool is_outdated = from_start || !same_graphs || world.halts.size() != world_.halts.size();
  if (is_outdated) {
    auto remains = same_parts ? std::make_shared<Recording>(*recording_) : std::make_shared<Recording>();
    remains->natural_rate = recording_->natural_rate;
    remains->stops.clear();
    remains->events.clear();
    if (!same_graphs) {
      remains->graphs.clear();
      frame_.graphs.clear();
    }
    recording_ = std::move(remains);
  }
  world_ = world;
  restart_at(position());
  if (is_outdated) {
    emit recording_changed();
    emit frame_changed();
  }
  emit state_changed();
}

Playback::Position Playback::position() const {
  return {playhead_, bookmark_.value_or(Bookmark{stops_before(*recording_, playhead_), stop_at(playhead_) != nullptr})};
}

void Playback::restart_at(const Position& position) {
  playhead_ = std::max(position.time, start_time_);
  bookmark_ = position.bookmark;
  thread_->start(world_, inputs_.inputs(), {playhead_, position.bookmark.stops_passed});
}

void Playback::receive(std::shared_ptr<const Recording> recording, std::optional<Frame> frame) {
  const bool must_wait = bookmark_ && (bookmark_->on_stop || recording->times.back() < playhead_);
  if (must_wait && !recording->complete) return;
  recording_ = std::move(recording);
  if (ghost_ && ghost_->trails == recording_->trails) ghost_.reset();
  if (const std::optional<Bookmark> bookmark = std::exchange(bookmark_, std::nullopt)) {
    const bool back_on_stop = bookmark->on_stop && bookmark->stops_passed < recording_->stops.size();
    if (back_on_stop) playhead_ = recording_->stops[bookmark->stops_passed].time();
    const bool has_its_frame = frame && frame->snapshot.time == playhead_ && stop_at(playhead_) == nullptr;
    has_its_frame ? show(std::move(*frame)) : move_to(playhead_);
    if (is_playing()) catch_up();
  }
  emit recording_changed();
  emit state_changed();
}

void Playback::show(Frame frame) {
  const bool was_on_stop = stop() != nullptr;
  frame_ = std::move(frame);
  emit frame_changed();
  if (was_on_stop || stop() != nullptr) emit state_changed();
}

const Stop* Playback::stop_at(double time) const {
  const auto found = std::ranges::find(recording_->stops, time, &Stop::time);
  return found == recording_->stops.end() ? nullptr : &*found;
}

const Stop* Playback::stop() const { return stop_at(time()); }

double Playback::end_time() const {
  if (recording_->times.empty()) return start_time_ + 10 * recording_->natural_rate;
  const double end = recording_->complete ? recording_->times.back() : recording_->horizon;
  return std::max(end, start_time_);
}

double Playback::rate() const { return speed_ * recording_->natural_rate; }

bool Playback::is_settled() const { return !bookmark_ && thread_->is_idle(); }

void Playback::move_to(double time) {
  if (bookmark_) {
    playhead_ = std::max(time, start_time_);
    bookmark_->on_stop = false;
    return;
  }
  playhead_ = std::clamp(time, start_time_, recording_->times.back());
  if (const Stop* stop = stop_at(playhead_)) {
    thread_->cancel_frames();
    show(stop->frame);
  } else {
    thread_->request_frame(playhead_);
  }
}

void Playback::advance_by(double duration) {
  if (bookmark_) return;
  const std::vector<Stop>& stops = recording_->stops;
  const auto next = std::ranges::upper_bound(stops, playhead_, {}, &Stop::time);
  if (next != stops.end() && next->time() <= playhead_ + duration) {
    move_to(next->time());
    pause();
    return;
  }
  if (next == stops.end()) {
    if (!stops.empty() && stops.back().failure) {
      pause();
      return;
    }
    // The timeline doubles shortly before the playhead gets to its end.
    const double end = recording_->times.back();
    if (recording_->complete && playhead_ + duration + 0.3 * rate() >= end) {
      thread_->extend({end + std::max(end - start_time_, 2 * rate()), stops.size()});
    }
  }
  // With nothing new computed, asking for the same frame again would only slow the engine down.
  if (playhead_ < recording_->times.back()) move_to(playhead_ + duration);
}

// After a stall the run slows down rather than leaps.
void Playback::catch_up() { advance_by(std::min(std::exchange(skipped_seconds_, 0), 0.25) * rate()); }

void Playback::tick() {
  const double seconds = static_cast<double>(since_tick_.nsecsElapsed()) * 1e-9;
  since_tick_.start();
  skipped_seconds_ += seconds;
  if (!thread_->awaits_frame() && !bookmark_) waiting_inputs_.empty() ? catch_up() : give_waiting_inputs();
  if (is_playing()) measure_lag(seconds);
}

void Playback::measure_lag(double seconds) {
  lag_seconds_ += seconds;
  if (lag_seconds_ < 1) return;
  const double fraction = std::max(0.0, playhead_ - lag_start_time_) / (lag_seconds_ * rate());
  lag_seconds_ = 0;
  lag_start_time_ = playhead_;
  const std::optional<double> lag = fraction < 0.8 ? std::optional(fraction) : std::nullopt;
  if (std::exchange(lagging_fraction_, lag) != lag) emit state_changed();
}

void Playback::play() {
  if (is_playing() || (stop() != nullptr && stop()->failure)) return;
  played_from_ = position();
  before_moves_.reset();
  start_ticking();
}

void Playback::start_ticking() {
  lag_start_time_ = playhead_;
  lag_seconds_ = skipped_seconds_ = 0;
  since_tick_.start();
  ticker_.start();
  if (steering_ != Vec2{}) push_bodies(steering_);
  emit state_changed();
}

void Playback::pause() {
  if (!is_playing()) return;
  ticker_.stop();
  lagging_fraction_.reset();
  if (steering_ != Vec2{}) push_bodies({});
  give_waiting_inputs();
  emit state_changed();
}

void Playback::toggle() { is_playing() ? pause() : play(); }

void Playback::step() {
  pause();
  advance_by(step_seconds * rate());
}

void Playback::step_back() { seek(playhead_ - step_seconds * rate()); }

void Playback::seek(double time) {
  pause();
  move_to(time);
}

void Playback::rewind() {
  pause();
  const std::optional<Departure> before = std::exchange(before_moves_, std::nullopt);
  if (before) {
    document_.edit(tr("Rewind"), [&](World& world) { restore_start(world, before->world); });
    if (have_same_parts(world_, before->world)) inputs_ = before->inputs;
  }
  const bool is_back_there = before ? before->position.time < played_from_.time : playhead_ <= played_from_.time;
  if (is_back_there || played_from_.time <= start_time_) played_from_ = {start_time_};
  before ? restart_at(played_from_) : move_to(played_from_.time);
}

void Playback::set_speed(double speed) {
  if (!std::isnormal(speed) || speed < 0) return;
  speed_ = speed;
  lag_seconds_ = 0;
  lag_start_time_ = playhead_;
  emit state_changed();
}

void Playback::start_from_here() {
  const bool was_playing = is_playing();
  pause();
  if (time() <= start_time_) return;
  const Departure departure{document_.world(), inputs_, position(), was_playing};
  if (!before_moves_) before_moves_ = departure;
  if (document_.in_gesture()) before_gesture_ = departure;
  document_.edit(tr("Start from here"), [&, present = snapshot()](World& world) {
    adopt_as_start(world, present);
    departure.inputs.adopt_tuning(world, present.time);
  });
}

void Playback::return_from_cancelled_move() {
  const std::optional<Departure> before = std::exchange(before_gesture_, std::nullopt);
  if (!before || before->world != world_) return;
  if (before_moves_ && before_moves_->world == world_) before_moves_.reset();
  inputs_ = before->inputs;
  restart_at(before->position);
  if (before->was_playing) start_ticking();
}

void Playback::steer(Vec2 direction) {
  if (std::exchange(steering_, direction) != direction && is_playing()) push_bodies(direction);
}

void Playback::push_bodies(Vec2 direction) {
  const std::vector<std::size_t> bodies = steerable_bodies(world_);
  const auto is_selected = [&](std::size_t body) { return document_.selection() == PartRef{Section::Bodies, body}; };
  const bool only_selected = std::ranges::any_of(bodies, is_selected);
  for (const std::size_t body : bodies) {
    const bool is_pushed = !only_selected || is_selected(body);
    waiting_inputs_.push_back({0, Steering{body, is_pushed ? fb::direction(direction) : Vec2{}}});
  }
}

void Playback::retune(std::size_t force, double frequency) {
  const std::vector<Tuning> tunings = tunings_of(world_);
  if (std::ranges::count(tunings, force, &Tuning::force) == 0 || !std::isfinite(frequency) || frequency < 0) return;
  waiting_inputs_.push_back({0, Retuning{force, frequency}});
  if (!is_playing()) give_waiting_inputs();
}

void Playback::give_waiting_inputs() {
  if (waiting_inputs_.empty()) return;
  for (const LiveInput& input : std::exchange(waiting_inputs_, {})) inputs_.record({playhead_, input.change});
  bookmark_ = position().bookmark;
  thread_->amend(inputs_.inputs(), playhead_);
}

void Playback::forget_inputs() {
  waiting_inputs_.clear();
  inputs_ = {};
  ghost_ = recording_;
  restart_at(position());
  emit state_changed();
}

}  // namespace fb
