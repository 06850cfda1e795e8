#pragma once

#include <QObject>
#include <memory>
#include <optional>

#include "document/live_controls.h"
#include "document/play_clock.h"
#include "document/playhead.h"
#include "document/return_points.h"

namespace fb {

class Document;

/// The commands that play the run of a document's world. The run is computed ahead, and again after each edit.
class Playback : public QObject {
  Q_OBJECT

 public:
  Playback(Document& document, Jobs& jobs, QObject* parent = nullptr);

  /// At a halt, plays on through it. Does nothing at a failure.
  void play();
  void pause();
  void toggle();
  /// Pauses and moves by a twentieth of a second of playback, but not past a stop.
  void step();
  void step_back();
  /// To where Play was last pressed, taking back bodies moved since; from there, to the start.
  void rewind();
  /// Pauses and shows `time`, kept within the timeline. The time of a stop shows that stop.
  void seek(double time);

  [[nodiscard]] bool is_playing() const { return clock_.is_running(); }
  /// Simulated time for each second of playback: speed() times the recording's natural rate.
  [[nodiscard]] double rate() const { return speed_ * recording().natural_rate; }
  /// A multiple of the natural rate. It is 1 when a world opens.
  [[nodiscard]] double speed() const { return speed_; }
  void set_speed(double speed);
  /// The fraction of rate() that is achieved, while the engine cannot keep up.
  [[nodiscard]] std::optional<double> lagging_fraction() const { return clock_.lagging_fraction(); }

  /// The instant shown. Its bodies are always those of the document's world.
  [[nodiscard]] const Frame& frame() const { return playhead_.frame(); }
  [[nodiscard]] const Snapshot& snapshot() const { return frame().snapshot; }
  [[nodiscard]] double time() const { return frame().snapshot.time; }
  /// The halt or failure at which the playhead stands, or null.
  [[nodiscard]] const Stop* stop() const { return playhead_.stop(); }

  /// The ends of the timeline. It ends at the coming halt, or else grows as the run is played.
  [[nodiscard]] double start_time() const { return playhead_.start_time(); }
  [[nodiscard]] double end_time() const;
  [[nodiscard]] bool is_at_start() const { return playhead_.time() <= start_time(); }

  /// Just after an edit this is still the earlier run, or an empty one if parts came or went: check its sizes.
  [[nodiscard]] const Recording& recording() const { return *playhead_.recording(); }
  /// The run before the latest edit, if that was made after the start; else null.
  [[nodiscard]] const Recording* ghost() const { return ghost_.get(); }
  /// Whether the recording and the frame are up to date, and nothing is being computed.
  [[nodiscard]] bool is_settled() const { return playhead_.is_settled(); }

  /// Makes the instant shown the start of the world, as one edit.
  void start_from_here();

  // Live inputs are recorded against simulated time, and replayed until another is given.

  /// While the run plays, pushes the selected steerable body, or else all of them, along `direction`. Zero lets go.
  void steer(Vec2 direction);
  /// Changes a periodic force's frequency from the playhead on, with continuous phase.
  void retune(std::size_t force, double frequency);
  [[nodiscard]] const InputLog& input_log() const { return controls_.log(); }
  void forget_inputs();

 signals:
  /// The instant shown.
  void frame_changed();
  /// The samples, the events or the ends of the timeline.
  void recording_changed();
  /// Playing or paused, the speed, the lag or the stop.
  void state_changed();
  /// It has done something other than what was asked, and says why.
  void remarked(const QString& text);

 private:
  void forget_run();
  void recompute();
  void restart_at(const RunPosition& position);
  void follow_recording(bool has_resumed);
  void return_from_cancelled_move();
  void start_clock();
  void tick();
  void play_for(double seconds);
  void give_waiting_inputs();

  Document& document_;
  World world_;  ///< the one being run
  Playhead playhead_;
  PlayClock clock_;
  LiveControls controls_;
  ReturnPoints return_points_;
  double speed_ = 1;
  std::shared_ptr<const Recording> ghost_;
  bool ghost_is_of_gesture_ = false;
};

}  // namespace fb
