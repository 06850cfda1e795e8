#pragma once

#include <atomic>

namespace fb {

/// From now on the first Ctrl-C sets the flag that this returns, and a second ends the program.
const std::atomic<bool>& catch_interruption();

}  // namespace fb
