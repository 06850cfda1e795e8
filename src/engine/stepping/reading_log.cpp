#include "engine/stepping/reading_log.h"

namespace fb {

void ReadingLog::begin(Observation& start, RunState& state) {
  readings_.clear();
  for (const auto& entry : state.readings) readings_.emplace_back(start.system(), entry.first);
  std::ranges::stable_sort(readings_, {}, [](const Reading& reading) { return reading.name().size(); });
  for (const Reading& reading : readings_) reading.begin(start, state.readings.at(reading.name()));
}

void ReadingLog::follow(const Observation& end, std::span<const HaltHit> hits, RunState& state) const {
  for (const Reading& reading : readings_) {
    ReadingState& gathered = state.readings.at(reading.name());
    reading.follow(end, gathered);
    for (const HaltHit& hit : hits) {
      if (gathered.value || !reading.waits_for({Section::Halts, hit.halt})) continue;
      Observation before = end.at(hit.elapsed);
      Observation after = end.at(end.step().flight ? std::nextafter(hit.elapsed, infinity) : hit.elapsed);
      reading.mark(before, after, gathered);
    }
  }
}

void ReadingLog::cross(Observation& before, Observation& after, std::span<const HaltHit> hits,
                       std::span<const Event> events, RunState& state) const {
  for (const Reading& reading : readings_) {
    ReadingState& gathered = state.readings.at(reading.name());
    reading.cross(before, after, gathered);
    const bool has_halted = std::ranges::any_of(hits, [&](const HaltHit& hit) {
      return reading.waits_for({Section::Halts, hit.halt});
    });
    const bool has_acted = std::ranges::any_of(events, [&](const Event& event) {
      return event.kind == EventKind::Action && reading.waits_for(event.subject);
    });
    if (has_halted && is_same_instant(gathered.moment, before.motion().time)) gathered.value.reset();
    if (has_halted || has_acted) reading.mark(before, after, gathered);
  }
}

}  // namespace fb
