#pragma once

#include <optional>

#include "document/input_log.h"
#include "document/playhead.h"

namespace fb {

/// How things stood before an instant of a run was made its start.
struct Departure {
  World world;
  InputLog inputs;
  RunPosition position;
  bool was_playing = false;
};

/// Where Rewind leads, and where a drag that began in mid-run leads if it is cancelled.
class ReturnPoints {
 public:
  explicit ReturnPoints(double start_time = 0) : played_from_{start_time} {}

  void note_play(const RunPosition& position);
  void note_departure(const Departure& departure, bool in_gesture);

  /// The first departure since Play was pressed, for Rewind to take back.
  std::optional<Departure> take_first_departure();
  /// Where Play was last pressed if Rewind `goes_back` by that, else the start.
  RunPosition rewind_target(bool goes_back, double start_time);
  [[nodiscard]] double played_from() const { return played_from_.time; }

  /// The departure made in the gesture that has just ended, if that has left the `world` as it was before.
  std::optional<Departure> take_cancelled_departure(const World& world);

 private:
  RunPosition played_from_;
  std::optional<Departure> first_;
  std::optional<Departure> in_gesture_;
};

}  // namespace fb
