#include "document/return_points.h"

#include <utility>

namespace fb {

void ReturnPoints::note_play(const RunPosition& position) {
  played_from_ = position;
  first_.reset();
}

void ReturnPoints::note_departure(const Departure& departure, bool in_gesture) {
  if (!first_) first_ = departure;
  if (in_gesture) in_gesture_ = departure;
}

std::optional<Departure> ReturnPoints::take_first_departure() { return std::exchange(first_, std::nullopt); }

RunPosition ReturnPoints::rewind_target(bool goes_back, double start_time) {
  if (!goes_back || played_from_.time <= start_time) played_from_ = {start_time};
  return played_from_;
}

std::optional<Departure> ReturnPoints::take_cancelled_departure(const World& world) {
  std::optional<Departure> departure = std::exchange(in_gesture_, std::nullopt);
  if (!departure || departure->world != world) return std::nullopt;
  if (first_ && first_->world == world) first_.reset();
  return departure;
}

}  // namespace fb
