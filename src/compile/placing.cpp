#include "compile/placing.h"
#include <algorithm>
#include <numbers>
#include "compile/placing_order.h"
#include "compile/seating.h"
#include "compile/tracks.h"
#include "formula/text.h"
#include "geometry/nearest.h"
#include "model/edits.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

/// The radius of the rim of `body` by which a rope from `other` goes round it: positive if that is anticlockwise, and 0
/// if there is no such rope.
double rim_toward(const System& system, const std::string& body, const End& other) {
  for (const Part& constraint : system.world.constraints) {
    const Ends ends = constraint.get(key::through);
    for (std::size_t i = 0; i < ends.size(); ++i) {
      const Rim* rim = std::get_if<Rim>(&ends[i]);
      const auto is_other = [&](std::size_t j) {
        return j < ends.size() && (ends[j] == other || (!body_at(other).empty() && body_at(ends[j]) == body_at(other)));
      };
      if (rim == nullptr || rim->body != body || !(is_other(i - 1) || is_other(i + 1))) continue;
      const double radius = rim->radius ? system.parameters.evaluate(*rim->radius, dimension::length)
                                        : system.nodes[system.names.at(body).index].radius;
      return (rim->turn == Turn::Anticlockwise) == is_other(i - 1) ? radius : -radius;
    }
  }
  return 0;
}

class Placer {
 public:
  explicit Placer(System& system) : system_(system), start_(system.start) {}

  void place(const PartReader& reader) {
    using namespace placing_key;
    const Part& part = reader.part();
    const std::size_t body = reader.ref().index;
    const bool is_on_a_track =
        part.has(on) || part.has(along) || part.has(x) || part.has(y) || part.has(level) || part.has(overhang);
    if (part.has(on) == part.has(from) || (part.has(from) && is_on_a_track) ||
        (part.has(on) && (part.has(distance) || part.has(angle))))
      throw InputError(
          R"(Write [x, y]; or "on" a track with "along", "x" or "y"; or "from" an end with "distance" and "angle".)")
          .within("position");
    if (system_.nodes[body].path && system_.nodes[body].path_order == PathOrder::Position)
      throw InputError("Its path already says where it is.").within("position");
    part.has(on) ? place_on_track(reader) : place_from_end(reader);
  }

  void launch(const PartReader& reader) {
    using namespace placing_key;
    const Part& part = reader.part();
    const std::size_t body = reader.ref().index;
    const Particle& node = system_.nodes[body];
    if (part.get(body_key::fixed) || (node.path && node.path_order != PathOrder::Acceleration)) return;
    const double pace = reader.number(speed);
    const std::optional<Seat> seat = !part.has(heading) || part.get(rolling) ? seat_of(body) : std::nullopt;
    if (!seat && part.get(rolling)) throw InputError("It touches no track to roll on.").within("velocity.rolling");
    if (!seat && !part.has(heading) && pace != 0)
      throw InputError("It is on no track, so it needs an angle.").within("velocity");
    start_.velocity(body) =
        pace * (seat && !part.has(heading) ? seat->place.ahead : turned({1, 0}, reader.number(heading)));
    if (seat && part.get(rolling)) at_place("velocity.rolling", [&] { roll(reader, *seat); });
  }

 private:
  struct Seat {
    std::size_t track = 0;
    TrackPlace place;
  };

  const LaidTrack& laid_track(std::size_t index) {
    if (const auto found = tracks_.find(index); found != tracks_.end()) return found->second;
    const PartRef ref{Section::Tracks, index};
    return at_place(place_of(system_.world, ref), [&]() -> const LaidTrack& {
      const PartReader reader(system_, ref);
      const std::vector<Neighbourhood> places{{0, 1}};
      return tracks_
          .emplace(index, LaidTrack{read_track_shape(reader, places), is_wire(reader.part()), read_track_frame(reader)})
          .first->second;
    });
  }

  [[nodiscard]] std::string length_text(double length) const {
    return rounded_text(length) + " " + unit_text(dimension::length, system_.world.units());
  }

