#pragma once

#include <vector>

#include "elements/element.h"

namespace fb {

/// The `length` of a rod or a rope: a number, or a formula of the time that a driven node follows.
class LinkLength {
 public:
  /// Throws InputError if it comes to nothing.
  LinkLength(PartReader& reader, double as_drawn);

  [[nodiscard]] double at(const Motion& motion) const { return driver_ ? motion.position(*driver_).x : start_; }
  [[nodiscard]] double at_start() const { return start_; }
  [[nodiscard]] bool varies() const { return driver_.has_value(); }
  /// For a row whose gap grows with it.
  void add_to(Row& row) const {
    if (driver_) row.terms.push_back({*driver_, {1, 0}});
  }

 private:
  double start_ = 0;
  std::optional<std::size_t> driver_;
};

inline Field length_field(std::string_view help) {
  return field::varying_with({"t"}, field::number(key::length, "Length", help, dimension::length, Bounds::Positive));
}

enum class LinkQuantity { Tension, Length, Error };
std::span<const ConstraintQuantity> link_quantities();

/// What rods and cables share: straight legs through a route of anchors, whose lengths add up to one length.
class Link : public Constraint {
 public:
  Link(PartReader& reader, std::vector<Anchor> route, LinkShape shape, RowLaw law);

  [[nodiscard]] std::vector<RowLaw> rows() const override { return {law_}; }
  void measure(std::size_t index, const Motion& motion, Row& row) const override;
  [[nodiscard]] std::span<const ConstraintQuantity> quantities() const override;
  [[nodiscard]] double read(std::size_t quantity, const Motion& motion,
                            std::span<const RowReading> rows) const override;
  [[nodiscard]] std::optional<LinkState> link(const Motion& motion, std::span<const RowReading> rows) const override;
  [[nodiscard]] std::optional<StraightLink> as_straight_link() const override;

 protected:
  [[nodiscard]] const std::vector<Anchor>& route() const { return route_; }
  [[nodiscard]] double length() const { return length_.at_start(); }

 private:
  [[nodiscard]] double length_in(const Motion& motion) const;

  std::vector<Anchor> route_;
  LinkShape shape_;
  RowLaw law_;
  LinkLength length_;
};

}  // namespace fb
