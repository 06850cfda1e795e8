#include "elements/forces/gravity.h"

#include "elements/forces/crowd_field.h"

namespace fb {
namespace {

/// F = (0, −m g); U = m g y.
class UniformGravity : public Force {
 public:
  explicit UniformGravity(const System& system) : gravity_(system.parameters.gravity()), system_(&system) {
    for (std::size_t body = 0; body < system.body_count(); ++body) {
      const Particle& node = system.nodes[body];
      if (!node.feels_gravity) continue;
      if (node.burns.empty()) {
        steady_.push_back({body, node.mass * gravity_});
      } else {
        burning_.push_back(body);
      }
    }
  }

  void apply(const Motion& motion, Switches /*switches*/, ForceSink& sink) const override {
    for_each_weight(motion.time, [&](std::size_t body, double weight) { sink.add(body, {0, -weight}); });
  }

  [[nodiscard]] double potential(const Motion& motion, Switches /*switches*/) const override {
    double sum = 0;
    for_each_weight(motion.time, [&](std::size_t body, double weight) {
      if (system_->is_free(body)) sum += weight * motion.position(body).y;
    });
    return sum;
  }

  [[nodiscard]] std::unique_ptr<ForceBatch> new_batch() const override {
    return burning_.empty() ? std::make_unique<Batch>() : nullptr;
  }

 private:
  class Batch : public ForceBatch {
   public:
    bool take(const Force& force) override {
      const auto* gravity = dynamic_cast<const UniformGravity*>(&force);
      if (gravity == nullptr) return false;
      weights_.resize(gravity->system_->body_count());
      for (const auto& [body, weight] : gravity->steady_) weights_[body].y = -weight;
      return true;
    }
    void apply(const Motion& /*motion*/, std::span<Vec2> totals) const override {
      for (std::size_t body = 0; body < weights_.size(); ++body) totals[body] += weights_[body];
    }

   private:
    std::vector<Vec2> weights_;
  };

  template <class Action>
  void for_each_weight(double time, const Action& action) const {
    for (const auto& [body, weight] : steady_) action(body, weight);
    for (const std::size_t body : burning_) action(body, system_->nodes[body].mass_at(time) * gravity_);
  }

  double gravity_;
  const System* system_;
  std::vector<std::pair<std::size_t, double>> steady_;  ///< bodies and their weights
  std::vector<std::size_t> burning_;
};

/// F = G m₁ m₂ / r² between every pair; U = −G m₁ m₂ / r.
class Gravitation : public Force {
 public:
  explicit Gravitation(const System& system) : system_(&system), constant_(system.parameters.gravitational_constant()) {
    for (std::size_t body = 0; body < system.body_count(); ++body) masses_.push_back(system.nodes[body].mass);
    fields_.resize(masses_.size());
    constexpr std::size_t fewest_for_vectors = 24;
    if (masses_.size() >= fewest_for_vectors) crowd_.emplace(masses_);
  }

  void apply(const Motion& motion, Switches /*switches*/, ForceSink& sink) const override {
    weigh(motion.time);
    if (masses_.size() == 2) return apply_to_a_pair(motion, sink);
    if (crowd_) {
      crowd_->find(motion, fields_);
    } else {
      sum_pair_by_pair(motion);
    }
    for (std::size_t i = 0; i < masses_.size(); ++i) sink.add(i, (constant_ * masses_[i]) * fields_[i]);
  }

  [[nodiscard]] double potential(const Motion& motion, Switches /*switches*/) const override {
    weigh(motion.time);
    double sum = 0;
    for (std::size_t i = 0; i < masses_.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j)
        sum -= masses_[i] * masses_[j] / norm(motion.position(j) - motion.position(i));
    }
    return constant_ * sum;
  }

 private:
  void weigh(double time) const {
    for (const std::size_t body : system_->burning) {
      masses_[body] = system_->nodes[body].mass_at(time);
      if (crowd_) crowd_->set_mass(body, masses_[body]);
    }
  }

  // The commonest case has nothing to sum, and its stages wait for every store. The division and the root run side by
  // side.
  void apply_to_a_pair(const Motion& motion, ForceSink& sink) const {
    const Vec2 apart = motion.position(1) - motion.position(0);
    const double squared = dot(apart, apart);
    const double per_squared = 1 / squared;
    const Vec2 pull =
        (per_squared * std::sqrt(squared)) * ((constant_ * masses_[0] * masses_[1] * per_squared) * apart);
    sink.add(0, pull);
    sink.add(1, -pull);
  }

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

  const System* system_;
  double constant_;
  mutable std::vector<double> masses_;
  mutable std::vector<Vec2> fields_;
  mutable std::optional<CrowdField> crowd_;
};

}  // namespace

std::unique_ptr<const Force> uniform_gravity(const System& system) { return std::make_unique<UniformGravity>(system); }

std::unique_ptr<const Force> mutual_gravitation(const System& system) { return std::make_unique<Gravitation>(system); }

}  // namespace fb
