#include "elements/constraints/rim_rope.h"

#include <numbers>

#include "elements/constraints/link.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

/// What the rope passes. σ is the radius of a rim that it goes round anticlockwise, minus that clockwise, or 0.
struct Station {
  Anchor centre;
  double sigma = 0;
};

/// The tangent from one station to the next, along û at the angle φ:  c₂ − c₁ = ℓ û + (σ₂ − σ₁) left(û).
struct Leg {
  double length = 0;
  Vec2 along;
  double heading = 0;
};

class RimRope : public Constraint {
 public:
  RimRope(PartReader& reader, RowLaw law)
      : stations_(read_stations(reader)),
        law_(law),
        headings_(first_headings(reader)),
        length_(reader, length_in(reader.system().start)) {
    const Motion& start = reader.system().start;
    for (std::size_t i = 0; i + 1 < stations_.size(); ++i) {
      if (i == 0 || stations_[i].sigma != 0) stretches_.push_back({i});
      stretches_.back().end = i + 1;
      stretches_.back().rope += rope_in(i, leg(i, start), start);
    }
    stretches_.front().rope -= length_in(start);
  }

  [[nodiscard]] std::vector<RowLaw> rows() const override { return {stretches_.size(), law_}; }

  // A leg's rope grows at û·(v₂ − v₁) + σ₂ω₂ − σ₁ω₁, and û turns at (û × Δv) / ℓ.
  void measure(std::size_t index, const Motion& motion, Row& row) const override {
    const Stretch& stretch = stretches_[index];
    row.size = length_.at_start();
    row.gap = stretch.rope + (index == 0 ? length_.at(motion) : 0);
    for (std::size_t i = stretch.begin; i < stretch.end; ++i) {
      const Leg now = leg(i, motion);
      const double swing =
          cross(now.along, stations_[i + 1].centre.velocity(motion) - stations_[i].centre.velocity(motion));
      row.gap -= rope_in(i, now, motion);
      row.normal_bias -= swing * swing / now.length;
      pull(stations_[i], 1, now.along, motion, row);
      pull(stations_[i + 1], -1, now.along, motion, row);
    }
    if (index == 0) length_.add_to(row);
  }

  void remember(Motion& motion) const override {
    for (std::size_t i = 0; i < headings_.size(); ++i) motion.position(headings_[i]).x = leg(i, motion).heading;
  }

  [[nodiscard]] std::span<const ConstraintQuantity> quantities() const override { return link_quantities(); }
  [[nodiscard]] double read(std::size_t quantity, const Motion& motion,
                            std::span<const RowReading> rows) const override {
    if (static_cast<LinkQuantity>(quantity) == LinkQuantity::Tension) return rows.front().force;
    if (static_cast<LinkQuantity>(quantity) == LinkQuantity::Length) return length_in(motion);
    double error = 0;
    for (const RowReading& row : rows) error += row.closed ? -row.gap : std::max(-row.gap, 0.0);
    return error;
  }

  [[nodiscard]] std::optional<LinkState> link(const Motion& motion, std::span<const RowReading> rows) const override {
    LinkState state{.shape = LinkShape::Cable,
                    .length = length_in(motion),
                    .tension = rows.front().force,
                    .slack = !rows.front().closed};
    state.rest_length = state.length;
    for (const RowReading& row : rows) state.rest_length += row.gap;
    for (const Station& station : stations_) state.points.push_back(station.centre.position(motion));
    const auto add_point = [&](std::size_t i, double heading) {
      state.course.push_back(state.points[i] - stations_[i].sigma * turned({0, 1}, heading));
    };
    constexpr int chords = 24;
    for (std::size_t i = 0; i + 1 < stations_.size(); ++i) {
      const double heading = leg(i, motion).heading;
      const double arriving = i > 0 && stations_[i].sigma != 0 ? leg(i - 1, motion).heading : heading;
      for (int chord = arriving == heading ? chords : 1; chord <= chords; ++chord)
        add_point(i, arriving + (heading - arriving) * chord / chords);
      const Vec2 leaving = state.course.back();
      add_point(i + 1, heading);
      if (const std::size_t next = state.stretches.size(); next < stretches_.size() && stretches_[next].begin == i)
        state.stretches.push_back({(leaving + state.course.back()) / 2, rows[next].force});
    }
    return state;
  }

  [[nodiscard]] std::optional<DeadEnd> dead_end(const Motion& before, const Motion& after) const override {
    for (std::size_t i = 0; i + 1 < stations_.size(); ++i) {
      const std::size_t faster =
          norm(stations_[i].centre.velocity(before)) >= norm(stations_[i + 1].centre.velocity(before)) ? i : i + 1;
      const Leg now = leg(i, after);
      if (!(now.length > tolerance::wound_up * length_.at_start()) || dot(now.along, leg(i, before).along) < 0)
        return DeadEnd{stations_[faster].centre.node, "has reached a rim or an end of"};
      if (i > 0 && wrap(i, after) < -tolerance::wound_up * length_.at_start())
        return DeadEnd{stations_[i].centre.node, "has come off"};
    }
    return std::nullopt;
  }

