#include "app/browser/sliced_jobs.h"

#include <emscripten/emscripten.h>

#include <QObject>
#include <QPointer>
#include <deque>
#include <exception>
#include <utility>

#include "analysis/monitor.h"
#include "engine/core/pause_point.h"

// In web/site/fibers.js.
extern "C" {
void freebody_start_fiber(void (*entry)(void*), void* argument);
/// Returns false if the user has chosen to stop the work.
bool freebody_pause_fiber(double worked_ms);
}

namespace fb {
namespace {

constexpr double slice_ms = 6;

/// Unwinds a job whose queue went while it was suspended.
struct QueueGone {};

class SlicedQueue : public QObject, public JobQueue {
 public:
  void run(Job job) override {
    jobs_.push_back(std::move(job));
    if (!std::exchange(is_busy_, true)) schedule();
  }

  static void pause_if_due(Pause pause) {
    // The exceptions in hand are kept in one list, which jobs must not interleave.
    if (running_ == nullptr || emscripten_get_now() < running_->slice_end || std::current_exception()) return;
    Turn* turn = std::exchange(running_, nullptr);
    const bool may_go_on = freebody_pause_fiber(pause == Pause::MayEnd ? emscripten_get_now() - turn->start : 0);
    if (turn->queue.isNull()) throw QueueGone();
    if (!may_go_on) throw AnalysisCancelled();
    turn->slice_end = emscripten_get_now() + slice_ms;
    running_ = turn;
  }

 private:
  /// One call of a job.
  struct Turn {
    QPointer<SlicedQueue> queue;
    double start = 0;
    double slice_end = 0;
  };

  void schedule() { freebody_start_fiber(take_turn, new Turn{this}); }

  static void take_turn(void* argument) {
    const std::unique_ptr<Turn> turn(static_cast<Turn*>(argument));
    const QPointer<SlicedQueue> queue = turn->queue;
    if (queue.isNull()) return;
    Job job = std::move(queue->jobs_.front());
    queue->jobs_.pop_front();
    turn->start = emscripten_get_now();
    turn->slice_end = turn->start + slice_ms;
    running_ = turn.get();
    const Left left = call(job, queue);
    running_ = nullptr;
    if (queue.isNull()) return;
    if (left == Left::More) queue->jobs_.push_front(std::move(job));
    queue->is_busy_ = !queue->jobs_.empty();
    if (queue->is_busy_) queue->schedule();
  }

  static Left call(const Job& job, const QPointer<SlicedQueue>& queue) {
    try {
      return job([queue](std::function<void()> result) {
        if (queue) QMetaObject::invokeMethod(queue, std::move(result), Qt::QueuedConnection);
      });
    } catch (const QueueGone&) {
      return Left::Nothing;
    }
  }

  static inline Turn* running_ = nullptr;
  std::deque<Job> jobs_;
  bool is_busy_ = false;
};

}  // namespace

SlicedJobs::SlicedJobs() { on_pause_point = SlicedQueue::pause_if_due; }

std::unique_ptr<JobQueue> SlicedJobs::make_queue() { return std::make_unique<SlicedQueue>(); }

}  // namespace fb
