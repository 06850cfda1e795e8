#include "engine/dynamics/impacts.h"

#include <algorithm>

#include "engine/collision/contact_tolerance.h"
#include "engine/core/run_failure.h"
#include "engine/solver/complementarity.h"

namespace fb {
namespace {

/// What the rounds of one instant know about a contact point.
struct Knocks {
  double faint = 0;    ///< an approach slower than this waits for the end, and does not bounce
  double preload = 0;  ///< the pull that its load lets it take then
  bool was_closed = false;
  std::size_t count = 0;
  double retained = 1;     ///< e to the power of the count
  bool is_spent = false;   ///< its rattle has died away, and it only holds
  bool is_locked = false;  ///< its neighbours leave it no room to open
};

class ImpactRounds {
 public:
  ImpactRounds(std::span<const Contact> contacts, const Scales& scales, Island& touching, const Motion& motion,
               std::vector<Vec2>& velocities, ImpactOutcome& outcome)
      : system_(touching.system()),
        contacts_(contacts),
        touching_(touching),
        points_(touching.points),
        motion_(motion),
        velocities_(velocities),
        outcome_(outcome),
        first_impact_(outcome.impacts.size()),
        knocks_(points_.size()) {
    judge_faintness(scales);
  }

  void run() {
    std::size_t rounds = 0;
    while (strike()) {
      if (++rounds == cap::impact_rounds) fail_as_endless();
      if (has_elastic_echo_ && !locked_) locked_ = find_locked();
      const bool locks_now = locked_ && !locked_->empty() && (!traps_motion() || rounds == cap::rounds_before_trapped);
      if (locks_now) start_again_locked();
    }
    const bool is_knocked = finish(rounds > 0) || rounds > 0;
    // A contact that has just opened smoothly parts very slowly at first. Only a bounce may be rounded down to rest.
    for (ContactPoint& point : points_) {
      const double speed = parting(point);
      const bool is_leaving = !is_knocked && !point.mode.closed && speed > tolerance::leaving * resting_;
      point.mode.closed = point.law.two_sided || (speed <= resting_ && !is_leaving);
    }
  }

 private:
  [[nodiscard]] double parting(const ContactPoint& point) const { return point.normal_motion(velocities_); }
  [[nodiscard]] bool holds_in_rounds(const ContactPoint& point) const {
    return point.mode.closed && !contacts_[point.index].joins_bodies();
  }

  // In a pile, where bodies rest on each other, every knock would set every contact rattling down to rest. A rattle
  // that is low beside the bodies' size is taken to its limit at once. An elastic one has no limit.
  void judge_faintness(const Scales& scales) {
    const bool is_pile = std::ranges::any_of(points_, [&](const ContactPoint& point) {
      const Contact& contact = contacts_[point.index];
      return (contact.kind == ContactKind::Pair || contact.kind == ContactKind::Face) && contact.load > 0 &&
             system_.is_free(contact.body) && system_.is_free(contact.other);
    });
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const ContactPoint& point = points_[i];
      const ContactTolerance tolerance(scales, motion_, point.rows);
      resting_ = std::max(resting_, tolerance.resting);
      knocks_[i].was_closed = point.mode.closed;
      if (!is_pile || point.law.two_sided || tolerance.scale.acceleration == 0) continue;
      const double height =
          tolerance::hop_in_a_pile * point.rows.size * std::max(1 - std::pow(point.law.restitution, 2), 0.0);
      knocks_[i].faint = std::sqrt(2 * height * tolerance.scale.acceleration);
      knocks_[i].preload = contacts_[point.index].load * knocks_[i].faint / tolerance.scale.acceleration;
    }
    for (Knocks& knocks : knocks_) knocks.faint = std::max(knocks.faint, resting_);
  }

  // One round. Newton's law: the parting speed after is e times the approach speed before.
  bool strike() {
    Buffer<ContactPoint> acting;
    struck_.clear();
    for (std::size_t i = 0; i < points_.size(); ++i) {
      if (!points_[i].law.two_sided && parting(points_[i]) < -knocks_[i].faint) struck_.push_back(i);
    }
    if (struck_.empty()) return false;
    count_knocks();
    for (std::size_t i = 0; i < points_.size(); ++i) {
      ContactPoint& point = points_[i];
      const Knocks& knocks = knocks_[i];
      const double speed = parting(point);
      if (!point.law.two_sided && speed > resting_) point.mode.closed = false;
      const bool is_struck = !point.law.two_sided && speed < -knocks.faint;
      const bool only_holds = knocks.is_spent || knocks.is_locked;
      if (!is_struck && !point.law.two_sided && !holds_in_rounds(point) && !(only_holds && speed <= resting_)) continue;
      acting.push_back(point);
      acting.back().mode.closed = true;
      const double rebound = is_struck && !only_holds ? -point.law.restitution * speed : 0;
      acting.back().rows.normal_bias = rebound > resting_ ? -rebound : 0;
    }
    bool has_changed = false;
    for (Island& island : split_into_islands(system_, std::move(acting))) has_changed = strike(island) || has_changed;
    // Redundant rows may leave some approach, which striking again would not take out either.
    for (const std::size_t i : struck_) knocks_[i].faint = std::max(knocks_[i].faint, -2 * parting(points_[i]));
    return has_changed;
  }

