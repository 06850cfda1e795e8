#pragma once

#include <vector>

#include "elements/part_reader.h"

namespace fb {

/// The variables of a formula for something that acts on one body: its own, and those of any body or mark that it
/// names.
class BodyVariables {
 public:
  static std::vector<std::string_view> locals() { return {"t", "x", "y", "vx", "vy", "v", "m"}; }

  BodyVariables(const System& system, const Anchor& own) : system_(&system), own_(own) {}

  /// Each body or mark that the formula names adds slots.
  Expression bind(const PartReader& reader, Key<std::string> key);
  [[nodiscard]] std::size_t count() const;
  /// Good until the next call.
  [[nodiscard]] std::span<const double> values(const Motion& motion) const;
  [[nodiscard]] const Anchor& own() const { return own_; }

 private:
  Expression state_of(const Anchor& anchor, std::size_t component);
  std::optional<Expression> meaning_of(const PartReader& reader, const std::string& name);

  const System* system_;
  Anchor own_;
  std::vector<Anchor> watched_;
  mutable std::vector<double> values_;
};

}  // namespace fb
