#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/core/system.h"

namespace fb {

/// Turns the fields of one part into numbers, nodes and formulas. Its errors name the field.
class PartReader {
 public:
  /// Checks all that the part's descriptor says: required fields, bounds, choices, colours and numbers of ends.
  PartReader(System& system, PartRef ref);

  [[nodiscard]] const Part& part() const { return *part_; }
  [[nodiscard]] PartRef ref() const { return ref_; }
  [[nodiscard]] const System& system() const { return *system_; }

  [[nodiscard]] std::optional<double> optional_number(Key<Scalar> key) const;
  /// For a field that is required or has a fallback.
  [[nodiscard]] double number(Key<Scalar> key) const { return optional_number(key).value_or(0); }
  [[nodiscard]] Vec2 vector(Key<Point> key) const;
  /// The position of the chosen word among the field's choices, as the enumeration that lists them in that order.
  template <class Enum>
  [[nodiscard]] Enum choice(Key<std::string> key) const {
    return static_cast<Enum>(choice_index(key));
  }

  [[nodiscard]] std::size_t body(Key<std::string> key) const;
  [[nodiscard]] std::size_t body_named(const std::string& name) const;
  /// The nodes of the ends. Each fixed point becomes a new node.
  std::vector<std::size_t> ends(Key<Ends> key);
  /// The same as anchors.
  std::vector<Anchor> anchors(Key<Ends> key);

  /// A formula in which locals[i] is the variable in slot i. Other names go to `more`, then to the parameters.
  /// An absent one is 0.
  [[nodiscard]] Expression formula(Key<std::string> key, const std::vector<std::string_view>& locals,
                                   const Scope& more = {}) const;

 private:
  void check(const Field& field) const;
  [[nodiscard]] std::size_t choice_index(Key<std::string> key) const;

  System* system_;
  PartRef ref_;
  const Part* part_;
};

}  // namespace fb
