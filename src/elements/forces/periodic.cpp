#include <numbers>

#include "elements/element.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

/// F = amplitude · sin(2π f t + phase) on each axis.
/// Its switches never fire: they hold the frequency and the shift of phase that retuning leaves, and the frequency that
/// it started from. An action may change that.
class Periodic : public Force {
 public:
  static constexpr Key<Point> amplitude{"amplitude"};
  static constexpr Key<Scalar> frequency{"frequency"};
  static constexpr Key<Point> phase{"phase"};

  explicit Periodic(const PartReader& reader)
      : body_(reader.anchor(key::body)),
        amplitude_(reader.vector(amplitude)),
        frequency_(reader.number(frequency)),
        phase_(reader.vector(phase)) {}

  [[nodiscard]] std::size_t switch_count() const override { return 3; }

  void choose_switches(const Motion& /*motion*/, std::span<double> switches) const override {
    if (switches[2] == frequency_) return;
    switches[0] = switches[2] = frequency_;
    switches[1] = 0;
  }

  void retune(double time, double new_frequency, std::span<double> switches) const override {
    switches[1] += 2 * std::numbers::pi * (switches[0] - new_frequency) * time;
    switches[0] = new_frequency;
  }

  [[nodiscard]] bool has_detail() const override { return true; }
  [[nodiscard]] Undersampling undersampling(const SampledMotion& motions, Switches switches) const override {
    const double turn = 2 * std::numbers::pi * switches[0] * (motions.back().time - motions.front().time);
    return {.of_waves = std::abs(turn) / tolerance::turn_in_a_stretch};
  }

  void apply(const Motion& motion, Switches switches, ForceSink& sink) const override {
    const double angle = 2 * std::numbers::pi * switches[0] * motion.time + switches[1];
    sink.add(body_, {amplitude_.x * std::sin(angle + phase_.x), amplitude_.y * std::sin(angle + phase_.y)}, motion);
  }

 private:
  Anchor body_;
  Vec2 amplitude_;
  double frequency_;
  Vec2 phase_;
};

}  // namespace

const ElementKind& periodic_kind() {
  static const ElementKind kind{
      {Section::Forces, "periodic", "Periodic force", "A sine wave on each axis.",
       force_fields({
           body_field(),
           field::required(field::vector(Periodic::amplitude, "Amplitude", "", dimension::force)),
           field::required(
               field::number(Periodic::frequency, "Frequency", "", dimension::frequency, Bounds::NotNegative)),
           field::vector(Periodic::phase, "Phase", "At t = 0, for each axis.", dimension::angle),
       })},
      [](PartReader& reader, SystemBuilder& builder) {
        builder.add_force(reader, ForceKind::Applied, std::make_unique<Periodic>(reader));
      }};
  return kind;
}

}  // namespace fb
