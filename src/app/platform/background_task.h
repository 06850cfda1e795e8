#pragma once

#include <QObject>
#include <QString>
#include <atomic>
#include <functional>
#include <memory>

#include "analysis/monitor.h"
#include "document/jobs.h"

namespace fb {

/// One piece of work at a time as a job, which can be watched and cancelled.
class BackgroundTask : public QObject {
  Q_OBJECT

 public:
  using Delivery = std::function<void()>;
  /// Runs as a job, so it must own what it reads. What it returns is called here, unless it is cancelled.
  using Work = std::function<Delivery(Monitor&)>;

  explicit BackgroundTask(Jobs& jobs) : queue_(jobs.make_queue()) {}
  ~BackgroundTask() override { abandon(); }

  /// Cancels what is running first.
  void start(Work work);
  /// For work that tells no progress, and watches a flag itself.
  void start_unwatched(std::function<Delivery(const std::atomic<bool>& is_cancelled)> work);
  void cancel();

  [[nodiscard]] bool is_running() const { return attempt_ != nullptr; }
  [[nodiscard]] double progress() const { return attempt_ ? attempt_->monitor.progress() : 0; }

 signals:
  void running_changed();
  /// The work threw; this is the place and the cause.
  void failed(const QString& message);

 private:
  /// Shared with its job, which may take a moment to notice that it is cancelled.
  struct Attempt {
    std::atomic<bool> is_cancelled = false;
    Monitor monitor{&is_cancelled};
  };

  void start_attempt(std::function<Delivery(Attempt&)> work);
  void abandon();

  std::shared_ptr<Attempt> attempt_;
  std::unique_ptr<JobQueue> queue_;
};

}  // namespace fb