  [[nodiscard]] TrackPlace place_asked(const PartReader& reader, const Track& shape) const {
    using namespace placing_key;
    const Part& part = reader.part();
    const std::string track = part.get(on);
    if (std::ranges::count_if(places_on_a_track, [&](Key<Scalar> key) { return part.has(key); }) != 1)
      throw InputError(R"(Say where on the track with one of "along", "x" and "y".)").within("position");
    if (!part.has(along)) {
      const Key<Scalar> key = part.has(x) ? x : y;
      if (const auto found = place_with(shape, part.has(x) ? &Vec2::x : &Vec2::y, reader.number(key))) return *found;
      throw InputError("No point of " + track + " has " + (part.has(x) ? "x = " : "y = ") +
                       length_text(reader.number(key)) + ".")
          .within(std::string(key.name));
    }
    const double length = length_of(shape);
    const std::optional<Expression> formula = reader.varying_number(along);
    if (formula && std::isinf(length)) throw InputError(track + " has no end.").within("position.along");
    const double wanted = formula ? Evaluator(*formula)(std::array{length}) : reader.number(along);
    if (const std::optional<TrackPlace> found = std::isfinite(wanted) ? place_along(shape, wanted) : std::nullopt)
      return *found;
    throw InputError(length_text(wanted) + (wanted < 0 ? " is before the start of " : " is past the end of ") + track +
                     (std::isinf(length) ? "." : ", which is " + length_text(length) + " long."))
        .within("position.along");
  }

  /// An end of the straight stretch that is under the body which this one is level with.
  [[nodiscard]] TrackPlace corner_overhung(const PartReader& reader, const LaidTrack& track) const {
    using namespace placing_key;
    if (!reader.part().has(level)) throw InputError(R"(It needs "level", which names the body on the slope.)");
    const Vec2 other = reader.anchor(level).position(start_);
    const Vec2 drawn = track.frame ? track.frame->local(other, start_) : other;
    const std::optional<NearestPiece> under = nearest_piece(track.shape, drawn, 2 * (norm(drawn) + track.shape.size()));
    const Piece* line = under ? &track.shape.piece(under->id) : nullptr;
    if (line == nullptr || line->shape != PieceShape::Line || line->endless_after ||
        std::abs(line->start_tangent.x) < tolerance::wall_tilt)
      throw InputError(reader.part().get(level) + " is not on a straight slope that has an end.");
    const Vec2 corner = (line->end.x > line->start.x) == (reader.number(overhang) >= 0) ? line->end : line->start;
    return track.laid({corner, line->start_tangent, track.shape.front() * left_of(line->start_tangent)}, start_);
  }

  [[nodiscard]] bool would_drop(const Part& body) const {
    const auto holds = [&](const Part& link) { return std::ranges::count(ends_of(link), body.name(), body_at) > 0; };
    return system_.parameters.gravity() > 0 && body.get(body_key::gravity) && !body.get(body_key::fixed) &&
           !body.has_members_of(body_key::velocity.name) && !body.has(body_key::velocity) &&
           std::ranges::none_of(system_.world.constraints, holds);
  }

  void place_on_track(const PartReader& reader) {
    using namespace placing_key;
    const Part& part = reader.part();
    const std::size_t body = reader.ref().index;
    if (std::ranges::count(system_.world.bodies, part.get(on), &Part::name) > 0)
      throw InputError(part.get(on) +
                       R"( is a body, not a track. To stack them, write "from" with a "distance" and "angle": "90°".)")
          .within("position.on");
    const std::size_t index =
        at_place("position.on", [&] { return reader.part_named(part.get(on), {Section::Tracks}, "track").index; });
    const LaidTrack& track = laid_track(index);
    const bool overhangs = part.has(overhang) && !part.has(along) && !part.has(x) && !part.has(y);
    const TrackPlace place = overhangs ? at_place("position.overhang", [&] { return corner_overhung(reader, track); })
                                       : track.laid(place_asked(reader, track.shape), start_);
    seats_[body] = {index, place};
    if (!track.is_wire && place.normal.y < -tolerance::smooth_angle && would_drop(part))
      system_.warnings.push_back(part.name() + " is placed under " + part.get(on) +
                                 ", which faces down there as it is drawn. To place it on top, flip the track.");
    if (!part.has(level))
      return seat(system_, body, track, place,
                  part.has(body_key::angle) || part.has(body_key::path_angle) ? Tilt::AsGiven : Tilt::WithTheTrack);
    // It is the rope between the two that is to be parallel, and that may leave from a rim.
    const Vec2 other = reader.anchor(level).position(start_);
    const TrackPlace under =
        overhangs ? place : track.place_near(other, 2 * norm(other - place.point), start_).value_or(place);
    const double side = cross(place.point - other, place.normal) > 0 ? 1 : -1;
    const double rims =
        rim_toward(system_, part.name(), part.get(level)) + rim_toward(system_, part.get(level), part.name());
    start_.position(body) = place.point + (dot(other - under.point, under.normal) + side * rims) * place.normal;
    if (overhangs)
      start_.position(body) +=
          (place.point.x + reader.number(overhang) - start_.position(body).x) / place.ahead.x * place.ahead;
  }

