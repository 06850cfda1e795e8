#include "engine/integrators/flight_plan.h"

#include <algorithm>
#include <numeric>
#include <queue>

#include "engine/integrators/forecast.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

// Fewer than this gain little.
constexpr std::size_t least_crowd = 12;

using Index = Arena::Index;

std::vector<Flier> fliers_at(const System& system, const Motion& motion) {
  std::vector<Flier> fliers;
  fliers.reserve(motion.size());
  for (std::size_t node = 0; node < motion.size(); ++node) {
    const bool falls = system.is_free(node) && system.nodes[node].feels_gravity;
    const Vec2 acceleration{0, falls ? -system.parameters.gravity() : 0};
    fliers.push_back({{0, motion.position(node), motion.velocity(node), acceleration}, system.nodes[node].radius});
  }
  return fliers;
}

// More than the contact solver takes for touching anywhere, so that every doubtful case goes to it.
double widest_touch(const Scales& scales, const Motion& motion) {
  double widest = 0;
  for (std::size_t node = 0; node < motion.size(); ++node) {
    const double noise = tolerance::touching_roundings * tolerance::coordinate_rounding * extent(motion.position(node));
    widest = std::max(widest, tolerance::touching * scales[node].length + noise);
  }
  return tolerance::flight_caution * widest;
}

class FlightPlanner {
 public:
  FlightPlanner(const System& system, const Scales& scales, const Motion& start)
      : system_(system),
        scales_(scales),
        start_(start),
        touching_(widest_touch(scales, start)),
        fliers_(fliers_at(system, start)),
        arena_(system, start, 100 * touching_),
        forecaster_(system, arena_, fliers_, touching_),
        turns_(start.size(), 0) {}

  std::shared_ptr<const Flight> run() {
    const std::size_t count = system_.body_count();
    flight_.bounces.reserve(count);
    for (Index body = 0; body < count; ++body) {
      if (system_.is_free(body)) foresee(body, 0);
    }
    double now = 0;
    // One bounce for each body repays setting up, and is soon enough to look for a pause.
    for (std::size_t work = 0; !queue_.empty(); ++work) {
      const Due due = queue_.top();
      queue_.pop();
      if (due.turns != turns_[due.body]) continue;
      now = due.forecast.time;
      if (flight_.bounces.size() >= count || work >= 32 * count || !carry_out(due)) break;
    }
    return finish(now);
  }

 private:
  struct Due {
    Forecast forecast;
    Index body = 0;
    Index turns = 0;  ///< of the body and its target when this was foreseen
    Index target_turns = 0;
    bool operator<(const Due& other) const { return forecast.time > other.forecast.time; }
  };
  struct Turn {
    Index body = 0;
    Parabola arc;
  };

  // False if the body touches more than one thing.
  bool foresee(Index body, double now) {
    const Forecast forecast = forecaster_.next(body, now);
    const Index target_turns = forecast.kind == Forecast::Kind::HitsBody ? turns_[forecast.target] : 0;
    if (forecast.time < infinity) queue_.push({forecast, body, turns_[body], target_turns});
    return forecast.touching < 2;
  }

  // False where the flight must end.
  bool carry_out(const Due& due) {
    const auto [now, target, kind, touching] = due.forecast;
    switch (kind) {
      case Forecast::Kind::Handover: return false;
      case Forecast::Kind::HitsWall: return hit_wall(due.body, arena_.obstacle(target), now);
      case Forecast::Kind::HitsBody:
        if (due.target_turns == turns_[target]) return hit_body(due.body, target, now);
        break;
      case Forecast::Kind::NewCell:
        if (arena_.is_border(target)) return false;
        arena_.move(due.body, target);
        break;
      case Forecast::Kind::LookAgain: break;
    }
    foresee(due.body, now);
    return true;
  }

  // The change in relative velocity: Newton's law along the normal, and Coulomb's across it. Nothing for a bounce so
  // slow that it may end in lasting contact.
  [[nodiscard]] std::optional<Vec2> kick(Vec2 relative, Vec2 normal, const Material& material, const Scale& scale) {
    const double approach = -dot(relative, normal);
    const double slowest = std::max(tolerance::flight_caution * tolerance::resting * scale.typical_speed(),
                                    std::sqrt(scale.acceleration * touching_));
    if (!(material.restitution * approach > slowest)) return std::nullopt;
    slowest_bounce_ = std::min(slowest_bounce_, material.restitution * approach);
    const double push = (1 + material.restitution) * approach;
    const double grip = material.friction.kinetic * push;
    return push * normal - std::clamp(cross(normal, relative), -grip, grip) * left_of(normal);
  }

  bool hit_wall(Index body, const Obstacle& obstacle, double now) {
    const Contact contact = track_contact(system_, body, obstacle.track.value_or(0), obstacle.piece);
    const Parabola& arc = fliers_[body].arc;
    const Vec2 normal = contact.side * left_of(obstacle.wall->start_tangent);
    const Vec2 before = arc.velocity_at(now);
    const std::optional<Vec2> change = kick(before, normal, contact.law, scales_[body]);
    if (!change) return false;
    const Rebound rebound{arc.position_at(now) - contact.reach * normal, normal, before, before + *change};
    turn(body, now, rebound.subject_after);
    record(now, {EventKind::Land, 0, body_ref(body), touched_part(system_, contact), rebound});
    return foresee(body, now);
  }

