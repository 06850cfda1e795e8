#pragma once

#include <functional>
#include <memory>

namespace fb {

/// Runs jobs one after another, without holding up the user interface. As it is destroyed, it drops the jobs and
/// reports that are still to come, and no job of its own is left running.
class JobQueue {
 public:
  /// Has a function called later, in order, on the thread of the user interface.
  using Report = std::function<void(std::function<void()>)>;
  /// A job that has `More` to do is called again. Where there are no threads, the user is served in between.
  enum class Left { Nothing, More };
  /// It may run on another thread, so it must own or lock what it reads. It must not throw.
  using Job = std::function<Left(const Report&)>;

  virtual ~JobQueue() = default;
  virtual void run(Job job) = 0;
};

/// The platform's way to run a job.
class Jobs {
 public:
  virtual ~Jobs() = default;
  /// Its jobs do not wait for those of other queues.
  [[nodiscard]] virtual std::unique_ptr<JobQueue> make_queue() = 0;
};

}  // namespace fb
