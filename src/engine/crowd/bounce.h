#pragma once

#include "engine/core/scales.h"
#include "engine/crowd/forecast.h"

namespace fb {

/// The impact of a plain body on a wall or on another, in closed form.
class PlainBounce {
 public:
  struct Turn {
    std::size_t node = 0;
    Vec2 velocity;
  };

  /// `normal` is toward `body`.
  PlainBounce(const System& system, const std::vector<Flier>& fliers, double now, const Vec2& normal, std::size_t body,
              std::optional<std::size_t> other);

  /// Newton's law along the normal, and Coulomb's across it. False for a law that needs more, or a bounce no faster
  /// than `slowest`, which may end in lasting contact.
  bool strike(const ContactLaw& law, double slowest);

  Rebound rebound;
  boost::container::small_vector<Turn, 4> turns;  ///< of the free nodes
  double loss = 0;                                ///< of kinetic energy

 private:
  void add(std::size_t body, double side);

  const System& system_;
  const std::vector<Flier>& fliers_;
  double now_;
  Row row_;
};

}  // namespace fb