  void place_from_end(const PartReader& reader) {
    using namespace placing_key;
    const Part& part = reader.part();
    if (!part.has(distance)) throw InputError("It is missing.").within("position.distance");
    const End end = part.get(from).at(0);
    const Vec2 origin = at_place("position.from", [&] {
      if (std::holds_alternative<Rim>(end))
        throw InputError("Name the body. A rope from its rim is taken into account.");
      const auto* point = std::get_if<Point>(&end);
      return point != nullptr ? system_.parameters.evaluate(*point, dimension::length)
                              : reader.anchor_named(std::get<std::string>(end)).position(start_);
    });
    const Vec2 way = part.has(angle) ? turned({1, 0}, reader.number(angle)) : Vec2{0, -1};
    const auto* name = std::get_if<std::string>(&end);
    const double rims =
        rim_toward(system_, part.name(), end) + (name != nullptr ? rim_toward(system_, *name, part.name()) : 0);
    start_.position(reader.ref().index) = origin + reader.number(distance) * way + rims * left_of(way);
  }

  /// Where it was placed, or else where it touches a track.
  std::optional<Seat> seat_of(std::size_t body) {
    if (seats_.contains(body)) return seats_[body];
    const Particle& node = system_.nodes[body];
    for (std::size_t index = 0; index < system_.world.tracks.size(); ++index) {
      if (!acts_on(system_.world.tracks[index], system_.world.bodies[body])) continue;
      const LaidTrack& track = laid_track(index);
      for (std::size_t probe = 0; probe < node.probes.size(); ++probe) {
        const Vec2 point = system_.probe_of(body, probe).position(start_);
        const double reach = (track.is_wire ? 0 : node.radius) + tolerance::jump * (node.reach + norm(point));
        if (const std::optional<TrackPlace> place = track.place_near(point, reach, start_)) return Seat{index, *place};
      }
    }
    return std::nullopt;
  }

  // The point that touches moves with the track: (v − u) + ω × (−r n) has no part along it. The speed is that of the
  // shape's middle.
  void roll(const PartReader& reader, const Seat& seat) {
    const std::size_t body = reader.ref().index;
    const Particle& node = system_.nodes[body];
    const LaidTrack& track = laid_track(seat.track);
    if (!node.turning || node.inertia == 0 || node.outline || node.radius == 0 || !reader.part().get(body_key::turns) ||
        track.is_wire)
      throw InputError("Only a round shape that turns can roll, and only on a surface.");
    if (reader.part().has(body_key::omega)) throw InputError("Rolling settles omega. Give one or the other.");
    const Vec2 surface = track.frame ? track.frame->centre.moved_to(seat.place.point, start_).velocity(start_) : Vec2{};
    const double spin = dot(start_.velocity(body) - surface, left_of(seat.place.normal)) / node.radius;
    start_.velocity(node.turning->node).x = node.turning->radius * spin;
    start_.velocity(body) -= spin * left_of(system_.probe_of(body, 0).arm(start_));
  }

  System& system_;
  Motion& start_;
  std::map<std::size_t, LaidTrack> tracks_;
  std::map<std::size_t, Seat> seats_;  ///< by body
};

}  // namespace

void place_bodies(System& system) {
  Placer placer(system);
  const auto with_reader = [&](std::size_t body, void (Placer::*stage)(const PartReader&)) {
    at_place(place_of(system.world, body_ref(body)), [&] { (placer.*stage)({system, body_ref(body)}); });
  };
  for (const std::size_t body : placing_order(system)) with_reader(body, &Placer::place);
  // What rolls goes last, as its track may be carried.
  for (const bool rolls : {false, true}) {
    for (std::size_t body = 0; body < system.body_count(); ++body) {
      const Part& part = system.world.bodies[body];
      if (part.has_members_of(body_key::velocity.name) && part.get(placing_key::rolling) == rolls)
        with_reader(body, &Placer::launch);
    }
  }
}

}  // namespace fb
