#include "app/platform/background_task.h"

#include <exception>
#include <utility>

namespace fb {

void BackgroundTask::start(Work work) {
  start_attempt([work = std::move(work)](Attempt& attempt) { return work(attempt.monitor); });
}

void BackgroundTask::start_unwatched(std::function<Delivery(const std::atomic<bool>&)> work) {
  start_attempt([work = std::move(work)](Attempt& attempt) { return work(attempt.is_cancelled); });
}

void BackgroundTask::start_attempt(std::function<Delivery(Attempt&)> work) {
  abandon();
  attempt_ = std::make_shared<Attempt>();
  queue_->run([this, work = std::move(work), attempt = attempt_](const JobQueue::Report& report) {
    Delivery delivery;
    try {
      attempt->monitor.check();
      delivery = work(*attempt);
    } catch (const std::exception& error) {
      // The lines after the first mark a spot in a formula, for a terminal.
      delivery = [this, message = QString::fromUtf8(error.what()).section(u'\n', 0, 0)] { emit failed(message); };
    }
    report([this, attempt, delivery = std::move(delivery)] {
      if (attempt->is_cancelled) return;
      cancel();
      delivery();
    });
    return JobQueue::Left::Nothing;
  });
  emit running_changed();
}

void BackgroundTask::cancel() {
  if (!is_running()) return;
  abandon();
  emit running_changed();
}

void BackgroundTask::abandon() {
  if (attempt_) std::exchange(attempt_, nullptr)->is_cancelled = true;
}

}  // namespace fb
