#pragma once

#include <vector>

#include "engine/integrators/arena.h"
#include "engine/integrators/flight.h"

namespace fb {

struct Flier {
  Parabola arc;
  double radius = 0;
};

/// The next thing to happen to one body, if no other body changes course first.
struct Forecast {
  enum class Kind : std::uint8_t {
    NewCell,
    HitsBody,
    HitsWall,
    LookAgain,  ///< it may have come near a circle by then
    Handover,   ///< the contact solver must take over
  };
  double time = infinity;
  Arena::Index target = 0;  ///< the cell, body or obstacle
  Kind kind = Kind::Handover;
  std::uint8_t touching = 0;  ///< how many things it touches now, up to 2
};

class Forecaster {
 public:
  /// A gap within `touching` of zero is closed. One that is more negative is passed through.
  Forecaster(const System& system, const Arena& arena, const std::vector<Flier>& fliers, double touching);

  [[nodiscard]] Forecast next(Arena::Index body, double now) const;

 private:
  void look_at_bodies(Arena::Index body, const Parabola& here, Forecast& best) const;
  void look_at_obstacle(Arena::Index index, const Parabola& here, double radius, Forecast& best) const;

  const System& system_;
  const Arena& arena_;
  const std::vector<Flier>& fliers_;
  double touching_;
};

}  // namespace fb
