#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/core/anchor.h"
#include "engine/core/snapshot.h"
#include "model/units.h"

namespace fb {

enum class Sides {
  Both,  ///< gap = 0, with a force of either sign
  One,   ///< gap ≥ 0, with a force that is not negative
};

struct RowLaw {
  Sides sides = Sides::Both;
  double restitution = 0;  ///< when a one-sided row closes
};

/// One row of a constraint at an instant of a run.
struct RowReading {
  double gap = 0;
  double force = 0;
  bool closed = true;
};

struct ConstraintQuantity {
  std::string_view name;
  Dimension dimension;
};

/// One row whose gap is `length` less the distance between the centres of two nodes.
struct StraightLink {
  std::size_t from = 0;
  std::size_t to = 0;
  double length = 0;
};

/// Two rows, x and y, whose gap is `first` less `second`, or less `ground` if there is none.
struct Hinge {
  Anchor first;
  std::optional<Anchor> second;
  Vec2 ground;
  double size = 0;
};

/// A position from which a constraint can go no further. The message reads "BODY `reached` CONSTRAINT, …".
struct DeadEnd {
  std::size_t body = 0;
  std::string_view reached;
};

/// A constraint: some rows, each a pure function of the motion. The engine knows nothing else about it.
class Constraint {
 public:
  virtual ~Constraint() = default;

  [[nodiscard]] virtual std::vector<RowLaw> rows() const = 0;
  /// Fills in a row that comes in empty. Its terms name the same nodes, in the same order, at every instant.
  virtual void measure(std::size_t index, const Motion& motion, Row& row) const = 0;

  [[nodiscard]] virtual std::span<const ConstraintQuantity> quantities() const = 0;
  [[nodiscard]] virtual double read(std::size_t quantity, const Motion& motion,
                                    std::span<const RowReading> rows) const = 0;
  /// For one that is drawn between points. The caller fills in `part`.
  [[nodiscard]] virtual std::optional<LinkState> link(const Motion& /*motion*/,
                                                      std::span<const RowReading> /*rows*/) const {
    return std::nullopt;
  }

  /// After each step. One that must remember something, such as how often it has wound round, keeps it in a node.
  virtual void remember(Motion& /*motion*/) const {}

  /// Saying so is optional, and lets a chain be solved faster.
  [[nodiscard]] virtual std::optional<StraightLink> as_straight_link() const { return std::nullopt; }
  [[nodiscard]] virtual std::optional<Hinge> as_hinge() const { return std::nullopt; }
  /// Whether it ran into a dead end in a step during which its first row was closed.
  [[nodiscard]] virtual std::optional<DeadEnd> dead_end(const Motion& /*before*/, const Motion& /*after*/) const {
    return std::nullopt;
  }
};

}  // namespace fb
