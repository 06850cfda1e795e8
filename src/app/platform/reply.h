#pragma once

#include <QObject>
#include <QPointer>
#include <functional>
#include <optional>
#include <utility>
#include <variant>

#include "formula/input_error.h"

namespace fb {

/// What to do once a request is answered. That may be before the request returns or long after, so like a connection
/// it names a context, and does nothing if that has gone. Only the thread of the user interface may call it.
template <class... Answer>
class Reply {
 public:
  using Action = std::function<void(const Answer&...)>;

  Reply(const QObject* context, Action action) : context_(context), action_(std::move(action)) {}

  void operator()(const Answer&... answer) const {
    if (!context_.isNull()) action_(answer...);
  }

  /// For a request that is made on the way to this reply, and is of no use without it.
  [[nodiscard]] const QObject* context() const { return context_; }

 private:
  QPointer<const QObject> context_;
  Action action_;
};

/// A value, or why there is none.
template <class Value>
class Fallible {
 public:
  Fallible(Value value) : held_(std::move(value)) {}
  Fallible(InputError error) : held_(std::move(error)) {}

  /// Throws the error, if there is one.
  [[nodiscard]] const Value& value() const {
    if (const InputError* reason = error()) throw InputError(*reason);
    return std::get<Value>(held_);
  }
  /// Null if all went well.
  [[nodiscard]] const InputError* error() const { return std::get_if<InputError>(&held_); }

 private:
  std::variant<Value, InputError> held_;
};

/// What `action` returns, or the InputError that it throws.
template <class Action>
auto outcome_of(const Action& action) -> Fallible<decltype(action())> {
  try {
    return action();
  } catch (const InputError& error) {
    return error;
  }
}

}  // namespace fb
