#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>
#include <memory>
#include <optional>

#include "document/input_log.h"
#include "document/recording.h"

namespace fb {

class Document;
class RunThread;

/// A playhead on the run of a document's world. The run is computed ahead on another thread, and again after each edit.
class Playback : public QObject {
  Q_OBJECT

 public:
  explicit Playback(Document& document, QObject* parent = nullptr);
  ~Playback() override;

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

  [[nodiscard]] bool is_playing() const { return ticker_.isActive(); }
  /// Simulated time for each second of playback: speed() times the recording's natural rate.
  [[nodiscard]] double rate() const;
  /// A multiple of the natural rate. It is 1 when a world opens.
  [[nodiscard]] double speed() const { return speed_; }
  void set_speed(double speed);
  /// The fraction of rate() that is achieved, while the engine cannot keep up.
  [[nodiscard]] std::optional<double> lagging_fraction() const { return lagging_fraction_; }

  /// The instant shown. Its bodies are always those of the document's world.
  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] const Snapshot& snapshot() const { return frame_.snapshot; }
  [[nodiscard]] double time() const { return frame_.snapshot.time; }
  /// The halt or failure at which the playhead stands, or null.
  [[nodiscard]] const Stop* stop() const;

  /// The ends of the timeline. It ends at the coming halt, or else grows as the run is played.
  [[nodiscard]] double start_time() const { return start_time_; }
  [[nodiscard]] double end_time() const;
  [[nodiscard]] bool is_at_start() const { return playhead_ <= start_time(); }

  /// Just after an edit this is still the earlier run, or an empty one if parts came or went: check its sizes.
  [[nodiscard]] const Recording& recording() const { return *recording_; }
  /// The run before the latest edit, if that was made after the start; else null.
  [[nodiscard]] const Recording* ghost() const { return ghost_.get(); }
  /// Whether the recording and the frame are up to date, and nothing is being computed.
  [[nodiscard]] bool is_settled() const;

  /// Makes the instant shown the start of the world, as one edit.
  void start_from_here();

  // Live inputs are recorded against simulated time, and replayed until another is given.

  /// While the run plays, pushes the selected steerable body, or else all of them, along `direction`. Zero lets go.
  void steer(Vec2 direction);
  /// Changes a periodic force's frequency from the playhead on, with continuous phase.
  void retune(std::size_t force, double frequency);
  [[nodiscard]] const InputLog& input_log() const { return inputs_; }
  void forget_inputs();

 signals:
  /// The instant shown.
  void frame_changed();
  /// The samples, the events or the ends of the timeline.
  void recording_changed();
  /// Playing or paused, the speed, the lag or the stop.
  void state_changed();

 private:
  /// While the run is computed again: how many stops the playhead had passed, and whether it stood on the next.
  struct Bookmark {
    std::size_t stops_passed = 0;
    bool on_stop = false;
  };
  struct Position {
    double time = 0;
    Bookmark bookmark;
  };
  /// How things stood before an instant was made the start.
  struct Departure {
    World world;
    InputLog inputs;
    Position position;
    bool was_playing = false;
  };

  [[nodiscard]] Position position() const;
  /// Computes the run afresh as far as `position`, and then shows that.
  void restart_at(const Position& position);
  void return_from_cancelled_move();
  void start_ticking();
  void push_bodies(Vec2 direction);
  void give_waiting_inputs();
  void catch_up();
  void forget_run();
  void recompute();
  void tick();
  void measure_lag(double seconds);
  void move_to(double time);
  void advance_by(double duration);
  void show(Frame frame);
  void receive(std::shared_ptr<const Recording> recording, std::optional<Frame> frame);
  [[nodiscard]] const Stop* stop_at(double time) const;

  Document& document_;
  World world_;  ///< the one being run
  std::shared_ptr<const Recording> recording_;
  std::shared_ptr<const Recording> ghost_;
  Frame frame_;

  double start_time_ = 0;
  double playhead_ = 0;  ///< the time wanted; the frame follows it
  Position played_from_;
  std::optional<Departure> before_moves_;
  std::optional<Departure> before_gesture_;
  std::optional<Bookmark> bookmark_;
  bool ghost_is_of_gesture_ = false;

  InputLog inputs_;
  std::vector<LiveInput> waiting_inputs_;  ///< until the frame in hand is shown
  Vec2 steering_;

  double speed_ = 1;
  std::optional<double> lagging_fraction_;
  double skipped_seconds_ = 0;  ///< spent waiting for a frame
  double lag_seconds_ = 0;
  double lag_start_time_ = 0;
  QTimer ticker_;
  QElapsedTimer since_tick_;
  std::unique_ptr<RunThread> thread_;
};

}  // namespace fb
