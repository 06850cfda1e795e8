#include "engine/events/start_warnings.h"

#include <algorithm>

#include "formula/text.h"
#include "model/edits.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

// Every new world has collisions on, which says nothing of the bodies on a rope or a rod.
bool expects_impacts(const World& world) {
  const auto is_loose = [&](const Part& body) {
    return !body.get(body_key::pulley) &&
           std::ranges::none_of(world.constraints, [&](const Part& link) { return is_tied_to(link, body.name()); });
  };
  const auto awaits_one = [](const Part& halt) { return halt.get(halt_key::on) == "collide"; };
  return world.settings.has_members_of(settings_key::collisions.name) || std::ranges::any_of(world.halts, awaits_one) ||
         std::ranges::count_if(world.bodies, is_loose) > 1;
}

void warn_if_nothing_can_collide(const System& system, std::vector<std::string>& warnings) {
  if (system.body_contact && system.body_count() > 1 && system.solids.empty() &&
      std::ranges::all_of(system.nodes, [](const Particle& node) { return node.reach == 0; }) &&
      expects_impacts(system.world))
    warnings.emplace_back("Collisions are on, but no body has a radius, so they pass through each other.");
  const Part& settings = system.world.settings;
  if (system.body_count() == 1 && system.solids.empty() && !system.surfaces.empty() &&
      settings.get(settings_key::collision_model) != "soft" &&
      (settings.has(settings_key::collision_friction) || settings.has(settings_key::collision_restitution)))
    warnings.emplace_back("The friction and restitution of collisions are between bodies. Give the track its own.");
}

void warn_if_orbits_fall(const System& system, std::vector<std::string>& warnings) {
  const Part& settings = system.world.settings;
  if (settings.get(settings_key::gravitation) && !settings.has(settings_key::gravity) &&
      system.parameters.gravity() != 0 && system.constraints.empty() && system.surfaces.empty())
    warnings.emplace_back("Uniform gravity acts as well as gravitation. For bodies in space, set gravity to 0.");
}

// `component` is 0 for positions and 1 for velocities.
template <class Allowance>
void warn_if_changed(const System& system, const Motion& motion, std::size_t component, const Allowance& allowance,
                     std::vector<std::string>& warnings) {
  std::vector<PartRef> changed;
  for (std::size_t body = 0; body < system.body_count(); ++body) {
    const std::size_t index = 2 * body + component;
    if (norm(motion.phase[index] - system.start.phase[index]) > 10 * allowance(body)) changed.push_back(body_ref(body));
  }
  if (changed.empty()) return;
  const std::size_t first = 2 * changed.front().index + component;
  const Vec2 now = motion.phase[first];
  const double noise = tolerance::typed_digits * std::max(norm(now), norm(system.start.phase[first]));
  const auto text = [noise](double value) { return rounded_text(std::abs(value) < noise ? 0 : value); };
  warnings.push_back(std::string("The starting ") + (component == 0 ? "position" : "velocity") + " of " +
                     list_names(system, changed) +
                     " broke a constraint, and was changed to the nearest that does not: (" + text(now.x) + ", " +
                     text(now.y) + ")" + (changed.size() > 1 ? " for " + system.name_of(changed.front()) : "") + ".");
}

bool has_value_near_bodies(const System& system, const Track& track) {
  std::vector<PieceId> pieces;
  if (!track.is_tiled()) return true;
  for (const double widths : {1, 30}) {
    for (std::size_t body = 0; body < std::max<std::size_t>(system.body_count(), 1) && pieces.empty(); ++body) {
      const double x = body < system.body_count() ? system.start.position(body).x : 0;
      track.find_pieces({{x - widths * track.size(), -infinity}, {x + widths * track.size(), infinity}}, pieces);
    }
  }
  return !pieces.empty();
}

}  // namespace

// Nine digits of its coordinates or of its size, or nine decimals near the origin; but never a visible part of its
// size.
double typing_error(const System& system, std::size_t node) {
  const double from_origin = norm(system.start.position(node));
  const double size = system.nodes[node].size;
  const double decimals = std::min(100 * from_origin, std::abs(system.parameters.gravity()) / 2);
  const double error = tolerance::typed_digits * std::max({from_origin, size, decimals});
  return size > 0 ? std::min(error, tolerance::jump * size) + tolerance::coordinate_rounding * from_origin
                  : error + tolerance::typed_zero;
}

void warn_of_likely_slips(const System& system, std::vector<std::string>& warnings) {
  warnings.insert(warnings.end(), system.warnings.begin(), system.warnings.end());
  warn_if_nothing_can_collide(system, warnings);
  warn_if_orbits_fall(system, warnings);
}

void warn_if_moved(const System& system, const Motion& motion, std::vector<std::string>& warnings) {
  warn_if_changed(
      system, motion, 0, [&](std::size_t body) { return typing_error(system, body); }, warnings);
}

void warn_if_restrained(const System& system, const Motion& motion, std::vector<std::string>& warnings) {
  std::vector<double> top_speeds(system.group_count);
  for (std::size_t body = 0; body < system.body_count(); ++body) {
    double& top = top_speeds[system.nodes[body].group];
    top = std::max(top, norm(system.start.velocity(body)));
  }
  const auto allowance = [&](std::size_t body) {
    return tolerance::typed_digits * top_speeds[system.nodes[body].group];
  };
  warn_if_changed(system, motion, 1, allowance, warnings);
  for (std::size_t body = 0; body < system.body_count(); ++body) {
    const Anchor centre = system.centre_of(body);
    const double typed = centre.spin(system.start);
    if (typed == 0 || std::abs(centre.spin(motion) - typed) <= 10 * tolerance::typed_digits * std::abs(typed)) continue;
    warnings.push_back("The starting angular velocity of " + system.name_of(body_ref(body)) +
                       " broke a constraint, and was changed to " + rounded_text(centre.spin(motion)) +
                       ". To keep it, give the centre of mass the velocity that goes with it.");
  }
}

void warn_if_redundant(const System& system, const RunState& state, std::vector<std::string>& warnings) {
  std::vector<Contact> constraints = state.modes.contacts;
  constraints.resize(system.constraint_row_count());
  for (Island& island : closed_islands(system, constraints, state.motion)) {
    island.judge_rank();
    if (!island.rows().has_dependent_rows() || island.free_nodes().empty()) continue;
    warnings.push_back("How " + list_names(system, parts_in(constraints, island)) +
                       " share their load is not unique: the split with the least squared tensions is shown.");
  }
}

void warn_of_missing_tracks(const System& system, std::vector<std::string>& warnings) {
  for (std::size_t index = 0; index < system.surfaces.size(); ++index) {
    try {
      if (has_value_near_bodies(system, system.surfaces[index].track)) continue;
    } catch (const InputError&) {
      continue;  // The run says why if a body goes there.
    }
    warnings.push_back("The formula of " + system.name_of({Section::Tracks, index}) + " has no value near the bodies.");
  }
}

}  // namespace fb
