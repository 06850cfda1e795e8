#pragma once

#include <vector>

#include "engine/crowd/arena.h"
#include "engine/integrators/flight.h"

namespace fb {

/// A node as the others see it. A body in a knot stays within its radius, though not on its parabola.
struct Flier {
  Parabola arc;
  double radius = 0;
  Arena::Index knot = Arena::nobody;
  bool is_plain = false;  ///< see Crowd
};

/// The next thing to happen to one body, if no other body changes course first.
struct Forecast {
  enum class Kind : std::uint8_t {
    NewCell,
    HitsBody,
    HitsWall,
    LookAgain,  ///< it may have come near something by then
    Tangles,    ///< the contact solver must take it on
    StepEnds,   ///< that of its knot
  };

  double time = infinity;
  Arena::Index target = 0;  ///< the cell, body or obstacle
  Kind kind = Kind::Tangles;
  std::uint8_t touching = 0;  ///< how many things it touches now, up to 2
};

class Forecaster {
 public:
  /// A gap within `touching` of zero is closed. One that is more negative is passed through.
  Forecaster(const System& system, const Arena& arena, const std::vector<Flier>& fliers, double touching);

  /// `company` is that of its knot, if it is in one. The knot itself looks out for those, and for all tracks.
  [[nodiscard]] Forecast next(Arena::Index body, double now, const Company* company = nullptr) const;

 private:
  void look_at_bodies(Arena::Index body, const Parabola& here, Forecast& best) const;
  void look_at_body(Arena::Index body, const Parabola& here, Arena::Index other, Forecast& best) const;
  void look_at_track(Arena::Index index, const Parabola& here, double radius, Forecast& best) const;

  const System& system_;
  const Arena& arena_;
  const std::vector<Flier>& fliers_;
  double touching_;
};

}  // namespace fb
