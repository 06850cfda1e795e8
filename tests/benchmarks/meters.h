#pragma once

#include <malloc.h>

#include <ctime>

namespace fb {

/// Processor time, which unlike the clock on the wall does not depend on what else the machine is doing.
inline double thread_milliseconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

inline double heap_megabytes() {
  const struct mallinfo2 heap = mallinfo2();
  return 1e-6 * static_cast<double>(heap.uordblks + heap.hblkhd);
}

}  // namespace fb
