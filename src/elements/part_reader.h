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

  /// `what` is how a message calls the parts of those sections.
  [[nodiscard]] PartRef part_named(const std::string& name, std::initializer_list<Section> sections,
                                   const std::string& what) const;
  [[nodiscard]] std::size_t body(Key<std::string> key) const;
  [[nodiscard]] std::size_t body_named(const std::string& name) const;
  /// The centre of a body, or a mark.
  [[nodiscard]] Anchor anchor(Key<std::string> key) const;
  [[nodiscard]] Anchor anchor_named(const std::string& name) const;
  /// The same for a body that must have an angle.
  [[nodiscard]] Anchor turning_body(Key<std::string> key) const;
  /// Each fixed point becomes a new node. A rim gives the middle of its body's shape.
  std::vector<Anchor> anchors(Key<Ends> key);

  /// The bodies that have been named through it so far, and the nodes that it has made.
  [[nodiscard]] const std::vector<std::size_t>& mentioned() const { return mentioned_; }
  /// A new node that stands still.
  std::size_t new_node(Vec2 position);
  /// A new node that follows a path.
  std::size_t driven_node(const Expression& x);
  /// Makes a node follow formulas of the time.
  void drive(std::size_t node, const Expression& x, const Expression& y, PathOrder order);

  /// Nothing unless the number is a formula of its field's variables, which then take the slots in their order.
  [[nodiscard]] std::optional<Expression> varying_number(Key<Scalar> key) const;

  /// A formula in which locals[i] is the variable in slot i. Other names go to `more`, then to the parameters.
  /// An absent one is 0.
  [[nodiscard]] Expression formula(Key<std::string> key, const std::vector<std::string_view>& locals,
                                   const Scope& more = {}) const;

 private:
  void check(const Field& field) const;
  [[nodiscard]] Expression bound(const Field& field, const std::string& text, const Scope& scope) const;
  [[nodiscard]] std::size_t choice_index(Key<std::string> key) const;

  System* system_;
  PartRef ref_;
  const Part* part_;
  mutable std::vector<std::size_t> mentioned_;
};

}  // namespace fb
