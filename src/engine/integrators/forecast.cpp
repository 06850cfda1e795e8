#include "engine/integrators/forecast.h"

#include <algorithm>

#include "numerics/tolerances.h"

namespace fb {
namespace {

// When  gap + rate·t + ½ bend·t²  next falls through zero.
double time_to_close(double gap, double rate, double bend) {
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

Forecast Forecaster::next(Arena::Index body, double now) const {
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
    const std::optional<std::size_t> track = arena_.obstacle(index).track;
    if (!track || std::ranges::binary_search(system_.surfaces[*track].bodies, body))
      look_at_obstacle(index, here, fliers_[body].radius, best);
  }
  return best;
}

// All fall alike, so one moves straight as seen from another: |d + v t|² − reach² is a parabola.
void Forecaster::look_at_bodies(Arena::Index body, const Parabola& here, Forecast& best) const {
  const double radius = fliers_[body].radius;
  arena_.for_each_near(arena_.cell_of(body), [&](Arena::Index other) {
    const Flier& flier = fliers_[other];
    const double reach = radius + flier.radius;
    if (other == body || reach == 0) return;
    const Vec2 apart = here.position - flier.arc.position_at(here.begins);
    const Vec2 parting = here.velocity - flier.arc.velocity_at(here.begins);
    double gap = (dot(apart, apart) - reach * reach) / 2;
    if (std::abs(gap) <= reach * touching_) {
      count_touch(best);
      gap = std::max(gap, 0.0);
    }
    consider(best, here.begins + time_to_close(gap, dot(apart, parting), dot(parting, parting)),
             Forecast::Kind::HitsBody, other);
  });
}

void Forecaster::look_at_obstacle(Arena::Index index, const Parabola& here, double radius, Forecast& best) const {
  const Obstacle& obstacle = arena_.obstacle(index);
  const auto time_of_reaching = [&](Vec2 normal, double gap) {
    return here.begins + time_to_close(gap, dot(normal, here.velocity), dot(normal, here.acceleration));
  };
  if (obstacle.wall == nullptr || !obstacle.track) {
    // A body cannot reach a circle before it reaches the tangent that faces it.
    const Vec2 apart = here.position - obstacle.centre;
    const double gap = norm(apart) - obstacle.radius - radius;
    if (gap < tolerance::near_a_circle * radius + 10 * touching_) {
      consider(best, here.begins, Forecast::Kind::Handover, index);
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
  // The general steps tell the user of a body that comes through from behind.
  const double through = gap + radius < -touching_ ? time_of_reaching(-normal, -gap - radius) : infinity;
  if (through < best.time && room_at(here.position_at(through)) >= 0)
    consider(best, here.begins, Forecast::Kind::Handover, index);
  const double time = time_of_reaching(normal, gap);
  if (time >= best.time) return;
  const double room = room_at(here.position_at(time));
  if (room >= -touching_)
    consider(best, time, room > touching_ ? Forecast::Kind::HitsWall : Forecast::Kind::Handover, index);
}

}  // namespace fb
