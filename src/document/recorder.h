#pragma once

#include <memory>
#include <vector>

#include "document/instruments.h"
#include "document/pace.h"
#include "engine/run/live_run.h"

namespace fb {

/// How far a run should be computed.
struct Reach {
  double time = -infinity;
  std::size_t stops_to_pass = 0;
};

/// Computes a run piece by piece into a recording of bounded size, and replays any instant of it exactly from the
/// nearest checkpoint. One thread at a time may use it and its system.
class Recorder {
 public:
  Recorder(const World& world, const std::shared_ptr<const System>& system, Pace pace);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  /// Never shortens the run.
  void extend(Reach reach);
  /// Takes other live inputs, which are the same as before up to `since`, and forgets the run from there.
  void amend(std::vector<LiveInput> inputs, double since);
  [[nodiscard]] bool is_complete() const;
  [[nodiscard]] double recorded_until() const { return recording_.times.back(); }
  /// Does a small, bounded amount of work.
  void record_piece();

  [[nodiscard]] Recording recording() const;
  /// If it is abandoned on the way, the frame is of an earlier time.
  [[nodiscard]] Frame frame_at(double time, const std::function<bool()>& is_abandoned = {});

 private:
  struct Mark {
    LiveRun::Saved saved;
    std::size_t events = 0;
    std::size_t stops = 0;
  };

  void replay_to(double time, const std::function<bool()>& is_abandoned);
  void sample_around(const std::vector<Event>& events, const LiveRun::Saved& before);
  void sample_each_step(const LiveRun::Saved& before);
  void sample(const LiveRun& run, bool at_event);
  void record_stop();
  template <class Action>
  void for_each_column(const Action& action);
  void keep_first_samples(std::size_t count);
  void thin_samples();
  void mark(const LiveRun::Saved& saved);

  Instruments instruments_;
  std::vector<LiveInput> inputs_;
  LiveRun leader_;
  LiveRun replay_;
  Recording recording_;
  std::size_t stops_to_pass_ = 0;

  std::vector<bool> has_diagram_;     ///< by body
  std::vector<std::size_t> trailed_;  ///< the bodies whose trails are kept
  bool has_pulses_;                   ///< a force or a path can come and go between two samples
  std::size_t sample_limit_;
  double interval_;
  double next_interval_;
  /// When the next sample is due, while the last one only shows how far a slow run has got.
  std::optional<double> due_;
  std::vector<bool> at_event_;  ///< by sample

  std::vector<Mark> marks_;
  std::size_t mark_limit_;
  std::size_t pieces_ = 0;
  std::size_t pieces_per_mark_ = 4;
};

}  // namespace fb
