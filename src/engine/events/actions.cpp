#include "engine/events/actions.h"
#include "engine/core/run_failure.h"
#include "engine/events/alteration.h"
#include "engine/events/blows.h"
#include "engine/events/halts.h"
#include "engine/observe/quantity.h"
#include "formula/text.h"

namespace fb {
namespace {

/// What is seen in a state as it stands. It keeps its own copy.
struct Glance {
  Glance(const System& system, RunState now, const Step& step)
      : state(std::move(now)), dynamics(system, QuickPaths::Off), seen(dynamics, state, step, 0, state.motion) {
    dynamics.adopt(state.modes, state.motion);
  }

  RunState state;
  Dynamics dynamics;
  Observation seen;
};

// Bounces made by hand come ever sooner, until the condition is never false for long enough to tell.
bool is_running_away(ActionWatch& watch, double now) {
  const double wait = now - std::exchange(watch.last_firing, now).value_or(now);
  const auto [last, earlier] = std::exchange(watch.waits, {wait, watch.waits[0]});
  watch.longest_wait = std::max(watch.longest_wait, wait);
  const double ratio = wait / last;
  return ratio < 1 && std::abs(ratio * earlier / last - 1) < tolerance::steady_shrinking &&
         wait * ratio < tolerance::shortest_wait * watch.longest_wait;
}

bool would_change_something(const Action& action, Observation& seen) {
  return !action.cut.empty() || !action.join.empty() || action.strikes() ||
         std::ranges::any_of(action.parameters, [&](const ParameterSetting& setting) {
           return setting.value->value(seen) != seen.parameters().find(setting.name);
         });
}

class ActionRounds {
 public:
  ActionRounds(Observation& before, RunState& state, EventReport& report)
      : before_(before), state_(state), report_(report) {}

  void run(const std::vector<std::size_t>& due) {
    std::vector<PartRef> fired;
    std::shared_ptr<Glance> earlier;
    for (int round = 0; round < cap::action_rounds; ++round) {
      if (round == cap::action_rounds / 2) fired.clear();
      const auto now = std::make_shared<Glance>(system(), state_, before_.step());
      const std::vector<Event> events(report_.events.begin() + std::exchange(events_seen_, std::ssize(report_.events)),
                                      report_.events.end());
      // One that waits for an event reads the values just before it, as a halt does. A condition reads those that made
      // it true.
      std::vector<std::pair<std::size_t, Observation*>> firing;
      for (std::size_t index = 0; index < system().actions.size(); ++index) {
        const Halt& trigger = system().actions[index].trigger;
        HaltWatch& watch = state_.action_watches[index];
        if ((round == 0 && std::ranges::count(due, index) > 0) || fires_on(trigger, watch, events)) {
          firing.emplace_back(index, earlier ? &earlier->seen : &before_);
        } else if (fires_in(trigger, watch, now->seen)) {
          firing.emplace_back(index, &now->seen);
        }
      }
      if (firing.empty()) return note_bounces(*now);
      for (const auto& [index, seen] : firing) {
        fire(index, *seen);
        if (std::ranges::count(fired, PartRef{Section::Actions, index}) == 0)
          fired.push_back({Section::Actions, index});
      }
      earlier = now;
    }
    std::ranges::sort(fired);
    throw RunFailure({FailureKind::EndlessEvents,
                      list_names(system(), fired) + (fired.size() > 1 ? " set one another off" : " sets itself off") +
                          " without end, while no time passes.",
                      fired});
  }

 private:
  [[nodiscard]] const System& system() const { return state_.system ? *state_.system : before_.system(); }

  // Those of the blows just given that have turned a gap round.
  void note_bounces(Glance& now) {
    for (std::size_t index = 0; index < system().actions.size(); ++index) {
      const Action& action = system().actions[index];
      ActionWatch& watch = state_.action_watches[index];
      if (watch.last_firing != state_.motion.time || !action.trigger.gap || !action.strikes()) continue;
      const auto gap_after = [&](double time, const Motion& moving) {
        Motion moved = now.state.motion;
        for (std::size_t node = 0; node < moved.size(); ++node) moved.position(node) += time * moving.velocity(node);
        Observation seen(now.dynamics, now.state, before_.step(), 0, std::move(moved));
        return action.trigger.gap->value(seen);
      };
      const double gap = gap_after(0, state_.motion);
      const double arriving = gap_after(state_.memory.first_length, before_.motion()) - gap;
      const double leaving = gap_after(state_.memory.first_length, state_.motion) - gap;
      watch.sent_back = arriving * leaving < 0 ? std::copysign(1, leaving) : 0;
    }
  }

