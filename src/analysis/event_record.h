#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "engine/core/events.h"

namespace fb {

struct System;

/// A bounce that the restitution asks for, but that was too faint for the engine to make.
struct CutBounce {
  double time = 0;
  double speed = 0;  ///< of the approach
  double share = 0;  ///< that speed, as a share of the contact's typical one
  double tail = 0;   ///< how long the rattle had left, at most; infinite if it is elastic
};

/// Two discs that were struck at the same instant as others, and so perhaps across a gap that counts as closed.
struct SharedKnock {
  double time = 0;
  std::size_t body = 0;
  std::size_t other = 0;
  double speed = 0;
};

/// How late the impacts of a body are found.
struct Lateness {
  double overlap = 0;  ///< at which they may be found, at most
  Vec2 normal;         ///< of the first, toward the body
};

/// What the events of a run show about its error. Its size does not grow with their number.
class EventRecord {
 public:
  /// An event that recurs at once, as at the end of a rattle, counts once.
  void add_to_sequence(const System& system, const Event& event);
  void note_thresholds(const System& system, const Event& event);

  /// Whether each part meets the same events in the same order.
  [[nodiscard]] bool has_sequence_of(const EventRecord& other) const { return sequences_ == other.sequences_; }
  /// The latest and the largest of each contact.
  [[nodiscard]] std::vector<CutBounce> cut_bounces() const;
  /// How many different times there are events at.
  [[nodiscard]] std::size_t instants() const { return instants_; }
  /// By body.
  [[nodiscard]] const std::map<std::size_t, Lateness>& latenesses() const { return latenesses_; }
  /// The first few, in order of time.
  [[nodiscard]] const std::vector<SharedKnock>& shared_knocks() const { return shared_knocks_; }

 private:
  struct Rattle {
    std::optional<double> last_time;
    double last_hop = 0;
    double longest_hop = 0;
    double last_rebound = 0;
    double top_speed = 0;
    std::optional<CutBounce> latest;
    std::optional<CutBounce> largest;
  };

  void note_lateness(const System& system, std::size_t body, PartRef partner, const Rebound& rebound);
  static std::optional<CutBounce> cut_at(const System& system, const Event& event, Rattle& rattle);

  std::map<PartRef, std::uint64_t> sequences_;  ///< a hash for each part
  std::map<std::tuple<EventKind, PartRef, PartRef>, double> last_times_;
  std::map<std::pair<PartRef, PartRef>, Rattle> rattles_;
  std::map<std::size_t, Lateness> latenesses_;
  std::size_t instants_ = 0;
  std::optional<double> last_instant_;
  std::optional<double> last_knock_;
  std::vector<SharedKnock> shared_knocks_;
};

}  // namespace fb
