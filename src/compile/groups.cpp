#include "compile/groups.h"

#include <boost/pending/disjoint_sets.hpp>

#include "numerics/tolerances.h"

namespace fb {

void measure_nodes(System& system) {
  const std::size_t count = system.nodes.size();
  boost::disjoint_sets_with_storage<> sets(count);
  for (Particle& node : system.nodes) node.size = node.reach;
  for (std::size_t body = 0; body < system.body_count(); ++body) {
    if (const std::optional<Turning>& turning = system.nodes[body].turning) sets.union_set(body, turning->node);
  }
  const auto tie = [&](std::span<const std::size_t> nodes, double length) {
    std::optional<std::size_t> first;
    for (const std::size_t node : nodes) {
      if (!system.is_free(node) && !system.nodes[node].path) continue;
      system.nodes[node].size = std::max(system.nodes[node].size, length);
      first = first.value_or(node);
      sets.union_set(*first, node);
    }
  };
  for (const std::vector<std::size_t>& route : system.routes) tie(route, length_of_route(system.start, route));
  for (const AppliedConstraint& constraint : system.constraints) {
    for (std::size_t index = 0; index < constraint.rows.size(); ++index) {
      Row row;
      constraint.law->measure(index, system.start, row);
      std::vector<std::size_t> nodes;
      for (const Term& term : row.terms) nodes.push_back(term.node);
      tie(nodes, row.size);
    }
  }
  std::vector<std::optional<std::size_t>> group_of(count);
  for (std::size_t node = 0; node < count; ++node) {
    std::optional<std::size_t>& group = group_of[sets.find_set(node)];
    if (!group) group = system.group_count++;
    system.nodes[node].group = *group;
  }
  const double gravity = std::abs(system.parameters.gravity());
  system.nominal_length = gravity > 0 ? tolerance::nominal_fall * gravity : tolerance::nominal_length;
}

}  // namespace fb
