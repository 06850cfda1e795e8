#include "elements/forces/gravity.h"

#include "elements/forces/crowd_field.h"

namespace fb {
namespace {

/// F = (0, −m g); U = m g y.
class UniformGravity : public Force {
 public:
  explicit UniformGravity(const System& system) {
    for (std::size_t body = 0; body < system.body_count(); ++body) {
      if (!system.nodes[body].feels_gravity) continue;
      weights_.push_back({body, system.nodes[body].mass * system.parameters.gravity(), system.is_free(body)});
    }
  }

  void apply(const Motion& /*motion*/, Switches /*switches*/, ForceSink& sink) const override {
    for (const Weight& each : weights_) sink.add(each.body, {0, -each.weight});
  }

  [[nodiscard]] double potential(const Motion& motion, Switches /*switches*/) const override {
    double sum = 0;
    for (const Weight& each : weights_) sum += each.is_free ? each.weight * motion.position(each.body).y : 0;
    return sum;
  }

 private:
  struct Weight {
    std::size_t body;
    double weight;
    bool is_free;
  };
  std::vector<Weight> weights_;
};

/// F = G m₁ m₂ / r² between every pair; U = −G m₁ m₂ / r.
class Gravitation : public Force {
 public:
  explicit Gravitation(const System& system) : constant_(system.parameters.gravitational_constant()) {
    for (std::size_t body = 0; body < system.body_count(); ++body) masses_.push_back(system.nodes[body].mass);
    fields_.resize(masses_.size());
    constexpr std::size_t fewest_for_vectors = 24;
    if (masses_.size() >= fewest_for_vectors) crowd_.emplace(masses_);
  }

  void apply(const Motion& motion, Switches /*switches*/, ForceSink& sink) const override {
    if (crowd_) {
      crowd_->find(motion, fields_);
    } else {
      sum_pair_by_pair(motion);
    }
    for (std::size_t i = 0; i < masses_.size(); ++i) sink.add(i, (constant_ * masses_[i]) * fields_[i]);
  }

  [[nodiscard]] double potential(const Motion& motion, Switches /*switches*/) const override {
    double sum = 0;
    for (std::size_t i = 0; i < masses_.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j)
        sum -= masses_[i] * masses_[j] / norm(motion.position(j) - motion.position(i));
    }
    return constant_ * sum;
  }

 private:
  void sum_pair_by_pair(const Motion& motion) const {
    for (std::size_t i = 0; i < masses_.size(); ++i) {
      Vec2 field;
      for (std::size_t j = 0; j < i; ++j) {
        const Vec2 apart = motion.position(j) - motion.position(i);
        const double squared = dot(apart, apart);
        const Vec2 pull = (1 / (squared * std::sqrt(squared))) * apart;
        field += masses_[j] * pull;
        fields_[j] -= masses_[i] * pull;
      }
      fields_[i] = field;
    }
  }

  double constant_;
  std::vector<double> masses_;
  mutable std::vector<Vec2> fields_;
  mutable std::optional<CrowdField> crowd_;
};

}  // namespace

std::unique_ptr<const Force> uniform_gravity(const System& system) { return std::make_unique<UniformGravity>(system); }

std::unique_ptr<const Force> mutual_gravitation(const System& system) { return std::make_unique<Gravitation>(system); }

}  // namespace fb