  bool strike(Island& island) {
    const std::size_t first = outcome_.impacts.size();
    for (const ContactPoint& point : island.points) {
      if (!point.law.two_sided && parting(point) - point.rows.normal_bias < -resting_) note_impact(point);
    }
    if (outcome_.impacts.size() == first) return false;
    const Buffer<Vec2> before = island.share_of(velocities_);
    note_outcome(first, island, apply_impulses(contacts_, island, velocities_));
    return !std::ranges::equal(before, island.free_nodes(), [&](Vec2 was, std::size_t node) {
      return extent(velocities_[node] - was) < tolerance::leaving * resting_;
    });
  }

  // Once a point has been struck so often that its rattle has died away, what is left is a steady push, which may take
  // any number of rounds. Its limit is that this point, and those that rattled with it, only hold.
  void count_knocks() {
    std::size_t spent_after = cap::impact_rounds;
    for (const std::size_t i : struck_) {
      const Knocks& knocks = knocks_[i];
      if (!knocks.is_spent && knocks.retained < tolerance::resting && knocks.count >= cap::knocks_of_a_rattle)
        spent_after = std::min(spent_after, knocks.count / 2);
    }
    for (Knocks& knocks : knocks_) knocks.is_spent = knocks.is_spent || knocks.count > spent_after;
    for (const std::size_t i : struck_) {
      knocks_[i].retained *= points_[i].law.restitution;
      has_elastic_echo_ = (++knocks_[i].count > 1 && points_[i].law.is_elastic()) || has_elastic_echo_;
    }
  }

  // In a row that fits exactly between two walls, a knock would echo for ever. Such points are those that cannot all
  // be made to part.
  [[nodiscard]] std::vector<std::size_t> find_locked() const {
    Buffer<ContactPoint> lossless;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      if (!points_[i].law.two_sided && !points_[i].law.is_elastic() && !holds_in_rounds(points_[i])) continue;
      ContactPoint& point = lossless.emplace_back(points_[i]);
      point.index = i;
      point.mode = {.closed = true};
      point.rows.normal_bias = point.law.two_sided ? 0 : -1;
    }
    Island island = Island::of(system_, std::move(lossless));
    std::vector<Vec2> speeds(velocities_.size());
    std::vector<std::size_t> locked;
    if (choose_modes(island, speeds) == ModeSearch::None) return locked;
    for (const ContactPoint& point : island.points) {
      if (!point.law.two_sided && point.normal_motion(speeds) < -tolerance::unmet_row) locked.push_back(point.index);
    }
    return locked;
  }

  [[nodiscard]] bool traps_motion() const {
    return locked_ && std::ranges::any_of(*locked_, [&](std::size_t i) { return points_[i].rows.parting < -resting_; });
  }

  void start_again_locked() {
    const bool traps = traps_motion();
    for (const std::size_t i :
         std::exchange(locked_, std::vector<std::size_t>{}).value_or(std::vector<std::size_t>{})) {
      knocks_[i].is_locked = true;
      if (traps) outcome_.trapping.push_back(touched_part(system_, contacts_[points_[i].index]));
    }
    for (const std::size_t node : touching_.free_nodes()) velocities_[node] = motion_.velocity(node);
    outcome_.impacts.resize(first_impact_);
    for (std::size_t i = 0; i < points_.size(); ++i) {
      Knocks& knocks = knocks_[i];
      knocks = {.faint = knocks.faint,
                .preload = knocks.preload,
                .was_closed = knocks.was_closed,
                .is_locked = knocks.is_locked};
      points_[i].mode.closed = knocks.was_closed;
      outcome_.impulses[points_[i].index] = {};
    }
  }

