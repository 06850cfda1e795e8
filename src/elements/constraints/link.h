#pragma once

#include <vector>

#include "elements/element.h"

namespace fb {

/// What rods and cables share: straight legs through a route of anchors, whose lengths add up to one length.
class Link : public Constraint {
 public:
  /// Reads `length`. Throws InputError if that comes to nothing.
  Link(const PartReader& reader, std::vector<Anchor> route, LinkShape shape, RowLaw law);

  [[nodiscard]] std::vector<RowLaw> rows() const override { return {law_}; }
  void measure(std::size_t index, const Motion& motion, Row& row) const override;
  [[nodiscard]] std::span<const ConstraintQuantity> quantities() const override;
  [[nodiscard]] double read(std::size_t quantity, const Motion& motion,
                            std::span<const RowReading> rows) const override;
  [[nodiscard]] std::optional<LinkState> link(const Motion& motion, std::span<const RowReading> rows) const override;
  [[nodiscard]] std::optional<StraightLink> as_straight_link() const override;

 protected:
  [[nodiscard]] const std::vector<Anchor>& route() const { return route_; }
  [[nodiscard]] double length() const { return length_; }

 private:
  [[nodiscard]] double length_in(const Motion& motion) const;

  std::vector<Anchor> route_;
  LinkShape shape_;
  RowLaw law_;
  double length_;
};

}  // namespace fb
