#include "compile/seating.h"
#include <algorithm>
#include "numerics/tolerances.h"

namespace fb {
namespace {

class Seating {
 public:
  Seating(System& system, std::size_t body, const LaidTrack& track, const TrackPlace& place)
      : system_(system), start_(system.start), index_(body), body_(system.nodes[body]), track_(track), place_(place) {}

  void run(Tilt tilt) {
    const bool tilts = tilt == Tilt::WithTheTrack && body_.outline;
    if (tilts) turn_by(std::atan2(-place_.normal.x + 0.0, place_.normal.y) - system_.centre_of(index_).angle(start_));
    start_.position(index_) = place_.point;
    if (track_.is_wire) return;
    const auto [first, last] = lowest_probes();
    start_.position(index_) += body_.radius * place_.normal - (first.arm(start_) + last.arm(start_)) / 2;
    if (tilts && !first.is_at(last) && std::min(clearance(first).gap, clearance(last).gap) < -slack())
      rest_on(first, last);
    lift_clear();
  }

 private:
  struct Clearance {
    double gap = 0;
    Vec2 normal;
  };

  [[nodiscard]] double slack() const { return tolerance::rounding_gap * (body_.reach + extent(place_.point)); }

  void turn_by(double angle) {
    if (body_.turning) start_.position(body_.turning->node).x += body_.turning->radius * angle;
  }

  /// The first and the last along the track.
  [[nodiscard]] std::pair<Anchor, Anchor> lowest_probes() const {
    std::vector<Anchor> probes;
    for (std::size_t probe = 0; probe < body_.probes.size(); ++probe) probes.push_back(system_.probe_of(index_, probe));
    const auto height = [&](const Anchor& probe) { return dot(probe.arm(start_), place_.normal); };
    const double lowest = height(std::ranges::min(probes, {}, height));
    std::erase_if(probes,
                  [&](const Anchor& probe) { return height(probe) > lowest + tolerance::typed_digits * body_.reach; });
    const auto [first, last] =
        std::ranges::minmax(probes, {}, [&](const Anchor& probe) { return dot(probe.arm(start_), place_.ahead); });
    return {first, last};
  }

  [[nodiscard]] Clearance clearance(const Anchor& probe) const {
    const Vec2 point = probe.position(start_);
    const std::optional<TrackPlace> closest = track_.place_near(point, 2 * body_.reach, start_);
    if (!closest) return {0, place_.normal};
    return {dot(point - closest->point, closest->normal) - body_.radius, closest->normal};
  }

  // Newton's method on the body's height and angle.
  void rest_on(const Anchor& first, const Anchor& last) {
    for (int step = 0; step < cap::balancing_steps; ++step) {
      const Clearance a = clearance(first);
      const Clearance b = clearance(last);
      const Vec2 by_height{dot(a.normal, place_.normal), dot(b.normal, place_.normal)};
      const Vec2 by_angle{cross(first.arm(start_), a.normal), cross(last.arm(start_), b.normal)};
      const Vec2 change =
          Vec2{cross(by_angle, {a.gap, b.gap}), cross({a.gap, b.gap}, by_height)} / cross(by_height, by_angle);
      if (!is_finite(change) || std::abs(a.gap) + std::abs(b.gap) < slack()) return;
      start_.position(index_) += change.x * place_.normal;
      turn_by(change.y);
    }
  }

  // A wall is left alone: no lifting clears it.
  void lift_clear() {
    for (int step = 0; step < cap::balancing_steps && body_.reach > 0; ++step) {
      double lift = 0;
      for (std::size_t probe = 0; probe < body_.probes.size(); ++probe) {
        const Clearance found = clearance(system_.probe_of(index_, probe));
        const double facing = dot(found.normal, place_.normal);
        if (facing > tolerance::wall_tilt) lift = std::max(lift, -found.gap / facing);
      }
      if (lift <= slack()) return;
      start_.position(index_) += lift * place_.normal;
    }
  }

  System& system_;
  Motion& start_;
  std::size_t index_;
  const Particle& body_;
  const LaidTrack& track_;
  TrackPlace place_;
};

}  // namespace

TrackPlace LaidTrack::laid(const TrackPlace& place, const Motion& start) const {
  if (!frame) return place;
  return {frame->anchor_at(place.point).position(start), turned(place.ahead, frame->turn(start)),
          turned(place.normal, frame->turn(start))};
}

std::optional<TrackPlace> LaidTrack::place_near(Vec2 point, double reach, const Motion& start) const {
  const std::optional<TrackPlace> closest = fb::place_near(shape, frame ? frame->local(point, start) : point, reach);
  return closest ? std::optional(laid(*closest, start)) : std::nullopt;
}

void seat(System& system, std::size_t body, const LaidTrack& track, const TrackPlace& place, Tilt tilt) {
  Seating(system, body, track, place).run(tilt);
}

}  // namespace fb
