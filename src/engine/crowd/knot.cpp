#include "engine/crowd/knot.h"

#include "engine/core/run_failure.h"
#include "formula/input_error.h"
#include "numerics/tolerances.h"

namespace fb {

Knot::Knot(Excerpter& excerpter, std::shared_ptr<const Company> members, RunState state, double now)
    : company(std::move(members)), begins(now), system_(excerpter.cut(*company)), stepper_(*system_, QuickPaths::On) {
  for (std::size_t body = 0; body < system_->body_count(); ++body) {
    if (system_->is_free(body)) bodies.push_back(static_cast<Arena::Index>(company->nodes[body]));
  }
  state.watches.resize(system_->halts.size());
  note_motion(*system_, state.motion, state.scales);
  planned.before = std::move(state);
}

// With F₂ θ taken at its mean, what is left is at most |F₂| / 12√3 and a sixteenth of each later term.
Flier Knot::cover(std::size_t own_body) const {
  const Step& step = planned.step;
  Flier flier{{begins, planned.before.motion.position(own_body)}, system_->nodes[own_body].reach};
  if (step.terms < 3) return flier;
  const std::size_t x = 2 * own_body;
  const Vec2 bulge = step.coefficient(x, 1) + step.coefficient(x, 2) / 2;
  flier.arc.velocity = (step.coefficient(x, 0) + bulge) / step.length;
  flier.arc.acceleration = -2 * bulge / step.length / step.length;
  for (std::size_t term = 2; term < step.terms; ++term) flier.radius += extent(step.coefficient(x, term)) / 16;
  return flier;
}

bool Knot::plan(double least_reach) {
  const auto strays = [&] {
    for (std::size_t body = 0; body < system_->body_count(); ++body) {
      const double reach = system_->nodes[body].reach;
      if (cover(body).radius - reach > tolerance::stray_in_a_knot * std::max(reach, least_reach)) return true;
    }
    return false;
  };
  try {
    for (int halvings = 0; halvings < cap::halvings_in_a_knot; ++halvings) {
      stepper_.plan(planned);
      stepper_.fill_in(planned);
      if (std::isinf(least_reach) || !strays()) {
        if (bodies.size() == 1) stepper_.clear_away();
        return true;
      }
      planned.before.memory.next_length = planned.step.length / 2;
    }
  } catch (const RunFailure&) {
  } catch (const InputError&) {
  }
  stepper_.stand_still(planned);
  return false;
}

void Knot::cut_short(double now) {
  if (now >= ends()) return;
  std::vector<Passage> passages = std::exchange(planned.passages, {});
  if (now > begins) {
    stepper_.cut_short(planned, std::min(now - begins, planned.elapsed));
    planned.passages = std::move(passages);
  } else {
    stepper_.stand_still(planned);
  }
}

void Knot::go_on(double now) {
  begins = now;
  std::swap(planned.before, planned.after);
  planned.before.integrals = planned.after.integrals;
  planned.before.impacts = 0;
  planned.before.impact_loss = 0;
  planned.elapsed = 0;
}

void carry_counts(const RunState& from, RunState& to) {
  to.strain = std::max(to.strain, from.strain);
  to.stalled_events = std::max(to.stalled_events, from.stalled_events);
  to.memory.crawling_steps = std::max(to.memory.crawling_steps, from.memory.crawling_steps);
}

}  // namespace fb