  // Whatever still approaches is stopped without a bounce, and what a knock has barely lifted comes down again.
  bool finish(bool has_had_rounds) {
    const std::size_t first = outcome_.impacts.size();
    std::vector<double> preloads(points_.size());
    bool is_needed = false;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const ContactPoint& point = points_[i];
      const double speed = parting(point);
      const bool is_entered = (point.law.two_sided ? -std::abs(speed) : speed) < -resting_;
      if (is_entered && !point.law.two_sided && !knocks_[i].was_closed) note_impact(point);
      if (knocks_[i].preload > 0 && speed < knocks_[i].preload * point.mobility(system_))
        preloads[i] = knocks_[i].preload;
      is_needed = is_needed || is_entered || (has_had_rounds && preloads[i] > 0);
    }
    if (!is_needed) return false;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      ContactMode& mode = points_[i].mode;
      mode.closed = points_[i].law.two_sided || preloads[i] > 0 || parting(points_[i]) <= resting_;
      if (mode.friction == FrictionMode::Smooth) continue;
      const double slip = points_[i].tangent_motion(velocities_);
      mode.friction = std::abs(slip) > resting_ ? FrictionMode::AtLimit : FrictionMode::Stuck;
      mode.slip_sign = slip < 0 ? -1 : 1;
    }
    note_outcome(first, touching_, stop_approaches(contacts_, touching_, preloads, velocities_));
    return true;
  }

  void note_impact(const ContactPoint& point) {
    const Contact& contact = contacts_[point.index];
    const Vec2 normal = point.rows.terms.front().normal;
    Rebound rebound{place_of_contact(system_, contact, point.rows, motion_), normal, velocities_[contact.body]};
    if (contact.kind == ContactKind::Pair || contact.kind == ContactKind::Face)
      rebound.other_before = velocities_[contact.other];
    outcome_.impacts.push_back({contact, rebound});
  }

  void note_outcome(std::size_t first, const Island& island, Coulomb coulomb) {
    add_impulses(island, outcome_.impulses);
    if (coulomb == Coulomb::Broken) outcome_.coulomb = coulomb;
    for (auto& [feature, rebound] : std::span(outcome_.impacts).subspan(first)) {
      rebound.subject_after = velocities_[feature.body];
      if (feature.kind == ContactKind::Pair || feature.kind == ContactKind::Face)
        rebound.other_after = velocities_[feature.other];
    }
  }

  [[noreturn]] void fail_as_endless() const {
    const std::vector<PartRef> culprits = parts_in(contacts_, touching_);
    throw RunFailure({FailureKind::EndlessEvents,
                      "A knock passes back and forth between " + list_names(system_, culprits) +
                          " millions of times in one instant. Leave a gap there, or lower the restitution.",
                      culprits});
  }

  const System& system_;
  std::span<const Contact> contacts_;
  Island& touching_;
  Buffer<ContactPoint>& points_;
  const Motion& motion_;
  std::vector<Vec2>& velocities_;
  ImpactOutcome& outcome_;
  std::size_t first_impact_;
  Buffer<Knocks> knocks_;
  std::vector<std::size_t> struck_;
  double resting_ = 0;
  bool has_elastic_echo_ = false;
  std::optional<std::vector<std::size_t>> locked_;  ///< once looked for: those not yet treated as locked
};

}  // namespace

ImpactOutcome resolve_impacts(const System& system, const Scales& scales, std::span<const Trigger> triggers,
                              std::vector<Contact>& contacts, Motion& motion) {
  Buffer<ContactPoint> points;
  points.reserve(contacts.size());
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    if (contacts[i].law.is_soft()) continue;
    ContactPoint point = for_impulse(point_of(system, contacts, i, motion));
    // Finding such a landing a rounding error late would speed it up, and keep the bounces going for ever.
    const Trigger* trigger = trigger_of(triggers, contacts[i]);
    if (trigger != nullptr && trigger->is_dead) point.law.restitution = 0;
    // Projection may have lifted what has just landed a little way off again.
    const bool has_landed = trigger != nullptr && trigger->limit == Limit::Gap;
    const double reach = ContactTolerance(scales, motion, point.rows).gap_of(has_landed ? tolerance::jump : 0);
    if (point.mode.closed || point.rows.gap <= reach) points.push_back(std::move(point));
  }
  ImpactOutcome outcome{.impulses = std::vector<ContactForce>(contacts.size())};
  std::vector<Vec2> velocities = velocities_of(motion);
  for (Island& island : split_into_islands(system, std::move(points))) {
    ImpactRounds(contacts, scales, island, motion, velocities, outcome).run();
    for (const ContactPoint& point : island.points) contacts[point.index].mode.closed = point.mode.closed;
  }
  for (std::size_t node = 0; node < motion.size(); ++node) motion.velocity(node) = velocities[node];
  return outcome;
}

}  // namespace fb
