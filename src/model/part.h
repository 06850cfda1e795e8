#pragma once

#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "model/descriptor.h"

namespace fb {

/// One body, force, constraint, track, halt or graph: the fields that the user has given. Copies share their storage.
class Part {
 public:
  explicit Part(const Descriptor& kind);

  [[nodiscard]] const Descriptor& kind() const { return *kind_; }
  /// Empty for a part that has none.
  [[nodiscard]] const std::string& name() const;

  /// The value that the user gave, or null.
  [[nodiscard]] const Value* given(std::string_view key) const;
  /// The value that the user gave, else the field's fallback, else null.
  [[nodiscard]] const Value* value(std::string_view key) const;
  /// `key` must be a field of this kind. A vector and its members take each other's place.
  void set_value(std::string_view key, Value value);
  void reset(std::string_view key);
  /// Whether any of "key.…" is given.
  [[nodiscard]] bool has_members_of(std::string_view key) const;
  void reset_members_of(std::string_view key);

  /// Calls visit(field, value) for each that the user gave, in the descriptor's order.
  template <class Visit>
  void for_each_given(const Visit& visit) const {
    for (const auto& [field, value] : *entries_) visit(*field, value);
  }

  template <class T>
  [[nodiscard]] bool has(Key<T> key) const {
    return given(key.name) != nullptr;
  }
  template <class T>
  [[nodiscard]] const T* find(Key<T> key) const {
    return std::get_if<T>(value(key.name));
  }
  /// For a field that is given or has a fallback; otherwise an empty T.
  template <class T>
  [[nodiscard]] T get(Key<T> key) const {
    const T* found = find(key);
    return found != nullptr ? *found : T{};
  }
  template <class T>
  Part& set(Key<T> key, std::type_identity_t<T> value) {
    set_value(key.name, Value(std::in_place_type<T>, std::move(value)));
    return *this;
  }

  friend bool operator==(const Part& a, const Part& b);

 private:
  using Entries = std::vector<std::pair<const Field*, Value>>;  // in the descriptor's order

  const Descriptor* kind_;
  std::shared_ptr<const Entries> entries_;
};

}  // namespace fb
