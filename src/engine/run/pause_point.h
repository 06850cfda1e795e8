#pragma once

namespace fb {

/// Set by a platform that has no threads, to serve the user in the middle of long work. It may throw to end that work.
inline void (*on_pause_point)() = nullptr;

/// Called often by long work that owns all that it reads.
inline void pause_point() {
  if (on_pause_point != nullptr) on_pause_point();
}

}  // namespace fb
