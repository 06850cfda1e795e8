#pragma once

#include "app/platform/prompts.h"
#include "app/platform/storage.h"
#include "document/jobs.h"

namespace fb {

/// All that the app asks of the system that it runs on. The three outlive every window.
struct Platform {
  Jobs& jobs;
  Storage& storage;
  Prompts& prompts;
};

}  // namespace fb