 private:
  /// The stations from `begin` to `end`, and what rope_in comes to over them when they are taut.
  struct Stretch {
    std::size_t begin = 0;
    std::size_t end = 0;
    double rope = 0;
  };

  static std::vector<Station> read_stations(PartReader& reader) {
    const Ends ends = reader.part().get(key::through);
    std::vector<Station> stations;
    for (const Anchor& centre : reader.anchors(key::through)) {
      const Rim* rim = std::get_if<Rim>(&ends[stations.size()]);
      stations.push_back(
          {centre, rim != nullptr ? at_place("through", [&] { return sigma_of(reader.system(), *rim, centre); }) : 0});
    }
    return stations;
  }

  static double sigma_of(const System& system, const Rim& rim, const Anchor& centre) {
    const Particle& body = system.nodes[centre.node];
    if (body.inertia == 0)
      throw InputError(rim.body + " is a point mass, so it has no rim that turns. Give it a shape or an inertia.");
    const double radius = rim.radius ? system.parameters.evaluate(*rim.radius, dimension::length) : body.radius;
    if (radius <= 0) throw InputError("The rim of " + rim.body + " needs a radius.");
    return rim.turn == Turn::Anticlockwise ? radius : -radius;
  }

  [[nodiscard]] Leg leg_near(std::size_t i, const Motion& motion, double heading) const {
    const Vec2 apart = stations_[i + 1].centre.position(motion) - stations_[i].centre.position(motion);
    const double step = stations_[i + 1].sigma - stations_[i].sigma;
    const double length = std::sqrt(dot(apart, apart) - step * step);
    const Vec2 along = (length * apart - step * left_of(apart)) / dot(apart, apart);
    const double plain = std::atan2(along.y, along.x);
    return {length, along, plain + full_turn * std::round((heading - plain) / full_turn)};
  }
  [[nodiscard]] Leg leg(std::size_t i, const Motion& motion) const {
    return leg_near(i, motion, motion.position(headings_[i]).x);
  }

  // At the start, the rope goes less than once round each rim on its way.
  [[nodiscard]] std::vector<std::size_t> first_headings(PartReader& reader) const {
    std::vector<std::size_t> nodes;
    double heading = 0;
    for (std::size_t i = 0; i + 1 < stations_.size(); ++i) {
      const double halfway = std::copysign(full_turn / 2 - tolerance::typed_digits, stations_[i].sigma);
      const Leg first = leg_near(i, reader.system().start, heading + halfway);
      if (!(first.length > 0)) {
        const Station& rim = stations_[stations_[i].sigma != 0 ? i : i + 1];
        throw InputError("The rope cannot reach the rim of " +
                         reader.system().name_of(reader.system().nodes[rim.centre.node].owner) +
                         ": what comes next to it in the list lies on or inside that rim.")
            .within("through");
      }
      heading = first.heading;
      nodes.push_back(reader.new_node({heading, 0}));
    }
    return nodes;
  }

  // Between a point fixed on one station and a point fixed on the next.
  [[nodiscard]] double rope_in(std::size_t i, const Leg& now, const Motion& motion) const {
    const Station& from = stations_[i];
    const Station& to = stations_[i + 1];
    return now.length + from.sigma * (now.heading - from.centre.angle(motion)) +
           to.sigma * (to.centre.angle(motion) - now.heading);
  }
  [[nodiscard]] double wrap(std::size_t i, const Motion& motion) const {
    return stations_[i].sigma * (leg(i, motion).heading - leg(i - 1, motion).heading);
  }
  // What is wound on a first or a last rim does not count.
  [[nodiscard]] double length_in(const Motion& motion) const {
    double sum = 0;
    for (std::size_t i = 0; i + 1 < stations_.size(); ++i) sum += leg(i, motion).length + (i > 0 ? wrap(i, motion) : 0);
    return sum;
  }

  static void pull(const Station& station, double sign, Vec2 along, const Motion& motion, Row& row) {
    const std::size_t first = row.terms.size();
    station.centre.add_to(row, sign * along, motion);
    row.terms[first].arm -= station.sigma * left_of(along);
    if (station.sigma != 0 && station.centre.turning)
      row.terms.push_back(station.centre.turning->term(sign * station.sigma));
  }

  std::vector<Station> stations_;
  RowLaw law_;
  std::vector<std::size_t> headings_;  ///< by leg: the node that remembers φ, with its whole turns
  LinkLength length_;
  std::vector<Stretch> stretches_;
};

}  // namespace

std::unique_ptr<const Constraint> rope_on_rims(PartReader& reader, RowLaw law) {
  return std::make_unique<RimRope>(reader, law);
}

}  // namespace fb
