#include "cli/progress_line.h"

#include <chrono>
#include <iostream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "cli/interruption.h"

namespace fb {
namespace {

constexpr int standard_error = 2;

#ifdef __EMSCRIPTEN__
constexpr bool has_threads = false;
#else
constexpr bool has_threads = true;
#endif

void print_progress(const std::future<void>& ended, const std::string& activity, const Monitor& monitor) {
  constexpr int ticks_in_a_second = 4;
  constexpr std::chrono::milliseconds interval(1000 / ticks_in_a_second);
  std::string line;
  for (int tick = 1; ended.wait_for(interval) == std::future_status::timeout; ++tick) {
    const int percent = static_cast<int>(100 * monitor.progress());
    line = activity + ": " + (percent > 0 ? std::to_string(percent) + "%, " : "") +
           std::to_string(tick / ticks_in_a_second) + " s (Ctrl-C stops)";
    std::cerr << '\r' << line << std::flush;
  }
  if (!line.empty()) std::cerr << '\r' << std::string(line.size() + 2, ' ') << '\r' << std::flush;
}

}  // namespace

ProgressLine::ProgressLine(const std::string& activity, unsigned threads) : Monitor(&catch_interruption(), threads) {
  if (!has_threads || isatty(standard_error) == 0) return;
  printer_ = std::async(std::launch::async, print_progress, ended_.get_future(), activity, std::cref<Monitor>(*this));
}

}  // namespace fb
