#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <stdexcept>

namespace fb {

/// Thrown out of any analysis whose monitor is cancelled.
class AnalysisCancelled : public std::runtime_error {
 public:
  AnalysisCancelled() : std::runtime_error("The work was interrupted.") {}
};

/// Lets another thread watch and cancel long work, and spreads that work over the cores.
class Monitor {
 public:
  /// `cancel` may be set by any thread or by a signal. No `threads` means one for each core.
  explicit Monitor(const std::atomic<bool>* cancel = nullptr, unsigned threads = 0);

  /// From 0 to 1. It never falls.
  [[nodiscard]] double progress() const { return progress_; }
  void report(double progress);

  /// For work inside a task of for_each: cancelled with this one, and on one thread.
  [[nodiscard]] Monitor for_one_task() const { return Monitor(cancel_, 1); }

  /// Throws AnalysisCancelled if it is time to stop.
  void check() const;

  /// Calls `task` with each index below `count`, in parallel, while the progress rises to `goal`. If tasks throw, the
  /// exception of the lowest index is passed on.
  void for_each(std::size_t count, double goal, const std::function<void(std::size_t)>& task);

 private:
  const std::atomic<bool>* cancel_;
  unsigned threads_;
  std::atomic<double> progress_ = 0;
};

}  // namespace fb
