#include "analysis/monitor.h"

#include <algorithm>
#include <exception>
#include <future>
#include <thread>
#include <vector>

#include "engine/core/pause_point.h"

namespace fb {

Monitor::Monitor(const std::atomic<bool>* cancel, unsigned threads)
    : cancel_(cancel), threads_(threads > 0 ? threads : std::max(1U, std::thread::hardware_concurrency())) {}

void Monitor::report(double progress) {
  double earlier = progress_;
  while (earlier < progress && !progress_.compare_exchange_weak(earlier, progress)) {
  }
}

void Monitor::check() const {
  pause_point(Pause::MayEnd);
  if (cancel_ != nullptr && *cancel_) throw AnalysisCancelled();
}

void Monitor::for_each(std::size_t count, double goal, const std::function<void(std::size_t)>& task) {
  const double start = progress();
  std::vector<std::exception_ptr> errors(count);
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        check();
        task(index);
      } catch (...) {
        errors[index] = std::current_exception();
        next = count;
      }
      report(start + (goal - start) * static_cast<double>(++done) / static_cast<double>(count));
    }
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min<std::size_t>(threads_, count)) {
    helpers.push_back(std::async(std::launch::async, work));
  }
  work();
  helpers.clear();  // waits for them
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

}  // namespace fb
