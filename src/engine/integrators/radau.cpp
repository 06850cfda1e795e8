#include "engine/integrators/radau.h"

#include <algorithm>

#include "numerics/tolerances.h"

namespace fb {
namespace {

using Stages = std::array<Vec2, Collocation::stages>;

Stages component_of(const std::vector<Vec2>& all, std::size_t component, std::size_t size) {
  Stages values;
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = all[i * size + component];
  return values;
}

Vec2 weighed(const Collocation::Row& weights, const Stages& values) {
  Vec2 sum;
  for (std::size_t i = 0; i < values.size(); ++i) sum += weights[i] * values[i];
  return sum;
}

}  // namespace

Radau::Radau(const System& system, double tolerance)
    : method_(radau_collocation()),
      judge_(system, tolerance),
      longest_share_(has_no_events(system) ? 1 : longest_share(system)) {}

// The last step's polynomial, carried on.
void Radau::guess(const Step* last, const Step& step) {
  size_ = step.start.phase.size();
  changes_.assign(Collocation::stages * size_, {});
  rates_.resize(changes_.size());
  error_.resize(size_);
  for (std::size_t i = 0; last != nullptr && i < Collocation::stages; ++i) {
    const double elapsed = step.start.time - last->start.time + method_.nodes[i] * step.length;
    for (std::size_t component = 0; component < size_; ++component)
      changes_[i * size_ + component] = last->component_at(component, elapsed) - step.start.phase[component];
  }
}

bool Radau::evaluate(Dynamics& dynamics, const Step& step, double theta, std::span<const Vec2> change,
                     std::span<Vec2> rate) {
  moved_.time = step.start.time + theta * step.length;
  moved_.phase.resize(size_);
  for (std::size_t i = 0; i < size_; ++i) moved_.phase[i] = step.start.phase[i] + change[i];
  return dynamics.rate(moved_, rate);
}

// One round of Newton's method on  rate(start + Z) = slopes·Z / h.  In the eigenvectors of `slopes` the stages come
// apart. It leaves the largest correction of each component as the error.
bool Radau::correct(Dynamics& dynamics, const Step& step) {
  for (std::size_t i = 0; i < Collocation::stages; ++i) {
    if (!evaluate(dynamics, step, method_.nodes[i], stage(changes_, i), stage(rates_, i))) return false;
  }
  for (ComplexPhase& share : shares_) {
    share.real.resize(size_);
    share.imaginary.resize(size_);
  }
  const double inverse_length = 1 / step.length;
  for (std::size_t component = 0; component < size_; ++component) {
    const Stages changes = component_of(changes_, component, size_);
    Stages misses = component_of(rates_, component, size_);
    for (std::size_t i = 0; i < misses.size(); ++i) misses[i] -= inverse_length * weighed(method_.slopes[i], changes);
    for (std::size_t k = 0; k < Collocation::modes; ++k) {
      Vec2 real;
      Vec2 imaginary;
      for (std::size_t i = 0; i < misses.size(); ++i) {
        real += method_.to_mode[k][i].real() * misses[i];
        imaginary += method_.to_mode[k][i].imag() * misses[i];
      }
      shares_[k].real[component] = real;
      shares_[k].imaginary[component] = imaginary;
    }
  }
  for (std::size_t k = 0; k < Collocation::modes; ++k) solvers_[k].solve(shares_[k]);
  for (std::size_t component = 0; component < size_; ++component) {
    Vec2 largest;
    for (std::size_t i = 0; i < Collocation::stages; ++i) {
      Vec2 correction;
      for (std::size_t k = 0; k < Collocation::modes; ++k) {
        const std::complex<double> weight = method_.from_mode[k][i];
        correction += weight.real() * shares_[k].real[component] - weight.imag() * shares_[k].imaginary[component];
      }
      changes_[i * size_ + component] += correction;
      if (!(extent(correction) <= extent(largest))) largest = correction;
    }
    error_[component] = largest;
  }
  return true;
}

double Radau::error_ratio(const System& system, const Scales& scales, const StepMemory& memory, const Step& step) {
  const auto error = [&, inverse_length = 1 / step.length](std::size_t node) {
    return std::array{inverse_length * error_[2 * node], inverse_length * error_[2 * node + 1]};
  };
  return judge_.error_ratio(system, scales, step, stage(changes_, Collocation::stages - 1), memory.first_length, error,
                            [](std::size_t) { return std::array<Vec2, 2>{}; });
}

Radau::Convergence Radau::converge(Dynamics& dynamics, const Scales& scales, const StepMemory& memory,
                                   const Step& step) {
  const std::shared_ptr<const Linearised>& linearised = memory.stiffness.linearised;
  for (std::size_t k = 0; k < Collocation::modes; ++k) {
    if (!solvers_[k].factor(linearised, method_.eigenvalues[k] / step.length)) return {};
  }
  linearised->find_noise(scales, step.start, method_.eigenvalues[0].real() / step.length,
                         judge_.reads_the_clock(dynamics.system()) ? step.start.time : 0, judge_.noise);
  guess(memory.stiffness.last_step.get(), step);
  double last = infinity;
  for (int round = 0; round < cap::newton_rounds && correct(dynamics, step); ++round) {
    const double size = error_ratio(dynamics.system(), scales, memory, step);
    const double shrinking = size / std::exchange(last, size);
    // The first round mends the guess, which says little of how the later ones will go.
    const double left = round < 2 ? size * std::max(shrinking, round == 0 ? 1 : 0.01) : size * shrinking;
    if (left < tolerance::newton_share) return {true, shrinking};
    // Corrections that have stopped shrinking within what is allowed are rounding.
    if (round > 1 && !(shrinking < 0.5)) return {size < 1, 0};
  }
  return {};
}

// How far the polynomial misses the equations between its nodes. Divided by σ − ∂rate/∂phase, that is its error there
// in the slow motions and the stiff ones alike. An estimate at a node would pass a long step through a stiff motion
// whose inside, from which events and graphs are read, is wrong.
bool Radau::estimate_error(Dynamics& dynamics, const Step& step) {
  ComplexPhase& miss = shares_[0];
  for (std::size_t i = 0; i < size_; ++i) error_[i] = weighed(method_.probe_value, component_of(changes_, i, size_));
  if (!evaluate(dynamics, step, method_.probe, error_, miss.real)) return false;
  for (std::size_t i = 0; i < size_; ++i)
    miss.real[i] -= weighed(method_.probe_slope, component_of(changes_, i, size_)) / step.length;
  std::ranges::fill(miss.imaginary, Vec2{});
  solvers_[0].solve(miss);
  error_ = miss.real;
  return true;
}

void Radau::fit(Step& step) {
  step.terms = Collocation::stages;
  step.coefficients.resize(step.terms * size_);
  for (std::size_t component = 0; component < size_; ++component) {
    Stages bulges = component_of(changes_, component, size_);
    const Vec2 whole = step.coefficient(component, 0) = bulges.back();
    for (std::size_t i = 0; i < bulges.size(); ++i) bulges[i] -= method_.nodes[i] * whole;
    for (std::size_t term = 1; term < step.terms; ++term)
      step.coefficient(component, term) = weighed(method_.nested[term], bulges);
  }
}

bool Radau::take(Dynamics& dynamics, const Scales& scales, StepMemory& memory, Step& step, int tries, double leniency) {
  Stiffness& stiffness = memory.stiffness;
  judge_.excuses_ringing = leniency > 1;
  const System& system = dynamics.system();
  constexpr std::size_t largest_envelope = 5'000'000;  // about a gigabyte
  if (stiffness.sparsity_in(dynamics)->envelope > largest_envelope) return false;
  const auto [shortest, longest] = memory.length_limits(system, step.start.time, longest_share_);
  step.length = std::max(std::min(memory.next_length, longest), 4 * shortest);
  // A step of the same length has its matrices ready.
  if (const Step* last = stiffness.last_step.get(); last != nullptr && stiffness.linearised)
    step.length = last->length <= step.length && step.length < 1.3 * last->length ? last->length : step.length;
  bool is_fresh = false;
  for (int tried = 0; tried < tries && step.length > shortest; ++tried) {
    if (!stiffness.linearised) {
      stiffness.linearised =
          std::make_shared<const Linearised>(dynamics, stiffness.sparsity_in(dynamics), scales, step.start);
      stiffness.fastest_rate = stiffness.linearised->fastest_rate;
      is_fresh = true;
      stiffness.age = 0;
    }
    const Convergence convergence = converge(dynamics, scales, memory, step);
    if (!convergence.is_reached || !estimate_error(dynamics, step)) {
      if (!is_fresh) stiffness.linearised.reset();
      if (is_fresh) step.length /= 2;
      continue;
    }
    const double error = error_ratio(system, scales, memory, step);
    const double factor = 0.85 * std::pow(error, -1.0 / (Collocation::stages + 1));
    if (error > leniency) {
      step.length *= std::clamp(factor, 0.1, 0.9);
      continue;
    }
    fit(step);
    const bool has_strained = tried > 1 || (is_fresh && convergence.shrinking > 0.05);
    memory.next_length = step.length * std::clamp(factor, error > 1 ? 1.0 : 0.0, has_strained ? 1.0 : 6.0);
    memory.crawling_steps = judge_.is_crawling(scales, step) ? memory.crawling_steps + 1 : 0;
    // An old matrix also filters the error badly, and so shortens steps that converge well.
    const double cost = stiffness.sparsity->cost;
    if (convergence.shrinking > std::min(5e-4 * cost, 0.05) || ++stiffness.age > cost) stiffness.linearised.reset();
    stiffness.last_step = std::make_shared<const Step>(step);
    return true;
  }
  memory.next_length = step.length;
  return false;
}

}  // namespace fb
