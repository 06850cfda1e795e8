#include "cli/interruption.h"

#include <csignal>

namespace fb {
namespace {

std::atomic<bool> interruption_flag = false;
static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler may not take a lock");

void note_interruption(int number) {
  interruption_flag = true;
  std::signal(number, SIG_DFL);
}

}  // namespace

const std::atomic<bool>& catch_interruption() {
  std::signal(SIGINT, note_interruption);
  return interruption_flag;
}

}  // namespace fb
