#include "elements/element.h"

namespace fb {
namespace {

/// A massless plate on a spring. It pushes each body that it has caught along its axis with k × compression.
/// Each body has one switch: in front of the plate, caught by it, or past it having missed.
class FreeSpring : public Force {
 public:
  static constexpr Key<Scalar> capture{"capture"};

  explicit FreeSpring(const PartReader& reader)
      : anchor_(reader.vector(key::anchor)),
        tip_(reader.vector(key::tip)),
        axis_(direction(tip_ - anchor_)),
        stiffness_(reader.number(key::stiffness)),
        capture_(reader.number(capture)) {
    if (tip_ == anchor_) throw InputError("It is at the anchor, so the spring has no direction.").within("tip");
    // A body is as thick as it starts, and is pushed through its centre.
    const System& system = reader.system();
    for (std::size_t body = 0; body < system.body_count(); ++body) {
      double thickness = -infinity;
      for (std::size_t probe = 0; probe < system.nodes[body].probes.size(); ++probe)
        thickness = std::max(thickness, -dot(axis_, system.probe_of(body, probe).arm(system.start)));
      radii_.push_back(thickness + system.nodes[body].radius);
    }
  }

  [[nodiscard]] std::size_t switch_count() const override { return radii_.size(); }

  void choose_switches(const Motion& motion, std::span<double> switches) const override {
    for (std::size_t body = 0; body < radii_.size(); ++body) {
      const bool starts_behind = std::isnan(switches[body]) && dot(motion.position(body) - anchor_, axis_) < 0;
      if (compression(body, motion) <= 0) {
        switches[body] = in_front;
      } else if (starts_behind || room(body, motion) < 0) {
        switches[body] = missed;
      } else if (switches[body] != missed) {
        switches[body] = caught;
      }
    }
  }

  [[nodiscard]] double margin(std::size_t body, const Motion& motion, Switches switches) const override {
    if (switches[body] == in_front) return -compression(body, motion);
    return std::min(compression(body, motion), switches[body] == caught ? room(body, motion) : infinity);
  }

  void apply(const Motion& motion, Switches switches, ForceSink& sink) const override {
    for (std::size_t body = 0; body < radii_.size(); ++body) {
      if (switches[body] == caught) sink.add(body, stiffness_ * compression(body, motion) * axis_);
    }
  }

  [[nodiscard]] double potential(const Motion& motion, Switches switches) const override {
    double sum = 0;
    for (std::size_t body = 0; body < radii_.size(); ++body) {
      if (switches[body] == caught) sum += stiffness_ * std::pow(compression(body, motion), 2) / 2;
    }
    return sum;
  }

  [[nodiscard]] std::optional<LinkState> link(const Motion& motion, Switches switches) const override {
    double deepest = 0;
    for (std::size_t body = 0; body < radii_.size(); ++body) {
      if (switches[body] == caught) deepest = std::max(deepest, compression(body, motion));
    }
    const double rest_length = norm(tip_ - anchor_);
    return LinkState{.shape = LinkShape::Plate,
                     .points = {anchor_, tip_ - deepest * axis_},
                     .length = rest_length - deepest,
                     .rest_length = rest_length,
                     .tension = -stiffness_ * deepest,
                     .plate_width = capture_};
  }

 private:
  static constexpr double in_front = 0;
  static constexpr double caught = 1;
  static constexpr double missed = 2;

  [[nodiscard]] double compression(std::size_t body, const Motion& motion) const {
    return radii_[body] - dot(motion.position(body) - tip_, axis_);
  }
  [[nodiscard]] double room(std::size_t body, const Motion& motion) const {
    return capture_ - std::abs(cross(axis_, motion.position(body) - tip_));
  }

  Vec2 anchor_;
  Vec2 tip_;
  Vec2 axis_;
  double stiffness_;
  double capture_;
  std::vector<double> radii_;
};

}  // namespace

const ElementKind& free_spring_kind() {
  using field::required;
  static const ElementKind kind{
      {Section::Forces, "free_spring", "Free spring", "A plate on a spring that catches a body and throws it back.",
       force_fields({
           required(field::vector(key::anchor, "Anchor", "The fixed end.", dimension::length)),
           required(field::vector(key::tip, "Tip", "Where the plate rests.", dimension::length)),
           required(field::number(key::stiffness, "Stiffness", "k.", dimension::stiffness, Bounds::NotNegative)),
           required(field::number(FreeSpring::capture, "Plate", "Its width on each side of the axis.",
                                  dimension::length, Bounds::Positive)),
       })},
      [](PartReader& reader, SystemBuilder& builder) {
        builder.add_force(reader, ForceKind::Spring, std::make_unique<FreeSpring>(reader));
      }};
  return kind;
}

}  // namespace fb
