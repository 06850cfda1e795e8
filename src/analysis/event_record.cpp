#include "analysis/event_record.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "engine/core/system.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

void fold_into(std::uint64_t& hash, EventKind kind, PartRef partner) {
  for (const std::size_t word :
       {static_cast<std::size_t>(kind), static_cast<std::size_t>(partner.section), partner.index}) {
    hash = (hash ^ (word + 1)) * 0x100000001b3U;
  }
}

double restitution_at(const System& system, const Event& event) {
  if (!event.other) {
    const Scalar* given = system.world.part(event.subject).find(key::restitution);
    return given != nullptr ? system.parameters.evaluate(*given, dimension::none) : 0;
  }
  if (event.other->section == Section::Tracks) return system.surfaces.at(event.other->index).material.restitution;
  for (const Solid& solid : system.solids) {
    if (solid.part == event.other) return solid.material.restitution;
  }
  return system.body_contact.value_or(Material{}).restitution;
}

double approach_of(const Rebound& rebound) {
  return dot(rebound.other_before - rebound.subject_before, rebound.normal);
}

// The hop that has just ended, and all those to come.
double tail_of(double hop, double restitution) {
  return restitution < 1 - tolerance::nearly_elastic ? hop / (1 - restitution) : infinity;
}

}  // namespace

void EventRecord::add_to_sequence(const System& system, const Event& event) {
  const double rattle_time = tolerance::rattling_events * (event.time - system.start.time);
  const PartRef partner = event.other.value_or(event.subject);
  const auto [last, is_first] = last_times_.try_emplace({event.kind, event.subject, partner}, event.time);
  if (!is_first && event.time - std::exchange(last->second, event.time) <= rattle_time) return;
  fold_into(sequences_[event.subject], event.kind, partner);
  if (partner != event.subject && partner.section == Section::Bodies) {
    fold_into(sequences_[partner], event.kind, event.subject);
  }
}

void EventRecord::note_thresholds(const System& system, const Event& event) {
  constexpr std::size_t most_knocks = 200;
  if (std::exchange(last_instant_, event.time) != event.time) ++instants_;
  if (!event.rebound && event.kind != EventKind::Taut) return;
  const PartRef partner = event.other.value_or(event.subject);
  if (event.rebound) note_lateness(system, event.subject.index, partner, *event.rebound);
  const bool is_shared = std::exchange(last_knock_, event.time) == event.time;
  if (is_shared && event.rebound && partner.section == Section::Bodies && shared_knocks_.size() < most_knocks) {
    shared_knocks_.push_back({event.time, event.subject.index, partner.index, approach_of(*event.rebound)});
  }
  Rattle& rattle = rattles_[{event.subject, partner}];
  rattle.last_hop = event.time - rattle.last_time.value_or(event.time);
  rattle.longest_hop = std::max(rattle.longest_hop, rattle.last_hop);
  rattle.last_time = event.time;
  const std::optional<CutBounce> cut = cut_at(system, event, rattle);
  if (!cut) return;
  rattle.latest = cut;
  // The log does not tell whether a cable rebounds, so of its faint hops only the last is known to be cut.
  if (event.rebound && (!rattle.largest || cut->share > rattle.largest->share)) rattle.largest = cut;
}

void EventRecord::note_lateness(const System& system, std::size_t body, PartRef partner, const Rebound& rebound) {
  const std::size_t other = partner.section == Section::Bodies ? partner.index : body;
  const double length =
      std::max(norm(rebound.point - system.start.position(body)), norm(rebound.point - system.start.position(other)));
  const double overlap =
      tolerance::late_impact * length + std::numeric_limits<double>::epsilon() * extent(rebound.point);
  for (const std::size_t each : {body, other}) {
    Lateness& lateness =
        latenesses_.try_emplace(each, Lateness{0, each == body ? rebound.normal : -rebound.normal}).first->second;
    lateness.overlap = std::max(lateness.overlap, overlap);
  }
}

std::optional<CutBounce> EventRecord::cut_at(const System& system, const Event& event, Rattle& rattle) {
  const double restitution = restitution_at(system, event);
  if (restitution == 0) return std::nullopt;
  const double gravity = std::abs(system.parameters.gravity());
  const double hop = rattle.last_hop;
  if (!event.rebound) {
    if (hop == 0 || hop > tolerance::last_hop_of_a_cable * rattle.longest_hop) return std::nullopt;
    return CutBounce{event.time, gravity * hop, hop / rattle.longest_hop, tail_of(hop, restitution)};
  }
  const Rebound& rebound = *event.rebound;
  const double approach = approach_of(rebound);
  const double parting = dot(rebound.subject_after - rebound.other_after, rebound.normal);
  const bool has_hopped =
      std::exchange(rattle.last_rebound, parting) > tolerance::missing_rebound * approach && hop > 0;
  rattle.top_speed = std::max({rattle.top_speed, approach, norm(rebound.subject_before), norm(rebound.other_before)});
  const double typical = std::max(rattle.top_speed, std::sqrt(gravity * system.nodes[event.subject.index].size));
  if (!(approach > 0) || approach > tolerance::fastest_cut_bounce * typical) return std::nullopt;
  if (std::abs(parting) > tolerance::missing_rebound * restitution * approach) return std::nullopt;
  const double fall = gravity > 0 ? 2 * approach / gravity : 0;
  return CutBounce{event.time, approach, approach / typical, tail_of(has_hopped ? hop : fall, restitution)};
}

std::vector<CutBounce> EventRecord::cut_bounces() const {
  std::vector<CutBounce> cuts;
  for (const auto& [parties, rattle] : rattles_) {
    if (rattle.largest) cuts.push_back(*rattle.largest);
    if (rattle.latest) cuts.push_back(*rattle.latest);
  }
  return cuts;
}

}  // namespace fb
