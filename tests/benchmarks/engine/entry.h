#pragma once

#include <cmath>
#include <ctime>
#include <functional>
#include <string>

#include "workloads.h"

namespace bench {

/// One run. The time leaves out building the model, and takes in reading its frames.
struct Timing {
  double cpu_seconds = 0;
  double error = 0;
  double megabytes = 0;  ///< the heap that it holds at its last frame, where that is measured
};

inline double cpu_now() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// Enters an engine for a workload, with the cheapest settings that were found to reach the accuracy asked for.
void enter(const std::string& workload, const std::string& engine, std::function<Timing()> run);

/// Enters two sizes of a workload of ours, the second ten times the first.
void enter_growth(const std::string& workload, int size, const std::function<Timing(int size)>& run);

template <class Seen>
struct Timed {
  double cpu_seconds = 0;
  std::vector<Seen> frames;
  double megabytes = 0;
};
using TimedFrames = Timed<Frame>;

/// Takes steps of `dt`, which must divide the frame interval.
template <class TakeStep, class ReadFrame>
auto run_steps(double seconds, double dt, const TakeStep& take_step, const ReadFrame& read_frame) {
  Timed<decltype(read_frame())> run{-cpu_now()};
  for (long frame = std::lround(seconds / frame_interval); frame > 0; --frame) {
    for (long step = std::lround(frame_interval / dt); step > 0; --step) take_step();
    run.frames.push_back(read_frame());
  }
  run.cpu_seconds += cpu_now();
  return run;
}

}  // namespace bench
