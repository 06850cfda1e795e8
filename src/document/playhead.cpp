#include "document/playhead.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "document/background_run.h"

namespace fb {

Playhead::Playhead(Jobs& jobs)
    : run_(std::make_unique<BackgroundRun>(
          jobs, BackgroundRun::Listener{.recorded = std::bind_front(&Playhead::receive, this),
                                        .framed = std::bind_front(&Playhead::show, this)})) {}

Playhead::~Playhead() = default;

RunPosition Playhead::position() const {
  if (bookmark_) return {time_, *bookmark_};
  const auto passed =
      std::ranges::count_if(recording_->stops, [this](const Stop& stop) { return stop.time() < time_; });
  return {time_, {static_cast<std::size_t>(passed), stop_at(time_) != nullptr}};
}

const Stop* Playhead::stop_at(double time) const {
  const auto found = std::ranges::find(recording_->stops, time, &Stop::time);
  return found == recording_->stops.end() ? nullptr : &*found;
}

bool Playhead::is_waiting() const { return bookmark_ || run_->awaits_frame(); }

bool Playhead::is_settled() const { return !bookmark_ && run_->is_idle(); }

void Playhead::return_to(const Snapshot& start) {
  bookmark_ = RunPosition::Bookmark{};
  start_time_ = time_ = start.time;
  frame_ = {start, {}};
}

void Playhead::replace_recording(Recording recording) {
  recording_ = std::make_shared<const Recording>(std::move(recording));
}

void Playhead::compute(const World& world, const std::vector<LiveInput>& inputs, const RunPosition& position) {
  time_ = std::max(position.time, start_time_);
  bookmark_ = position.bookmark;
  run_->start(world, inputs, {time_, position.bookmark.stops_passed});
}

void Playhead::amend(const std::vector<LiveInput>& inputs) {
  bookmark_ = position().bookmark;
  run_->amend(inputs, time_);
}

void Playhead::receive(std::shared_ptr<const Recording> recording, std::optional<Frame> frame) {
  const bool must_wait = bookmark_ && (bookmark_->on_stop || recording->times.back() < time_);
  if (must_wait && !recording->complete) {
    // The curves are drawn as they come. The bodies, the answer and the timeline stay until the run has caught up.
    Recording partial = *recording;
    partial.stops = recording_->stops;
    if (!recording_->times.empty())
      partial.horizon =
          std::max(recording_->complete ? recording_->times.back() : recording_->horizon, partial.times.back());
    replace_recording(std::move(partial));
    return emit recorded(false);
  }
  recording_ = std::move(recording);
  const std::optional<RunPosition::Bookmark> bookmark = std::exchange(bookmark_, std::nullopt);
  if (bookmark) {
    const bool back_on_stop = bookmark->on_stop && bookmark->stops_passed < recording_->stops.size();
    if (back_on_stop) time_ = recording_->stops[bookmark->stops_passed].time();
    const bool has_its_frame = frame && frame->snapshot.time == time_ && stop_at(time_) == nullptr;
    has_its_frame ? show(std::move(*frame)) : move_to(time_);
  }
  emit recorded(bookmark.has_value());
}

void Playhead::show(Frame frame) {
  const bool was_on_stop = stop() != nullptr;
  frame_ = std::move(frame);
  emit frame_shown(was_on_stop || stop() != nullptr);
}

void Playhead::move_to(double time) {
  if (bookmark_) {
    time_ = std::max(time, start_time_);
    bookmark_->on_stop = false;
    return;
  }
  time_ = std::clamp(time, start_time_, recording_->times.back());
  if (const Stop* stop = stop_at(time_)) {
    run_->cancel_frames();
    show(stop->frame);
  } else {
    run_->request_frame(time_);
  }
}

Playhead::Advance Playhead::advance_by(double duration, double rate) {
  if (bookmark_) return Advance::GoesOn;
  const std::vector<Stop>& stops = recording_->stops;
  const auto next = std::ranges::upper_bound(stops, time_, {}, &Stop::time);
  if (next != stops.end() && next->time() <= time_ + duration) {
    move_to(next->time());
    return Advance::Stopped;
  }
  const double end = recording_->times.back();
  if (next == stops.end()) {
    if (!stops.empty() && stops.back().failure) return Advance::Stopped;
    // The timeline doubles shortly before the playhead gets to its end.
    if (recording_->complete && time_ + duration + 0.3 * rate >= end) {
      run_->extend({end + std::max(end - start_time_, 2 * rate), stops.size()});
    }
  }
  // With nothing new computed, asking for the same frame again would only slow the engine down.
  if (time_ < end) move_to(time_ + duration);
  return Advance::GoesOn;
}

}  // namespace fb
