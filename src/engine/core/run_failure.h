#pragma once

#include <exception>
#include <utility>

#include "engine/core/events.h"

namespace fb {

/// Carries a Failure out of a step that cannot be taken. It never leaves the engine.
class RunFailure : public std::exception {
 public:
  explicit RunFailure(Failure failure) : failure_(std::move(failure)) {}
  [[nodiscard]] const Failure& failure() const { return failure_; }
  [[nodiscard]] const char* what() const noexcept override { return failure_.message.c_str(); }

 private:
  Failure failure_;
};

}  // namespace fb
