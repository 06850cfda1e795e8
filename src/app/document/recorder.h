#pragma once

#include <memory>
#include <vector>

#include "app/document/instruments.h"
#include "app/document/pace.h"

namespace fb {

/// How far a run should be computed.
struct Reach {
  double time = -infinity;
  std::size_t stops_to_pass = 0;
};

/// Computes a run piece by piece into a recording of bounded size, and replays any instant of it exactly from the
/// nearest checkpoint. It belongs to the thread of its system.
class Recorder {
 public:
  Recorder(const World& world, const std::shared_ptr<const System>& system, Pace pace);

  /// Never shortens the run.
  void extend(Reach reach);
  [[nodiscard]] bool is_complete() const;
  /// Does a small, bounded amount of work.
  void record_piece();

  [[nodiscard]] Recording recording() const;
  [[nodiscard]] Frame frame_at(double time);

 private:
  struct Mark {
    double time = 0;
    Checkpoint checkpoint;
  };

  void replay_to(double time);
  void sample_around(const std::vector<Event>& events, const Checkpoint& before);
  void sample(const Simulation& simulation, bool at_event);
  void thin_samples();
  void mark(const Checkpoint& checkpoint);

  Instruments instruments_;
  Simulation leader_;
  Simulation replay_;
  Recording recording_;
  std::size_t stops_to_pass_ = 0;

  std::vector<bool> has_diagram_;  ///< by body
  std::size_t sample_limit_;
  double interval_;
  double next_interval_;
  std::vector<bool> at_event_;  ///< by sample

  std::vector<Mark> marks_;
  std::size_t pieces_ = 0;
  std::size_t pieces_per_mark_ = 4;
};

}  // namespace fb
