#include "analysis/run_survey.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/core/system.h"
#include "engine/events/start_warnings.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

constexpr double last_bit = std::numeric_limits<double>::epsilon();
/// A body that breaks loose has up to some ten times its friction in other forces, all of which set the margin.
constexpr double passed_limit = 10 * tolerance::force_noise;

// An amount of each kind of quantity.
struct Amounts {
  double length = 0;
  double speed = 0;
  double force = 0;
  double energy = 0;
  double momentum = 0;
  double acceleration = 0;

  [[nodiscard]] double of(const std::optional<Dimension>& dimension) const {
    if (dimension == dimension::length) return length;
    if (dimension == dimension::speed) return speed;
    if (dimension == dimension::force) return force;
    if (dimension == dimension::momentum) return momentum;
    if (dimension == dimension::acceleration) return acceleration;
    return dimension == dimension::energy ? energy : 0;
  }
};

Amounts natural_sizes(const Snapshot& end, double farthest, double duration) {
  Amounts sizes;
  for (const BodyState& body : end.bodies) {
    sizes.length = std::max(sizes.length, norm(body.position));
    sizes.speed = std::max({sizes.speed, norm(body.velocity), duration > 0 ? sizes.length / duration : 0});
  }
  for (const BodyState& body : end.bodies) sizes.momentum = std::max(sizes.momentum, body.mass * norm(body.velocity));
  for (const ForceOnBody& each : end.forces) {
    sizes.force = std::max(sizes.force, norm(each.force));
    sizes.acceleration = std::max(sizes.acceleration, norm(each.force) / end.bodies[each.body].mass);
  }
  sizes.energy = std::max(sizes.force * sizes.length, end.kinetic_energy);
  sizes.length = std::max(sizes.length, farthest);
  return sizes;
}

class Survey {
 public:
  Survey(const World& world, const std::vector<Measure>& measures, const RunResult& end, const Monitor& monitor)
      : replay_(world, measures, monitor), end_(end), start_(replay_.simulation().time()), found_(measures.size()) {}

  std::vector<SurveyedValue> run(const EventRecord& events) {
    const std::vector<SharedKnock>& knocks = events.shared_knocks();
    auto knock = knocks.begin();
    constexpr int samples = 23;
    for (const CutBounce& cut : events.cut_bounces()) note_cut(cut);
    // The clock is rounded at each event, and the same way each time if they are evenly spaced.
    delay_ += (static_cast<double>(events.instants()) / 4 + (end_.halt ? 1 : 0)) * last_bit * std::abs(end_.time);
    const double moved = silent_moves();
    skipped_.length += 2 * moved;
    Checkpoint before_the_end = replay_.simulation().checkpoint();
    note_sizes(end_.values);
    for (int sample = 0; sample <= samples; ++sample) {
      const double time = std::lerp(start_, end_.time, sample / double{samples});
      for (; knock != knocks.end() && knock->time <= time; ++knock) note_skipped_gap(*knock);
      if (!replay_.reach(time)) break;
      note_sizes(replay_.values());
      const std::span<const Vec2> phase = replay_.simulation().phase();
      for (std::size_t at = 0; at < phase.size(); at += 2) farthest_ = std::max(farthest_, norm(phase[at]));
      if (time <= end_.time - delay_) before_the_end = replay_.simulation().checkpoint();
    }
    const Amounts natural =
        natural_sizes(replay_.simulation().snapshot(WorkDone::LeftOut), farthest_, end_.time - start_);
    if (end_.halt && natural.speed > 0) delay_ += moved / natural.speed;
    if (end_.halt) note_graze(replay_.simulation().system().halts.at(*end_.halt), before_the_end);
    if (delay_ > 0) note_last_moments(before_the_end);
    for (std::size_t index = 0; index < found_.size(); ++index) {
      const std::optional<Dimension> dimension = replay_.quantity(index).dimension();
      found_[index].natural = natural.of(dimension);
      found_[index].unseen += skipped_.of(dimension);
      // The momenta of several bodies cancel only to their last bits, and in every run alike.
      if (dimension == dimension::momentum && replay_.quantity(index).parts().size() != 1)
        found_[index].unseen += last_bit * natural.momentum;
      if (ends_at_a_limit()) found_[index].unseen += passed_limit * found_[index].size;
    }
    return found_;
  }

 private:
  void note_sizes(const std::vector<double>& values) {
    for (std::size_t index = 0; index < found_.size(); ++index) {
      if (std::isfinite(values[index])) found_[index].size = std::max(found_[index].size, std::abs(values[index]));
    }
  }

