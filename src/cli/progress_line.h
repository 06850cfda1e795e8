#pragma once

#include <future>
#include <string>

#include "analysis/monitor.h"

namespace fb {

/// A monitor that Ctrl-C cancels. While it lives, slow work shows its progress on standard error, if that is a
/// terminal.
class ProgressLine : public Monitor {
 public:
  explicit ProgressLine(const std::string& activity, unsigned threads = 0);

 private:
  std::future<void> printer_;  // waits for the line to be wiped
  std::promise<void> ended_;   // going first, it tells the printer to stop
};

}  // namespace fb
