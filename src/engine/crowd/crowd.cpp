#include "engine/crowd/crowd.h"

#include <boost/pending/disjoint_sets.hpp>

#include "engine/dynamics/excerpt.h"

namespace fb {
namespace {

// Fewer than this gain little.
constexpr std::size_t least_crowd = 12;

// Of forces and of constraints alike.
template <class Visit>
void for_each_element(const System& system, const Visit& visit) {
  for (std::size_t index = 0; index < system.forces.size(); ++index) {
    if (system.forces[index].label.source) visit(system.forces[index].nodes, &Company::forces, index);
  }
  for (std::size_t index = 0; index < system.constraints.size(); ++index)
    visit(system.constraints[index].nodes, &Company::constraints, index);
}

void find_bundles(const System& system, Crowd& crowd) {
  const auto is_free = [&](std::size_t node) { return system.is_free(node); };
  boost::disjoint_sets_with_storage<> sets(system.body_count());
  for_each_element(system, [&](const std::vector<std::size_t>& nodes, auto /*list*/, std::size_t /*index*/) {
    for (const std::size_t node : nodes) {
      if (is_free(node)) sets.union_set(node, *std::ranges::find_if(nodes, is_free));
    }
  });
  crowd.bundle_of.resize(system.body_count());
  for_each_element(system, [&](const std::vector<std::size_t>& nodes, auto list, std::size_t index) {
    std::optional<std::size_t>& bundle = crowd.bundle_of[sets.find_set(*std::ranges::find_if(nodes, is_free))];
    if (!bundle) crowd.bundles.emplace_back();
    bundle = bundle.value_or(crowd.bundles.size() - 1);
    (crowd.bundles[*bundle].*list).push_back(index);
    for (const std::size_t node : nodes) add_with_angle(system, node, crowd.bundles[*bundle].nodes);
  });
  for (std::size_t body = 0; body < system.body_count(); ++body)
    crowd.bundle_of[body] = crowd.bundle_of[sets.find_set(body)];
  for (Company& bundle : crowd.bundles) sort_without_repeats(bundle.nodes);
}

// An endless curve is cut only where bodies go, so its pieces cannot be laid out beforehand.
void find_plain_bodies(const System& system, Crowd& crowd) {
  for (std::size_t body = 0; body < system.body_count(); ++body) {
    const Particle& node = system.nodes[body];
    crowd.is_plain.push_back(!node.outline && node.probes.front().offset == Vec2{} && !crowd.bundle_of[body]);
  }
  for (const auto& [pair, exception] : system.exceptions) {
    for (const PartRef part : {pair.first, pair.second}) {
      if (part.section == Section::Bodies) crowd.is_plain[part.index] = false;
    }
  }
  for (const Surface& surface : system.surfaces) {
    if (!surface.track.is_tiled()) continue;
    for (const std::size_t body : surface.bodies) crowd.is_plain[body] = false;
  }
}

}  // namespace

std::optional<Crowd> Crowd::of(const System& system) {
  Crowd crowd;
  for (std::size_t body = 0; body < system.body_count(); ++body) {
    if (system.is_free(body)) ++crowd.free_bodies;
    if (const double reach = system.nodes[body].reach; reach > 0 && system.body_contact)
      crowd.least_reach = std::min(crowd.least_reach, reach);
  }
  const bool has_events = system.body_contact || !system.surfaces.empty() ||
                          std::ranges::any_of(system.constraints, &AppliedConstraint::can_go_slack) ||
                          system.switch_count > system.forces.size();
  if (system.solver.method != Method::Auto || !system.solver.projection || crowd.free_bodies < least_crowd ||
      !has_events || !Excerpter::can_cut(system))
    return std::nullopt;
  find_bundles(system, crowd);
  for (const Company& bundle : crowd.bundles) {
    const auto is_free_body = [&](std::size_t node) { return node < system.body_count() && system.is_free(node); };
    if (crowd.is_most(static_cast<std::size_t>(std::ranges::count_if(bundle.nodes, is_free_body)))) return std::nullopt;
  }
  find_plain_bodies(system, crowd);
  for (std::size_t body = 0; body < system.body_count(); ++body)
    crowd.never_plain += !crowd.is_plain[body] && system.is_free(body) ? 1 : 0;
  return crowd;
}

}  // namespace fb
