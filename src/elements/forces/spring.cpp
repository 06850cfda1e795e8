#include <Eigen/Core>
#include <array>

#include "elements/element.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

/// Tension T = k (r − length) + damping · dr/dt; U = ½ k (r − length)².
/// A one-way spring has two switches: whether it is strained its way, and whether T has its sign.
class Spring : public Force {
 public:
  enum class Acts { Both, Pull, Push };
  static constexpr Key<Scalar> damping{"damping"};
  static constexpr Key<std::string> acts{"acts"};

  Spring(const PartReader& reader, Span span)
      : span_(span),
        stiffness_(reader.number(key::stiffness)),
        length_(reader.optional_number(key::length).value_or(norm(span.apart(reader.system().start)))),
        damping_(reader.number(damping)),
        acts_(reader.choice<Acts>(acts)) {}

  [[nodiscard]] std::size_t switch_count() const override { return acts_ == Acts::Both ? 0 : 2; }

  void choose_switches(const Motion& motion, std::span<double> switches) const override {
    for (std::size_t i = 0; i < switches.size(); ++i) switches[i] = engagement(i, motion) > 0 ? 1 : -1;
  }

  [[nodiscard]] double margin(std::size_t index, const Motion& motion, Switches switches) const override {
    // A spring that something else holds at its length must not switch on every rounding error.
    const double dead_band = tolerance::spring_dead_band * length_ * (index == 0 ? 1 : stiffness_);
    return index == 1 && switches[0] < 0 ? infinity : switches[index] * engagement(index, motion) + dead_band;
  }

  void apply(const Motion& motion, Switches switches, ForceSink& sink) const override {
    if (is_acting(switches))
      sink.add_pair(span_.first, span_.second, -tension(motion) * direction(span_.apart(motion)), motion);
  }

  [[nodiscard]] double potential(const Motion& motion, Switches switches) const override {
    const double extension = norm(span_.apart(motion)) - length_;
    return switches.empty() || switches[0] > 0 ? stiffness_ * extension * extension / 2 : 0;
  }

  // One that lets go while it is strained loses what it held.
  [[nodiscard]] double dissipation(const Motion& motion, Switches switches) const override {
    const Vec2 apart = span_.apart(motion);
    const double stretching = dot(direction(apart), span_.parting(motion));
    if (is_acting(switches)) return damping_ * stretching * stretching;
    return switches[0] > 0 ? -stiffness_ * (norm(apart) - length_) * stretching : 0;
  }

  [[nodiscard]] std::optional<LinkState> link(const Motion& motion, Switches switches) const override {
    LinkState state = span_.link(motion, LinkShape::Coil, is_acting(switches) ? tension(motion) : 0);
    state.rest_length = length_;
    state.slack = !is_acting(switches);
    return state;
  }

  [[nodiscard]] std::unique_ptr<ForceBatch> new_batch() const override { return std::make_unique<Batch>(); }

 private:
  // Springs go two by two, so that their square roots and quotients take one instruction each.
  class Batch : public ForceBatch {
   public:
    bool take(const Force& force) override {
      const auto* spring = dynamic_cast<const Spring*>(&force);
      if (spring == nullptr || spring->span_.first.is_off_centre() || spring->span_.second.is_off_centre())
        return false;
      const auto lane = count_++ % 2;
      if (lane == 0) twins_.emplace_back();
      twins_.back().spans.at(lane) = {spring->span_.first.node, spring->span_.second.node};
      twins_.back().stiffness[lane] = spring->stiffness_;
      twins_.back().length[lane] = spring->length_;
      twins_.back().damping[lane] = spring->damping_;
      is_damped_ = is_damped_ || spring->damping_ > 0;
      return true;
    }

    void apply(const Motion& motion, std::span<Vec2> totals) const override {
      for (const Twin& twin : twins_) {
        const auto& [one, two] = twin.spans;
        const Vec2 first = one.apart(motion);
        const Vec2 second = two.apart(motion);
        const Lanes distance =
            Lanes(dot(first, first), dot(second, second)).max(std::numeric_limits<double>::min()).sqrt();
        Lanes tension = twin.stiffness * (distance - twin.length);
        if (is_damped_)
          tension += twin.damping * Lanes(dot(first, one.parting(motion)), dot(second, two.parting(motion))) / distance;
        const Lanes per_length = tension / distance;
        totals[one.first] -= per_length[0] * first;
        totals[one.second] += per_length[0] * first;
        totals[two.first] -= per_length[1] * second;
        totals[two.second] += per_length[1] * second;
      }
    }

   private:
    using Lanes = Eigen::Array2d;
    struct Centres {
      std::size_t first = 0;
      std::size_t second = 0;

      [[nodiscard]] Vec2 apart(const Motion& motion) const { return motion.position(first) - motion.position(second); }
      [[nodiscard]] Vec2 parting(const Motion& motion) const {
        return motion.velocity(first) - motion.velocity(second);
      }
    };
    struct Twin {
      std::array<Centres, 2> spans;
      Lanes stiffness = Lanes::Zero();
      Lanes length = Lanes::Zero();
      Lanes damping = Lanes::Zero();
    };
    std::vector<Twin> twins_;
    Eigen::Index count_ = 0;
    bool is_damped_ = false;
  };

  static bool is_acting(Switches switches) { return switches.empty() || (switches[0] > 0 && switches[1] > 0); }

  [[nodiscard]] double tension(const Motion& motion) const {
    const Vec2 apart = span_.apart(motion);
    const double distance = norm(apart);
    const double stretching = distance > 0 ? dot(apart, span_.parting(motion)) / distance : 0;
    return stiffness_ * (distance - length_) + damping_ * stretching;
  }

  [[nodiscard]] double engagement(std::size_t index, const Motion& motion) const {
    const double pull = index == 0 ? norm(span_.apart(motion)) - length_ : tension(motion);
    return acts_ == Acts::Pull ? pull : -pull;
  }

  Span span_;
  double stiffness_;
  double length_;
  double damping_;
  Acts acts_;
};

}  // namespace

const ElementKind& spring_kind() {
  static const ElementKind kind{
      {Section::Forces, "spring", "Spring", "Pulls when stretched and pushes when compressed.",
       force_fields(field::join({
           {
               between_field(),
               field::required(
                   field::number(key::stiffness, "Stiffness", "k.", dimension::stiffness, Bounds::NotNegative)),
               field::number(key::length, "Rest length", "If empty, the starting distance.", dimension::length,
                             Bounds::NotNegative),
               field::number(Spring::damping, "Damping", "Force per speed of stretching.", dimension::damping,
                             Bounds::NotNegative, 0),
               field::choice(Spring::acts, "Acts", "A rubber band only pulls; a buffer only pushes.",
                             {"both", "pull", "push"}),
           },
           solid_fields(),
       }))},
      [](PartReader& reader, SystemBuilder& builder) {
        const Span span = Span::read(reader);
        builder.add_force(reader, ForceKind::Spring, std::make_unique<Spring>(reader, span));
        builder.add_chord(reader, span.first, span.second);
        builder.add_solid(reader, span.first, span.second);
      }};
  return kind;
}

}  // namespace fb
