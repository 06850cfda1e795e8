#pragma once

#include "document/jobs.h"

namespace fb {

/// Runs jobs on the page's one thread, a few milliseconds at a time. Each has a stack of its own, on which it is
/// suspended at a pause_point(). A browser that cannot suspend WebAssembly asks the user whether a long job may go on.
class SlicedJobs : public Jobs {
 public:
  SlicedJobs();

  [[nodiscard]] std::unique_ptr<JobQueue> make_queue() override;
};

}  // namespace fb
