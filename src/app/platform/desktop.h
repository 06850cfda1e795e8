#pragma once

#include "app/platform/dialog_prompts.h"
#include "app/platform/disk_storage.h"
#include "app/platform/platform.h"
#include "app/platform/thread_jobs.h"

namespace fb {

/// The platform on Linux, Windows and macOS.
struct Desktop {
  ThreadJobs jobs;
  DiskStorage storage;
  DialogPrompts prompts;

  [[nodiscard]] Platform platform() { return {jobs, storage, prompts}; }
};

}  // namespace fb
