#pragma once

#include <QObject>
#include <memory>
#include <optional>
#include <vector>

#include "document/recording.h"
#include "engine/run/live_input.h"
#include "model/world.h"

namespace fb {

class BackgroundRun;
class Jobs;

/// A place in a run that can be found again after an edit has moved its stops.
struct RunPosition {
  struct Bookmark {
    std::size_t stops_passed = 0;
    bool on_stop = false;  ///< on the next one
  };

  double time = 0;
  Bookmark bookmark;
};

/// A time in a run that is computed in the background, with the recording so far and the frame at that time.
class Playhead : public QObject {
  Q_OBJECT

 public:
  enum class Advance { GoesOn, Stopped };

  explicit Playhead(Jobs& jobs);
  ~Playhead() override;

  /// The time wanted. The frame follows it.
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] double start_time() const { return start_time_; }
  [[nodiscard]] RunPosition position() const;
  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] const std::shared_ptr<const Recording>& recording() const { return recording_; }
  /// The halt or failure that the frame shows, or null.
  [[nodiscard]] const Stop* stop() const { return stop_at(frame_.snapshot.time); }

  /// Whether it waits for a frame, or for a new run to get as far as the last.
  [[nodiscard]] bool is_waiting() const;
  [[nodiscard]] bool is_settled() const;

  // These three only change what is on show. Call compute() next.
  void return_to(const Snapshot& start);
  void replace_recording(Recording recording);
  void forget_graph_values() { frame_.graphs.clear(); }

  /// Computes a run afresh as far as `position`, and then shows that. Until then the earlier run stays on show.
  void compute(const World& world, const std::vector<LiveInput>& inputs, const RunPosition& position);
  /// Computes the run again from the playhead on, where its inputs have changed.
  void amend(const std::vector<LiveInput>& inputs);

  /// Kept within what is recorded.
  void move_to(double time);
  /// But not past a stop. It has the run computed further as it nears the end, judged by the `rate` of playback.
  Advance advance_by(double duration, double rate);

 signals:
  /// `involves_stop` if this frame or the last is of a stop.
  void frame_shown(bool involves_stop);
  /// `has_resumed` if it is the first recording of a new run to get as far as the playhead.
  void recorded(bool has_resumed);

 private:
  void receive(std::shared_ptr<const Recording> recording, std::optional<Frame> frame);
  void show(Frame frame);
  [[nodiscard]] const Stop* stop_at(double time) const;

  std::shared_ptr<const Recording> recording_ = std::make_shared<Recording>();
  Frame frame_;
  double start_time_ = 0;
  double time_ = 0;
  std::optional<RunPosition::Bookmark> bookmark_;  ///< while the run is computed again
  std::unique_ptr<BackgroundRun> run_;
};

}  // namespace fb
