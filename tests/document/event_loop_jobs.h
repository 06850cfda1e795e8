#pragma once

#include <QTimer>
#include <deque>
#include <utility>

#include "document/jobs.h"

namespace fb {

/// Jobs with no threads: each is called between two events.
class EventLoopJobs : public Jobs {
 public:
  [[nodiscard]] std::unique_ptr<JobQueue> make_queue() override { return std::make_unique<Queue>(); }

 private:
  class Queue : public JobQueue {
   public:
    Queue() {
      QObject::connect(&turn_, &QTimer::timeout, [this] { take_turn(); });
    }

    void run(Job job) override {
      jobs_.push_back(std::move(job));
      turn_.start(0);
    }

   private:
    void take_turn() {
      const Report report = [this](std::function<void()> result) {
        QMetaObject::invokeMethod(&turn_, std::move(result), Qt::QueuedConnection);
      };
      if (jobs_.front()(report) == Left::Nothing) jobs_.pop_front();
      if (jobs_.empty()) turn_.stop();
    }

    std::deque<Job> jobs_;
    QTimer turn_;
  };
};

}  // namespace fb
