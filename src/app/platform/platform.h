#pragma once

#include "app/platform/prompts.h"
#include "app/platform/storage.h"
#include "document/jobs.h"

namespace fb {

/// A page cannot quit, or start another program, so commands that would are left out.
#ifdef __EMSCRIPTEN__
inline constexpr bool is_in_browser = true;
#else
inline constexpr bool is_in_browser = false;
#endif

/// All that the app asks of the system that it runs on. The three outlive every window.
struct Platform {
  Jobs& jobs;
  Storage& storage;
  Prompts& prompts;
};

}  // namespace fb