  // Every run lets a force pass its limit by the same margin.
  [[nodiscard]] bool ends_at_a_limit() {
    if (!end_.halt) return false;
    const std::optional<EventKind> event = replay_.simulation().system().halts.at(*end_.halt).event;
    return event == EventKind::Slip || event == EventKind::Tip;
  }

  // A run that ends before a rattle would have has missed its last bounces, and may have halted early by as long.
  void note_cut(const CutBounce& cut) {
    if (cut.time + cut.tail < end_.time) return;
    skipped_.speed = std::max(skipped_.speed, cut.speed);
    if (std::isfinite(cut.tail)) delay_ = std::max(delay_, cut.tail);
  }

  // What starts within a hair of touching is moved to touch. A longer move is meant, and has its warning.
  double silent_moves() {
    double moved = 0;
    const System& system = replay_.simulation().system();
    const std::span<const Vec2> phase = replay_.simulation().phase();
    for (std::size_t body = 0; body < system.body_count(); ++body) {
      const Vec2 typed = system.start.position(body);
      const double move = norm(phase[2 * body] - typed);
      if (move <= tolerance::silent_move * typing_error(system, body)) moved += move;
    }
    return moved;
  }

  // A knock crosses at once a gap that counts as touching.
  void note_skipped_gap(const SharedKnock& knock) {
    if (!replay_.reach(knock.time)) return;
    const std::span<const Vec2> phase = replay_.simulation().phase();
    const std::vector<Particle>& nodes = replay_.simulation().system().nodes;
    const double apart = norm(phase[2 * knock.body] - phase[2 * knock.other]);
    const double gap = std::abs(apart - nodes[knock.body].radius - nodes[knock.other].radius);
    skipped_.length += 2 * gap;
    if (end_.halt && knock.speed > 0) delay_ += gap / knock.speed;
  }

  // A halt that is only touched fires where its gap is the same a span s before and after. With the gap a t² / 2, and
  // rounded by r, that is up to r / (2 a s) late.
  void note_graze(const Halt& halt, const Checkpoint& earlier) {
    if (!halt.gap || halt.comparison != Comparison::Equal) return;
    Simulation& simulation = replay_.simulation();
    const double span = tolerance::widest_graze * tolerance::longest_step * (end_.time - start_);
    const double at_the_end = simulation.value(*halt.gap);
    double size = 0;
    for (const PartRef part : halt.gap->parts()) {
      if (part.section != Section::Bodies) continue;
      const std::span<const Vec2> own = simulation.phase().subspan(2 * part.index);
      size = std::max(size, Amounts{extent(own[0]), extent(own[1])}.of(halt.gap->dimension()));
    }
    simulation.restore(earlier);
    size = std::max(size, std::abs(simulation.value(*halt.gap)));
    const auto rise_before = [&](double spans) {
      return replay_.reach(end_.time - spans * span) ? std::abs(simulation.value(*halt.gap) - at_the_end) : no_value;
    };
    const double earlier_rise = rise_before(2);
    const double later_rise = rise_before(1);
    if (earlier_rise > 3 * later_rise && later_rise > 0)
      delay_ += span * std::min(1.0, last_bit * size / (4 * later_rise));
  }

  // How much each value changes in the time by which the end is in doubt.
  void note_last_moments(const Checkpoint& earlier) {
    constexpr int samples = 7;
    replay_.simulation().restore(earlier);
    for (int sample = samples; sample > 0; --sample) {
      if (!replay_.reach(end_.time - delay_ * sample / samples)) return;
      for (std::size_t index = 0; index < found_.size(); ++index) {
        const double change = 2 * std::abs(replay_.value(index) - end_.values[index]);
        if (std::isfinite(change)) found_[index].unseen = std::max(found_[index].unseen, change);
      }
    }
  }

  Experiment replay_;
  const RunResult& end_;
  double start_;
  std::vector<SurveyedValue> found_;
  Amounts skipped_;      ///< by the thresholds
  double delay_ = 0;     ///< by which they may have brought the end forward
  double farthest_ = 0;  ///< that any body has been from the origin
};

}  // namespace

std::vector<SurveyedValue> survey_run(const World& world, const std::vector<Measure>& measures, const RunResult& end,
                                      const EventRecord& events, const Monitor& monitor) {
  return Survey(world, measures, end, monitor).run(events);
}

}  // namespace fb
