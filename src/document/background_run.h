#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "document/jobs.h"
#include "document/recorder.h"

namespace fb {

/// Drives a Recorder in short shifts of a job. Results arrive on the UI thread, and only those of the latest world.
class BackgroundRun {
 public:
  struct Listener {
    /// The first recording that gets to the time of a start's reach comes with that frame, so both are drawn at once.
    std::function<void(std::shared_ptr<const Recording>, std::optional<Frame>)> recorded;
    std::function<void(Frame)> framed;
  };

  BackgroundRun(Jobs& jobs, Listener listener);
  ~BackgroundRun();

  /// Abandons the run in hand for that of `world`.
  void start(const World& world, const std::vector<LiveInput>& inputs, Reach reach);
  /// Computes the run in hand again from `since`, where its inputs have changed.
  void amend(const std::vector<LiveInput>& inputs, double since);
  void extend(Reach reach);
  /// Replaces an earlier request that is still waiting.
  void request_frame(double time);
  /// Disowns the frames that have been requested.
  void cancel_frames();

  /// Whether all that was asked has been delivered.
  [[nodiscard]] bool is_idle() const { return delivered_ == orders_given_; }
  [[nodiscard]] bool awaits_frame() const { return awaited_frame_.has_value(); }

 private:
  struct Orders {
    std::optional<World> world;
    std::optional<std::vector<LiveInput>> inputs;
    double inputs_since = infinity;
    std::optional<Reach> reach;
    std::optional<double> frame;
    std::size_t number = 0;  ///< of the latest order
  };

  void give(const std::function<void(Orders&)>& order);
  JobQueue::Left serve(const JobQueue::Report& report);
  void carry_out(const Orders& orders, const JobQueue::Report& report);
  [[nodiscard]] std::chrono::milliseconds publishing_interval() const;
  void publish(std::size_t order, const JobQueue::Report& report);
  void deliver(std::size_t order, const JobQueue::Report& report, std::function<void()> delivery);

  // Of the UI thread.
  Listener listener_;
  std::size_t orders_given_ = 0;
  std::size_t delivered_ = 0;
  std::size_t first_valid_order_ = 0;
  std::size_t first_valid_frame_ = 0;
  std::optional<double> awaited_frame_;

  // Of the job.
  std::unique_ptr<Recorder> recorder_;
  std::chrono::steady_clock::time_point last_published_;
  std::optional<std::chrono::steady_clock::time_point> first_due_;  ///< until a new course has been published
  std::optional<double> opening_frame_;
  double latest_frame_ = 0;
  /// Frames in here show that the run is being played, with half of what was last published still to come.
  std::pair<double, double> well_supplied_;

  std::mutex mutex_;
  Orders waiting_;
  bool is_served_ = false;  ///< whether the job will look at the orders again
  std::atomic<bool> abandoned_ = false;
  std::unique_ptr<JobQueue> queue_;  ///< goes first, and its job with it
};

}  // namespace fb
