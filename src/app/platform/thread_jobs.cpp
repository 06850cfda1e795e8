#include "app/platform/thread_jobs.h"

#include <QObject>
#include <QThreadPool>
#include <atomic>
#include <utility>

namespace fb {
namespace {

class ThreadQueue : public JobQueue {
 public:
  ThreadQueue() { pool_.setMaxThreadCount(1); }
  ~ThreadQueue() override {
    is_closing_ = true;
    pool_.clear();
    pool_.waitForDone();
  }

  void run(Job job) override {
    pool_.start([this, job = std::move(job)] {
      const Report report = [this](std::function<void()> result) {
        QMetaObject::invokeMethod(&receiver_, std::move(result), Qt::QueuedConnection);
      };
      Left left = Left::More;
      while (left == Left::More && !is_closing_) left = job(report);
    });
  }

 private:
  QObject receiver_;
  std::atomic<bool> is_closing_ = false;
  QThreadPool pool_;
};

}  // namespace

std::unique_ptr<JobQueue> ThreadJobs::make_queue() { return std::make_unique<ThreadQueue>(); }

}  // namespace fb
