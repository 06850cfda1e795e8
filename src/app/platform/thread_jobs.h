#pragma once

#include "document/jobs.h"

namespace fb {

/// Gives each queue a thread, for as long as it has work.
class ThreadJobs : public Jobs {
 public:
  [[nodiscard]] std::unique_ptr<JobQueue> make_queue() override;
};

}  // namespace fb