  bool hit_body(Index body, Index other, double now) {
    if (other < body) std::swap(body, other);
    if (fliers_[body].radius == 0) std::swap(body, other);
    const Vec2 position = fliers_[body].arc.position_at(now);
    const Vec2 normal = direction(position - fliers_[other].arc.position_at(now));
    const Vec2 before = fliers_[body].arc.velocity_at(now);
    const Vec2 other_before = fliers_[other].arc.velocity_at(now);
    Scale scale = scales_[body];
    scale.include(scales_[other]);
    const std::optional<Vec2> change =
        kick(before - other_before, normal, system_.body_contact.value_or(Material{}), scale);
    if (!change) return false;
    const double mobility = system_.inverse_mass[body] + system_.inverse_mass[other];
    const Rebound rebound{position - fliers_[body].radius * normal,
                          normal,
                          before,
                          before + (system_.inverse_mass[body] / mobility) * *change,
                          other_before,
                          other_before - (system_.inverse_mass[other] / mobility) * *change};
    turn(body, now, rebound.subject_after);
    turn(other, now, rebound.other_after);
    record(now, {EventKind::Collide, 0, body_ref(body), body_ref(other), rebound});
    return foresee(body, now) && foresee(other, now);
  }

  void turn(Index body, double now, Vec2 velocity) {
    Parabola& arc = fliers_[body].arc;
    const Vec2 before = arc.velocity_at(now);
    loss_ += system_.nodes[body].mass * dot(before - velocity, before + velocity) / 2;
    arc = {now, arc.position_at(now), velocity, arc.acceleration};
    ++turns_[body];
    history_.push_back({body, arc});
  }

  void record(double now, Event event) {
    event.time = start_.time + now;
    flight_.bounces.push_back({now, loss_, event});
  }

  // Ends halfway from the last bounce that is clearly before `limit`, and forgets any after it.
  std::shared_ptr<const Flight> finish(double limit) {
    std::vector<Bounce>& bounces = flight_.bounces;
    for (; !bounces.empty() && (limit - bounces.back().elapsed) * slowest_bounce_ <= touching_; bounces.pop_back())
      limit = bounces.back().elapsed;
    if (bounces.empty()) return nullptr;
    flight_.length = std::midpoint(bounces.back().elapsed, limit);
    while (history_.back().arc.begins > flight_.length) history_.pop_back();

    std::vector<std::size_t>& first = flight_.first;
    first.assign(start_.size() + 1, 1);
    first.front() = 0;
    for (const Turn& each : history_) ++first[each.body + 1];
    std::partial_sum(first.begin(), first.end(), first.begin());
    flight_.arcs.resize(first.back());
    std::vector<std::size_t> last = first;
    for (std::size_t node = 0; node < start_.size(); ++node)
      flight_.arcs[first[node]] = {0, start_.position(node), start_.velocity(node), fliers_[node].arc.acceleration};
    for (const Turn& each : history_) flight_.arcs[++last[each.body]] = each.arc;
    return std::make_shared<const Flight>(std::move(flight_));
  }

  const System& system_;
  const Scales& scales_;
  const Motion& start_;
  double touching_;
  double slowest_bounce_ = infinity;  ///< so far
  std::vector<Flier> fliers_;
  Arena arena_;
  Forecaster forecaster_;
  std::vector<Index> turns_;  ///< how often each body has bounced
  std::priority_queue<Due> queue_;
  std::vector<Turn> history_;
  double loss_ = 0;
  Flight flight_;
};

class Flying : public Integrator {
 public:
  explicit Flying(std::unique_ptr<Integrator> general) : general_(std::move(general)) {}

  void take(Dynamics& dynamics, const Scales& scales, StepMemory& memory, Step& step) override {
    step.flight = nullptr;
    if (memory.steps_until_flight > 0) {
      --memory.steps_until_flight;
    } else if (dynamics.islands().empty()) {
      step.flight = FlightPlanner(dynamics.system(), scales, step.start).run();
      memory.failed_flights = step.flight ? 0 : std::min(memory.failed_flights + 1, longest_wait);
      memory.steps_until_flight = (1U << memory.failed_flights) / 2;
    }
    if (step.flight) {
      step.length = step.flight->length;
    } else {
      general_->take(dynamics, scales, memory, step);
    }
  }

 private:
  static constexpr unsigned longest_wait = 5;  ///< as a power of two
  std::unique_ptr<Integrator> general_;
};

}  // namespace

bool can_fly(const System& system) {
  std::size_t free = 0;
  std::size_t falling = 0;
  for (std::size_t body = 0; body < system.body_count(); ++body) {
    if (system.nodes[body].turning) return false;
    if (!system.is_free(body)) continue;
    ++free;
    if (system.nodes[body].feels_gravity && system.parameters.gravity() != 0) ++falling;
    if (system.nodes[body].thrust != 0) return false;
  }
  const auto is_weight = [](const AppliedForce& force) { return force.label.kind == ForceKind::Weight; };
  const auto is_plain = [](const Surface& surface) {
    return !surface.is_wire && surface.material.stiffness == 0 && !surface.track.is_tiled() && !surface.frame &&
           surface.material.restitution <= 1;
  };
  return system.solver.method == Method::Auto && free >= least_crowd && (falling == 0 || falling == free) &&
         system.exceptions.empty() && system.actions.empty() &&
         system.body_contact.value_or(Material{}).restitution <= 1 && system.constraints.empty() &&
         system.prescribed.empty() && std::ranges::all_of(system.forces, is_weight) &&
         std::ranges::all_of(system.surfaces, is_plain) && system.body_contact.value_or(Material{}).stiffness == 0 &&
         (system.body_contact || !system.surfaces.empty());
}

std::unique_ptr<Integrator> flying_where_possible(std::unique_ptr<Integrator> general) {
  return std::make_unique<Flying>(std::move(general));
}

}  // namespace fb
