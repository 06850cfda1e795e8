#pragma once

#include "engine/core/constraint.h"

namespace fb {

/// Two points that stay together: a row for x and one for y. With a `twist`, a third keeps the angle between their
/// bodies.
class Coupling : public Constraint {
 public:
  /// With no `second`, the other point stands still at `ground`. `size` is a length typical of the bodies.
  struct Ends {
    Anchor first;
    std::optional<Anchor> second;
    Vec2 ground;
    std::optional<double> twist;
    double size = 0;
  };
  Coupling(const Ends& ends, LinkShape shape) : ends_(ends), shape_(shape) {}

  [[nodiscard]] std::vector<RowLaw> rows() const override { return std::vector<RowLaw>(ends_.twist ? 3 : 2); }
  void measure(std::size_t index, const Motion& motion, Row& row) const override;
  [[nodiscard]] std::span<const ConstraintQuantity> quantities() const override;
  [[nodiscard]] double read(std::size_t quantity, const Motion& motion,
                            std::span<const RowReading> rows) const override;
  [[nodiscard]] std::optional<LinkState> link(const Motion& motion, std::span<const RowReading> rows) const override;
  [[nodiscard]] std::optional<Hinge> as_hinge() const override {
    return ends_.twist ? std::nullopt : std::optional(Hinge{ends_.first, ends_.second, ends_.ground, ends_.size});
  }

 private:
  Ends ends_;
  LinkShape shape_;
};

struct System;

/// Makes two bodies move as one, placed as they are in `motion`. Its force acts at `first`, unless the second is a
/// point mass. With no `second` it holds the first to the ground.
Coupling weld_between(const System& system, const Anchor& first, const std::optional<Anchor>& second,
                      const Motion& motion);

}  // namespace fb
