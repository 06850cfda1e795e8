#include "engine/support/law_check.h"

#include <sstream>

#include "engine/core/system.h"
#include "engine/observe/track_shape.h"
#include "engine/support/trial.h"

namespace fb {
namespace {

constexpr double allowed = 1e-7;

double static_coefficient(const System& system, PartRef touched) {
  if (touched.section == Section::Tracks) return system.surfaces[touched.index].material.friction.at_rest;
  return system.body_contact ? system.body_contact->friction.at_rest : 0;
}

class LawCheck {
 public:
  explicit LawCheck(const RandomWorld& random)
      : random_(random), trial_(parse_world(random.file.dump())), system_(trial_.simulation.system()) {}

  LawReport run(const Watching& watching) {
    energy_ = trial_("world.energy");
    momentum_ = {trial_("world.px"), trial_("world.py")};
    for (int look = 1; look <= watching.looks && broken_.empty(); ++look) {
      const Progress progress =
          trial_.simulation.advance(watching.duration * look / watching.looks, watching.step_budget);
      require(progress != Progress::OutOfSteps, "it ends");
      if (progress != Progress::Reached) break;
      const Snapshot now = trial_.simulation.snapshot();
      check_balances(now);
      check_gaps(now);
      check_forces(now);
    }
    const std::optional<Failure>& failure = trial_.simulation.failure();
    if (failure)
      require(!failure->message.empty() && !failure->culprits.empty(), "a failure has a reason and culprits");
    return {broken_, failure, trial_.simulation.warnings(), trial_.simulation.snapshot()};
  }

 private:
  void require(bool holds, const std::string& law, double by = 0) {
    if (holds || !broken_.empty()) return;
    std::ostringstream text;
    text << law << ": off by " << by << " at t = " << trial_.simulation.time();
    broken_ = text.str();
  }

  [[nodiscard]] bool is_driver(std::optional<PartRef> part) const {
    return part && part->section == Section::Bodies && system_.nodes[part->index].path;
  }

  void check_balances(const Snapshot& now) {
    double work = 0;
    double mass = 0;
    for (const ForceOnBody& force : now.forces) {
      const ForceKind kind = force.label.kind;
      const bool holds = kind == ForceKind::Tension || kind == ForceKind::Normal;
      const bool is_elastic = random_.is_soft && kind == ForceKind::Normal &&
                              force.label.source != PartRef{Section::Tracks, 1} && !is_driver(force.label.source);
      const bool counts = kind == ForceKind::Friction || kind == ForceKind::Drag || kind == ForceKind::Applied ||
                          (random_.is_driven && holds && !is_elastic);
      if (!counts || !system_.is_free(force.body)) continue;
      work += force.work;
      // The driver has also supplied what its soft contacts hold: F² / 2k.
      if (random_.is_soft && kind == ForceKind::Normal && is_driver(force.label.source))
        work += dot(force.force, force.force) / (2 * system_.body_contact->stiffness);
    }
    for (std::size_t body = 0; body < system_.body_count(); ++body)
      mass += system_.is_free(body) ? system_.nodes[body].mass : 0;
    const double energy = mass * g;
    const double loss = trial_("world.impact_loss");
    const double imbalance = (now.kinetic_energy + now.potential_energy - energy_ - work + loss) / energy;
    require(std::abs(imbalance) < allowed, "energy changes by work and impact losses", imbalance);
    require(random_.is_driven || loss - loss_ > -allowed * energy, "impacts add no energy", (loss_ - loss) / energy);
    loss_ = loss;
    const double drift = norm(Vec2{trial_("world.px"), trial_("world.py")} - momentum_) / mass;
    require(!random_.is_isolated || drift < allowed, "momentum is kept", drift);
  }

  void check_gaps(const Snapshot& now) {
    for (const LinkState& link : now.links) {
      const double excess = link.length - link.rest_length;
      if (link.shape == LinkShape::Rod) require(std::abs(excess) < allowed, "a rod keeps its length", excess);
      if (link.shape == LinkShape::Cable) require(excess < allowed, "a cable does not stretch", excess);
      if (link.shape == LinkShape::Cable) require(link.tension > -allowed, "a cable does not push", link.tension);
    }
    for (std::size_t body = 0; body < now.bodies.size() && !random_.is_soft; ++body) {
      if (!system_.is_free(body)) continue;
      const Vec2 position = now.bodies[body].position;
      const double radius = system_.nodes[body].radius;
      if (random_.height_above_ground) {
        require(random_.height_above_ground(position) > -allowed, "nothing is behind a surface",
                random_.height_above_ground(position));
        const std::optional<TrackPoint> nearest = nearest_on_track(system_, 0, position, radius);
        const double sunk = nearest ? radius - norm(position - nearest->position) : 0;
        require(sunk < allowed, "no disc is in a surface", sunk);
      }
      for (std::size_t other = 0; other < body && system_.body_contact; ++other) {
        const double overlap = radius + system_.nodes[other].radius - norm(position - now.bodies[other].position);
        require(overlap < allowed, "discs do not overlap", overlap);
      }
    }
  }

  void check_forces(const Snapshot& now) {
    for (const ForceOnBody& normal : now.forces) {
      if (normal.label.kind != ForceKind::Normal || !normal.label.source) continue;
      const PartRef touched = *normal.label.source;
      const Vec2 position = now.bodies[normal.body].position;
      const double noise = allowed * std::max(norm(normal.force), system_.nodes[normal.body].mass * g);
      if (touched == PartRef{Section::Tracks, 0} && !random_.is_soft) {
        // In a corner the force is a sum, which need not lie along either normal.
        const double radius = system_.nodes[normal.body].radius;
        const TrackPoint nearest = nearest_on_track(system_, 0, position, 1.01 * radius + 1e-6).value_or(TrackPoint{});
        require(norm(normal.force) < noise || nearest.normal != Vec2{}, "only what is touched pushes");
        const Vec2 outward = radius > 0 ? direction(position - nearest.position) : nearest.normal;
        const bool is_one_contact = std::abs(cross(outward, direction(normal.force))) < 1e-6;
        require(!is_one_contact || dot(normal.force, outward) > -noise, "a surface does not pull",
                dot(normal.force, outward));
      } else if (touched.section == Section::Bodies && system_.nodes[normal.body].solids.empty()) {
        const double push = dot(normal.force, direction(position - now.bodies[touched.index].position));
        require(push > -noise, "a body does not pull", push);
      }
      for (const ForceOnBody& friction : now.forces) {
        if (friction.body != normal.body || friction.label != ForceLabel{ForceKind::Friction, touched}) continue;
        // In a corner each is the sum over two contacts, which are then not at right angles.
        const bool is_one_contact = std::abs(dot(direction(friction.force), direction(normal.force))) < 1e-9;
        const double excess = norm(friction.force) - static_coefficient(system_, touched) * norm(normal.force);
        require(!is_one_contact || excess < noise, "friction is within μN", excess);
      }
    }
  }

  const RandomWorld& random_;
  Trial trial_;
  const System& system_;
  std::string broken_;
  double energy_ = 0;
  double loss_ = 0;
  Vec2 momentum_;
};

}  // namespace

LawReport check_laws(const RandomWorld& world, const Watching& watching) { return LawCheck(world).run(watching); }

}  // namespace fb
