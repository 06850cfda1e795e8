#include "engine/integrators/integrator.h"

#include <algorithm>

#include "engine/integrators/adaptive.h"
#include "engine/integrators/runge_kutta.h"
#include "engine/integrators/sparsity.h"
#include "engine/integrators/switching.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

/// Takes steps of one length, but for the approach to where a formula ends.
class FixedStep : public Integrator {
 public:
  void take(Dynamics& dynamics, const Scales& scales, StepMemory& memory, Step& step) final {
    step.length = dynamics.system().solver.dt;
    while (!advance(dynamics, memory, step)) {
      if (most_coarse_steps(memory.coarseness) > 0) fail_as_blown_up(dynamics.system(), memory.coarseness, step.start);
      if (step.length < memory.coasting_time(dynamics.system(), step.start.time))
        dynamics.fail_as_not_finite(Motion(last_evaluated()));
      step.length /= 2;
      memory.restart(0, step.length);
    }
    if (step.length < dynamics.system().solver.dt) memory.restart(0, step.length);
    judge_coarseness(dynamics.system(), scales, step, memory.coarseness);
  }

 private:
  /// False if a rate is not finite.
  virtual bool advance(Dynamics& dynamics, StepMemory& memory, Step& step) = 0;
  [[nodiscard]] virtual const Motion& last_evaluated() const = 0;
};

class FixedRungeKutta : public FixedStep {
 public:
  explicit FixedRungeKutta(const Tableau& tableau) : method_(tableau) {}

 private:
  bool advance(Dynamics& dynamics, StepMemory& /*memory*/, Step& step) override {
    method_.begin(dynamics, step.start);
    return method_.attempt(dynamics, step) && method_.finish(dynamics, step);
  }
  [[nodiscard]] const Motion& last_evaluated() const override { return method_.stage(); }

  RungeKutta method_;
};

/// Methods that weigh accelerations a₀, a₁, … (newest first):  Δv = h Σ velocityᵢ·aᵢ,  Δx = h v + h² Σ positionᵢ·aᵢ.
/// The corrector's a₀ is the acceleration at the predicted end.
struct Weights {
  std::vector<double> velocity;
  std::vector<double> position;
};

class PredictorCorrector : public FixedStep {
 public:
  PredictorCorrector(Weights predictor, Weights corrector, Corrector mode)
      : predictor_(std::move(predictor)), corrector_(std::move(corrector)), mode_(mode), starter_(fehlberg_tableau()) {}

 private:
  bool advance(Dynamics& dynamics, StepMemory& memory, Step& step) override {
    std::vector<std::vector<Vec2>>& rates = memory.past_rates;
    const std::size_t depth = predictor_.velocity.size();
    if (rates.size() < depth) rates.emplace_back();
    std::rotate(rates.begin(), rates.end() - 1, rates.end());
    if (memory.coming_rate.empty()) {
      starter_.begin(dynamics, step.start);
      rates.front().assign(starter_.start_rate().begin(), starter_.start_rate().end());
    } else {
      rates.front() = memory.coming_rate;
      for (std::size_t x = 0; x < step.start.phase.size(); x += 2) rates.front()[x] = step.start.phase[x + 1];
    }
    if (rates.size() < depth) {
      const bool finite = starter_.attempt(dynamics, step) && starter_.finish(dynamics, step);
      end_ = starter_.stage();
      return finite;
    }

    std::vector<const std::vector<Vec2>*>& weighed = weighed_;
    weighed.clear();
    for (const std::vector<Vec2>& rate : rates) weighed.push_back(&rate);
    move_to_end(step, predictor_, weighed);
    end_rate_.resize(end_.phase.size());
    if (!dynamics.rate(end_, end_rate_)) return false;
    if (!corrector_.velocity.empty()) {
      weighed.insert(weighed.begin(), &end_rate_);
      move_to_end(step, corrector_, weighed);
      for (std::size_t x = 0; x < end_.phase.size(); x += 2) end_rate_[x] = end_.phase[x + 1];
    }
    if (mode_ == Corrector::Pec) memory.coming_rate = end_rate_;
    step.fit_cubic(depth > 1 ? 5 : 3, change_, rates.front(), end_rate_);
    if (depth > 1) step.raise_to_quintic(rates.front(), end_rate_);
    return true;
  }

  void move_to_end(const Step& step, const Weights& weights, const std::vector<const std::vector<Vec2>*>& rates) {
    const double h = step.length;
    end_ = step.start;
    end_.time += h;
    change_.resize(end_.phase.size());
    for (std::size_t x = 0, v = 1; x < end_.phase.size(); x += 2, v += 2) {
      change_[x] = h * step.start.phase[v];
      change_[v] = {};
      for (std::size_t i = 0; i < weights.velocity.size(); ++i) {
        change_[x] += (h * h * weights.position[i]) * (*rates[i])[v];
        change_[v] += (h * weights.velocity[i]) * (*rates[i])[v];
      }
      end_.phase[x] += change_[x];
      end_.phase[v] += change_[v];
    }
  }