  void fire(std::size_t index, Observation& seen) {
    const PartRef ref{Section::Actions, index};
    const Action& action = system().actions[index];
    report_.events.push_back({EventKind::Action, state_.motion.time, ref});
    if (is_running_away(state_.action_watches[index], state_.motion.time) && action.trigger.gap && action.strikes()) {
      throw RunFailure({FailureKind::EndlessEvents,
                        list_names(system(), {ref}) +
                            " fires faster and faster, without end. For bounces, give a track a restitution.",
                        {ref}});
    }
    try {
      take_effect(ref, seen);
    } catch (const InputError& error) {
      throw RunFailure({FailureKind::ImpossibleAction, error.within(place_of(system().world, ref)).what(), {ref}});
    }
  }

  void take_effect(PartRef ref, Observation& seen) {
    const std::shared_ptr<const System> keeps_it = state_.system;
    const Action& action = system().actions[ref.index];
    seen.read_parameters_from(system().parameters);
    const auto read = [&](const Quantity& quantity) {
      const double value = quantity.value(seen);
      if (!std::isfinite(value))
        throw InputError(quantity.formula() + " has no value here. " + quantity.why_undefined(seen));
      return value;
    };
    Alterations alterations = with_cuts_and_joins(action);
    for (const ParameterSetting& setting : action.parameters)
      alterations.parameters[setting.name] = read(*setting.value);
    NewVelocities velocities;
    for (const VelocitySetting& setting : action.velocities) velocities.emplace_back(&setting, read(*setting.value));
    seen.read_parameters_from(seen.system().parameters);

    if (alterations.acting != system().alterations.acting ||
        alterations.parameters != system().alterations.parameters) {
      const std::vector<Trigger> caught = alter_system(system(), std::move(alterations), state_);
      cross_event(system(), caught, {}, state_, report_, Jolt::Impact);
    }
    if (!action.strikes()) return;
    const Action& altered = system().actions[ref.index];
    if (!velocities.empty()) set_velocities(system(), ref, velocities, state_);
    if (altered.kick) give_kick(system(), ref, *altered.kick, state_);
    if (altered.burst) give_burst(system(), ref, *altered.burst, state_);
    choose_switches(system(), state_.motion, state_.modes.switches);
    cross_event(system(), {}, {}, state_, report_, Jolt::Impact);
  }

  // A constraint that one action both cuts and joins goes through being cut, and so takes its length anew.
  Alterations with_cuts_and_joins(const Action& action) {
    Alterations alterations = system().alterations;
    for (const PartRef part : action.cut) alterations.acting[part] = false;
    if (std::ranges::find_first_of(action.join, action.cut) != action.join.end())
      alter_system(system(), alterations, state_);
    for (const PartRef part : action.join) {
      if (part.section == Section::Constraints && !system().acts(part))
        alterations.joined_in[part] = std::make_shared<const Motion>(state_.motion);
      alterations.acting[part] = true;
    }
    return alterations;
  }

  Observation& before_;
  RunState& state_;
  EventReport& report_;
  std::ptrdiff_t events_seen_ = 0;
};

}  // namespace

void fire_actions(Observation& before, const std::vector<std::size_t>& due, RunState& state, EventReport& report) {
  const RunState unfired = state;
  const std::size_t events = report.events.size();
  try {
    ActionRounds(before, state, report).run(due);
  } catch (const RunFailure& error) {
    before.read_parameters_from(before.system().parameters);
    report.events.resize(events);
    state = unfired;
    state.failure = error.failure();
  }
}

std::string lost_bounce_warning(const System& system, std::size_t action) {
  return "The last bounce that " + list_names(system, {{Section::Actions, action}}) +
         " gave was too low to set it off again, so the motion went on through. For bounces, give a track a "
         "restitution.";
}

void warn_of_actions_passed_over(Observation& start, std::span<const ActionWatch> watches,
                                 std::vector<std::string>& warnings) {
  const System& system = start.system();
  for (std::size_t index = 0; index < watches.size(); ++index) {
    const Halt& trigger = system.actions[index].trigger;
    if (!trigger.gap || trigger.comparison == Comparison::Equal || watches[index].side != 0 ||
        watches[index].occurrences > 0 || !(trigger.gap->value(start) <= 0) ||
        !would_change_something(system.actions[index], start))
      continue;
    warnings.push_back("The condition " + system.world.actions[index].get(halt_key::when) +
                       " already holds at the start, and an action fires only as its condition becomes true. To act at "
                       "once, wait for t = " +
                       rounded_text(system.start.time) + ".");
  }
}

}  // namespace fb
