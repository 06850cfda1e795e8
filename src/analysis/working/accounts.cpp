#include "analysis/working/accounts.h"

#include <algorithm>
#include <map>

#include "analysis/working/force_symbols.h"
#include "model/kinds.h"

namespace fb {
namespace {

using Tally = std::map<ForceLabel, double>;

double kinetic_energy_of(const BodyState& state) {
  return (state.mass * dot(state.velocity, state.velocity) + state.inertia * state.spin * state.spin) / 2;
}

struct Change {
  std::string tallied;  ///< W
  std::string held;     ///< K
  std::string axis;
  double before = 0;
  double after = 0;
  double scale = 0;
  Dimension dimension;
};

TermSum balance_of(const World& world, const Tally& tally, const Change& change, const std::string& rest) {
  const std::string unit = unit_text(change.dimension, world.units());
  const auto shown = [&](double value) {
    return bracketed_amount(std::abs(value) <= 1e-7 * change.scale ? 0 : value, unit);
  };
  TermSum balance{.sum = MathPiece() << "Σ" << variable_run(change.tallied, change.axis),
                  .result = MathPiece() << variable_run(change.held, "2" + change.axis) << " − "
                                        << variable_run(change.held, "1" + change.axis),
                  .result_substituted = shown(change.after) << " − " << shown(change.before),
                  .total = change.after - change.before,
                  .unit = unit,
                  .scale = change.scale};
  std::map<std::string, int> namesakes;
  for (const auto& [label, value] : tally) ++namesakes[force_subscript(world, label, false)];
  for (const auto& [label, value] : tally) {
    const bool tell_apart = namesakes[force_subscript(world, label, false)] > 1;
    balance.terms.push_back(
        {label, value, MathPiece() << variable_run(change.tallied, force_subscript(world, label, tell_apart)), {}});
  }
  close_balance(balance, MathPiece() << variable_run(change.tallied, rest));
  for (SumTerm& term : balance.terms) term.carries_its_sign = true;
  return balance;
}

}  // namespace

Accounts accounts_between(const PlayedRun& run, std::size_t body, double from, double until, const Monitor& monitor) {
  Replay replay(run, {.work = true, .impulse = true}, monitor);
  const Snapshot first = replay.reach(from).snapshot();
  replay.take_events();
  const Snapshot last = replay.reach(until).snapshot();
  Tally work;
  std::map<ForceLabel, Vec2> impulses;
  for (const auto& [instant, sign] : {std::pair(&first, -1.0), std::pair(&last, 1.0)}) {
    for (const ForceOnBody& force : instant->forces) {
      if (force.body == body) work[force.label] += sign * force.work;
    }
    for (const auto& [origin, impulse] : instant->impulses) {
      if (origin.first == body) impulses[origin.second] += sign * impulse;
    }
  }
  const BodyState& before = first.bodies.at(body);
  const BodyState& after = last.bodies.at(body);
  const Part& part = run.world.bodies[body];
  const std::string rest = part.get(body_key::path)    ? "drive"
                           : part.get(body_key::fixed) ? "support"
                           : before.mass != after.mass ? "exhaust"
                                                       : "error";
  const bool had_impacts = rest == "error" && std::ranges::any_of(replay.take_events(), [](const Event& event) {
                             return event.kind != EventKind::Halt;
                           });
  double energy_scale = std::max({kinetic_energy_of(before), kinetic_energy_of(after), last.kinetic_energy});
  double momentum_scale = std::max(before.mass * norm(before.velocity), after.mass * norm(after.velocity));
  for (const auto& [label, impulse] : impulses) momentum_scale = std::max(momentum_scale, norm(impulse));
  // A body at rest has no energy of its own to tell rounding error by.
  energy_scale = std::max(energy_scale, 1e-6 * momentum_scale * momentum_scale / after.mass);
  Accounts accounts{
      balance_of(run.world, work,
                 {"W", "K", "", kinetic_energy_of(before), kinetic_energy_of(after), energy_scale, dimension::energy},
                 had_impacts ? "impacts" : rest),
      {}};
  for (const auto& [name, axis] : {std::pair("x", &Vec2::x), std::pair("y", &Vec2::y)}) {
    Tally along;
    for (const auto& [label, impulse] : impulses) along[label] = impulse.*axis;
    accounts.momentum.push_back(balance_of(run.world, along,
                                           {"J", "p", name, before.mass * before.velocity.*axis,
                                            after.mass * after.velocity.*axis, momentum_scale, dimension::momentum},
                                           rest));
  }
  return accounts;
}

}  // namespace fb