  [[nodiscard]] const Motion& last_evaluated() const override { return end_; }

  Weights predictor_;
  Weights corrector_;
  Corrector mode_;
  RungeKutta starter_;
  Motion end_;
  std::vector<const std::vector<Vec2>*> weighed_;
  std::vector<Vec2> end_rate_;
  std::vector<Vec2> change_;
};

Weights over(double velocity_divisor, std::vector<double> velocity, double position_divisor,
             std::vector<double> position) {
  for (double& weight : velocity) weight /= velocity_divisor;
  for (double& weight : position) weight /= position_divisor;
  return {std::move(velocity), std::move(position)};
}

}  // namespace

const std::shared_ptr<const Sparsity>& Stiffness::sparsity_in(Dynamics& dynamics) {
  if (!sparsity) sparsity = std::make_shared<const Sparsity>(dynamics.system(), dynamics.islands());
  return sparsity;
}

std::pair<double, double> StepMemory::length_limits(const System& system, double time, double longest_share) const {
  return {
      std::max(16 * std::numeric_limits<double>::epsilon() * std::abs(time), tolerance::shortest_step * first_length),
      std::max(first_length, longest_share * (time - system.start.time))};
}

double StepMemory::coasting_time(const System& system, double time) const {
  return std::max(tolerance::coasting_time * std::max(time - system.start.time, first_length),
                  tolerance::finest_stretch * std::numeric_limits<double>::epsilon() * std::abs(time));
}

// Events tend to follow each other at like intervals, and a step far past the next one is wasted.
void StepMemory::restart(double elapsed, double length) {
  past_rates.clear();
  coming_rate.clear();
  carry.clear();
  follows_an_event = true;
  has_had_a_step = false;
  event_interval = std::isinf(event_interval) ? elapsed : 0.8 * event_interval + 0.2 * elapsed;
  stiffness.sparsity.reset();
  stiffness.linearised.reset();
  stiffness.last_step.reset();
  if (stiffness.stepping == Stiffness::Stepping::Trial) stiffness.stepping = Stiffness::Stepping::Explicit;
  next_length = std::min(next_length, std::max({8 * elapsed, length / 2, least_next_length}));
}

bool can_coast(const Scales& scales, std::span<const Vec2> rate, double time) {
  for (std::size_t node = 0; node < scales.size(); ++node) {
    if (norm(rate[2 * node + 1]) * time > tolerance::coasting_gain * scales[node].typical_speed()) return false;
  }
  return true;
}

std::unique_ptr<Integrator> make_integrator(const System& system) {
  const SolverSettings& settings = system.solver;
  if (settings.tolerance && settings.method == Method::Rkf45)
    return std::make_unique<Adaptive>(system, fehlberg_tableau(), *settings.tolerance);
  if (settings.tolerance && (settings.method == Method::Radau || can_be_stiff(system)))
    return switching_integrator(system, *settings.tolerance);
  if (settings.tolerance) return std::make_unique<Adaptive>(system, dormand_prince_tableau(), *settings.tolerance);
  switch (settings.method) {
    // Adams: the polynomial through the accelerations, integrated once for velocity and twice for position.
    case Method::Pc4:
      return std::make_unique<PredictorCorrector>(over(24, {55, -59, 37, -9}, 360, {323, -264, 159, -38}),
                                                  over(24, {9, 19, -5, 1}, 360, {38, 171, -36, 7}), settings.corrector);
    case Method::Pc3:
      return std::make_unique<PredictorCorrector>(over(12, {23, -16, 5}, 24, {19, -10, 3}),
                                                  over(12, {5, 8, -1}, 24, {3, 10, -1}), settings.corrector);
    // Velocity Verlet. Forces that depend on velocity see v + h·a, which keeps it of second order.
    case Method::Verlet:
      return std::make_unique<PredictorCorrector>(Weights{{1}, {0.5}}, Weights{{0.5, 0.5}, {0, 0.5}}, Corrector::Pece);
    case Method::SymplecticEuler:
      return std::make_unique<PredictorCorrector>(Weights{{1}, {1}}, Weights{}, Corrector::Pece);
    case Method::Rk4: return std::make_unique<FixedRungeKutta>(rk4_tableau());
    case Method::Midpoint: return std::make_unique<FixedRungeKutta>(midpoint_tableau());
    case Method::Euler: return std::make_unique<FixedRungeKutta>(euler_tableau());
    case Method::Auto:
    case Method::Radau:
    case Method::Rkf45: break;
  }
  return std::make_unique<FixedRungeKutta>(fehlberg_tableau());
}

}  // namespace fb
