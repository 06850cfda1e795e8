#include "engine/crowd/forecast.h"

#include <algorithm>

#include "numerics/tolerances.h"

namespace fb {
namespace {

// When  gap + rate·t + ½ bend·t²  next falls through zero.
inline double time_to_close(double gap, double rate, double bend) {
  if (rate >= 0 ? bend >= 0 : gap < 0) return infinity;
  const double squared_speed = rate * rate - 2 * bend * gap;
  if (squared_speed < 0) return infinity;
  const double speed = std::sqrt(squared_speed);
  return rate < 0 ? 2 * gap / (speed - rate) : (speed + rate) / -bend;
}

void consider(Forecast& best, double time, Forecast::Kind kind, Arena::Index target) {
  if (time < best.time) best = {time, target, kind, best.touching};
}

void count_touch(Forecast& forecast) { forecast.touching = forecast.touching == 0 ? 1 : 2; }

}  // namespace

Forecaster::Forecaster(const System& system, const Arena& arena, const std::vector<Flier>& fliers, double touching)
    : system_(system), arena_(arena), fliers_(fliers), touching_(touching) {}

Forecast Forecaster::next(Arena::Index body, double now, const Company* company) const {
  const Parabola& arc = fliers_[body].arc;
  const Parabola here{now, arc.position_at(now), arc.velocity_at(now), arc.acceleration};
  const Arena::Index cell = arena_.cell_of(body);
  const Box box = arena_.box_of(cell);
  const Vec2 low = here.position - box.low;
  const Vec2 high = box.high - here.position;
  const std::array to_sides{time_to_close(std::max(low.x, 0.0), here.velocity.x, here.acceleration.x),
                            time_to_close(std::max(high.x, 0.0), -here.velocity.x, -here.acceleration.x),
                            time_to_close(std::max(low.y, 0.0), here.velocity.y, here.acceleration.y),
                            time_to_close(std::max(high.y, 0.0), -here.velocity.y, -here.acceleration.y)};
  const auto side = static_cast<std::size_t>(std::ranges::min_element(to_sides) - to_sides.begin());
  Forecast best{now + to_sides[side], arena_.beside(cell)[side], Forecast::Kind::NewCell};
  if (system_.body_contact) look_at_bodies(body, here, best);
  for (const Arena::Index index : arena_.obstacles_in(cell)) {
    const Obstacle& obstacle = arena_.obstacle(index);
    if (!obstacle.track) {
      if (company == nullptr || !company->has(obstacle.body))
        look_at_body(body, here, static_cast<Arena::Index>(obstacle.body), best);
    } else if (company == nullptr && std::ranges::binary_search(system_.surfaces[*obstacle.track].bodies, body)) {
      look_at_track(index, here, fliers_[body].radius, best);
    }
  }
  return best;
}

// Of two that fall alike, one moves straight as seen from the other: |d + v t|² − reach² is a parabola.
void Forecaster::look_at_bodies(Arena::Index body, const Parabola& here, Forecast& best) const {
  const Flier& own = fliers_[body];
  arena_.for_each_near(arena_.cell_of(body), [&](Arena::Index other) {
    const Flier& flier = fliers_[other];
    const double reach = own.radius + flier.radius;
    if (other == body || reach == 0) return;
    if (own.knot != Arena::nobody || flier.knot != Arena::nobody || flier.arc.acceleration != here.acceleration)
      return own.knot == Arena::nobody || own.knot != flier.knot ? look_at_body(body, here, other, best) : void();
    const Vec2 apart = here.position - flier.arc.position_at(here.begins);
    const Vec2 parting = here.velocity - flier.arc.velocity_at(here.begins);
    double gap = (dot(apart, apart) - reach * reach) / 2;
    const double rate = dot(apart, parting);
    // Most are not on course, and one test of that is seldom mispredicted.
    if (gap > reach * touching_ && rate * std::abs(rate) + 2 * dot(parting, parting) * gap > 0) return;
    if (std::abs(gap) <= reach * touching_) {
      count_touch(best);
      gap = std::max(gap, 0.0);
    }
    consider(best, here.begins + time_to_close(gap, rate, dot(parting, parting)), Forecast::Kind::HitsBody, other);
  });
}

// A body cannot reach a circle before it reaches the tangent that faces it. Looking again from there is Newton's
// method.
void Forecaster::look_at_body(Arena::Index body, const Parabola& here, Arena::Index other, Forecast& best) const {
  if (system_.nodes[body].reach + system_.nodes[other].reach == 0) return;
  const Flier& flier = fliers_[other];
  const Vec2 apart = here.position - flier.arc.position_at(here.begins);
  const double reach = fliers_[body].radius + flier.radius;
  const double gap = norm(apart) - reach;
  const double rate = dot(direction(apart), here.velocity - flier.arc.velocity_at(here.begins));
  const double bend = dot(direction(apart), here.acceleration - flier.arc.acceleration);
  const bool can_bounce = flier.is_plain && fliers_[body].knot == Arena::nobody && flier.knot == Arena::nobody;
  const double margin = can_bounce ? -touching_ : tolerance::near_a_knot * reach + 10 * touching_;
  if (gap < margin) return consider(best, here.begins, Forecast::Kind::Tangles, other);
  if (gap <= touching_) count_touch(best);
  consider(best, here.begins + time_to_close(std::max(gap - std::max(margin / 2, 0.0), 0.0), rate, bend),
           gap <= touching_ && rate <= 0 ? Forecast::Kind::HitsBody : Forecast::Kind::LookAgain, other);
}

void Forecaster::look_at_track(Arena::Index index, const Parabola& here, double radius, Forecast& best) const {
  const Obstacle& obstacle = arena_.obstacle(index);
  const auto time_of_reaching = [&](Vec2 normal, double gap) {
    return here.begins + time_to_close(gap, dot(normal, here.velocity), dot(normal, here.acceleration));
  };
  if (obstacle.wall == nullptr || !obstacle.track) {
    const Vec2 apart = here.position - obstacle.centre;
    const double gap = norm(apart) - obstacle.radius - radius;
    if (gap < tolerance::near_a_knot * radius + 10 * touching_) {
      consider(best, here.begins, Forecast::Kind::Tangles, index);
    } else {
      consider(best, time_of_reaching(direction(apart), gap), Forecast::Kind::LookAgain, index);
    }
    return;
  }
  const Piece& wall = *obstacle.wall;
  const auto room_at = [&](Vec2 point) { return std::min(wall.past_start(point), wall.short_of_end(point)); };
  const Vec2 normal = system_.surfaces[*obstacle.track].track.front() * left_of(wall.start_tangent);
  double gap = dot(normal, here.position - wall.start) - radius;
  if (std::abs(gap) <= touching_) {
    if (room_at(here.position) >= -touching_) count_touch(best);
    gap = std::max(gap, 0.0);
  }
  // A knot tells the user of a body that comes through from behind.
  const double through = gap + radius < -touching_ ? time_of_reaching(-normal, -gap - radius) : infinity;
  if (through < best.time && room_at(here.position_at(through)) >= 0)
    consider(best, here.begins, Forecast::Kind::Tangles, index);
  const double time = time_of_reaching(normal, gap);
  if (time >= best.time) return;
  const double room = room_at(here.position_at(time));
  if (room >= -touching_)
    consider(best, time, room > touching_ ? Forecast::Kind::HitsWall : Forecast::Kind::Tangles, index);
}

}  // namespace fb
