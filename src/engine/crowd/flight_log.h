#pragma once

#include "engine/crowd/bounce.h"
#include "engine/crowd/knot.h"

namespace fb {

/// Writes down a flight as it is worked out.
class FlightLog {
 public:
  /// The fliers are as they start.
  FlightLog(const System& system, const std::vector<Flier>& fliers, double start_time);

  void add_parabola(std::size_t node, const Parabola& parabola);
  void add_bounce(double now, Event event, const PlainBounce& bounce);
  /// A knot's step, with what happens at its end.
  void add_step(Knot& knot, double now);
  /// Leaves a knot standing from the end of its last step to that of the flight.
  void add_last_state(const Knot& knot, double length);

  [[nodiscard]] std::shared_ptr<const Flight> finish(double length);

  std::vector<Passage> passages;

 private:
  void add_leg(const Knot& knot, Leg leg);
  void add_toll(double now, std::size_t impacts, double loss);

  const System& system_;
  double start_time_;
  Flight flight_;
  std::vector<std::pair<std::size_t, Arc>> arcs_;  ///< with their nodes
  std::vector<Arc::Cause> causes_;                 ///< by node, for its next arc
};

}  // namespace fb
