// How points are grouped into islands, and seated among the solver's rows.
#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

#include "engine/solver/island.h"
#include "numerics/tolerances.h"

namespace fb {

Island Island::of(const System& system, Buffer<ContactPoint> members) {
  Buffer<Index> is_used(system.nodes.size());
  for (const ContactPoint& point : members) {
    for (const Term& term : point.rows.terms) is_used[term.node] = 1;
  }
  Buffer<std::size_t> free_nodes;
  for (std::size_t node = 0; node < is_used.size(); ++node) {
    if (is_used[node] != 0 && system.is_free(node)) free_nodes.push_back(node);
  }
  return {system, std::move(members), std::move(free_nodes), is_used};
}

Island::Island(const System& system, Buffer<ContactPoint> members, Buffer<std::size_t> free_nodes,
               std::span<std::uint32_t> bodies)
    : points(std::move(members)),
      system_(&system),
      free_nodes_(std::move(free_nodes)),
      loses_mass_(std::ranges::any_of(
          system.burning, [&](std::size_t body) { return std::ranges::binary_search(free_nodes_, body); })) {
  number_bodies(bodies);
  lay_out_rows(bodies);
  rows_.set_inverse_masses(inverse_masses(0));
}

// The node of an angle comes after that of its centre.
void Island::number_bodies(std::span<Index> bodies) {
  bodies_.reserve(free_nodes_.size());
  for (const std::size_t node : free_nodes_) {
    const Particle& own = system_->nodes[node];
    const std::size_t centre = own.is_angle ? own.owner.index : node;
    const bool joins = own.is_angle && bodies[centre] < bodies_.size() && bodies_[bodies[centre]].centre == centre;
    bodies[node] = joins ? bodies[centre] : static_cast<Index>(bodies_.size());
    Body& body = joins ? bodies_[bodies[node]] : bodies_.emplace_back();
    (own.is_angle ? body.angle : body.centre) = static_cast<Index>(node);
    (own.is_angle ? body.angle_mass : body.mass) = own.mass;
  }
}

// A point has a block to itself, except that two smooth rows on the same nodes, as a pin has, share one. A route may
// pass one node twice.
//
// A row of discs that is θ off straight holds by θ² without friction, but wedges by μθ with it, which calls for softer
// springs. A path's drag on a stuck point shows only against stiff ones.
void Island::lay_out_rows(std::span<const Index> bodies) {
  const auto is_single = [](const ContactPoint& point) { return point.law.two_sided && !point.law.is_rough(); };
  Buffer<TermPlace> places;
  places.reserve(2 * points.size());
  targets_.reserve(4 * points.size());
  seats_.reserve(points.size());
  Index blocks = 0;
  bool can_wedge = false;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const bool shares =
        i > 0 && is_single(points[i]) && seats_.back().row % 2 == 0 && is_single(points[i - 1]) &&
        std::ranges::equal(points[i].rows.terms, points[i - 1].rows.terms, {}, &Term::node, &Term::node);
    Seat seat{shares ? seats_.back().row + 1 : 2 * blocks++,
              shares ? seats_.back().first_term : static_cast<Index>(places.size())};
    if (shares) seat.shares_a_block = seats_.back().shares_a_block = true;
    std::size_t free_terms = 0;
    bool turns = false;
    for (const Term& term : points[i].rows.terms) {
      const Particle& node = system_->nodes[term.node];
      Target& target = targets_.emplace_back();
      target.is_angle = node.is_angle;
      turns = turns || node.is_angle;
      if (!system_->is_free(term.node)) {
        seat.has_fixed_nodes = true;
        is_driven_ = is_driven_ || node.path;
        continue;
      }
      ++free_terms;
      for (target.term = seat.first_term; target.term < places.size(); ++target.term) {
        if (places[target.term].body == bodies[term.node]) break;
      }
      if (target.term == places.size()) places.push_back({blocks - 1, bodies[term.node]});
    }
    can_wedge = can_wedge || (!turns && free_terms > 1 && points[i].law.is_rough());
    seat.end_of_terms = static_cast<Index>(places.size());
    seats_.push_back(seat);
  }
  std::size_t freedoms = 0;
  for (const Body& body : bodies_) freedoms += (body.centre != none ? 2 : 0) + (body.angle != none ? 1 : 0);
  rows_ = RowSolver(blocks, std::move(places), freedoms,
                    tolerance::free_direction * (can_wedge && !is_driven_ ? 1 : tolerance::free_direction));
}

Buffer<Island> split_into_islands(const System& system, Buffer<ContactPoint> points) {
  using Index = std::uint32_t;
  constexpr Index none = std::numeric_limits<Index>::max();
  const std::size_t nodes = system.nodes.size();
  // Each free node stands for the first point that it is in.
  Buffer<Index> first_points(nodes, none);
  Buffer<Index> ranks(points.size());
  Buffer<Index> parents(points.size());
  boost::disjoint_sets<Index*, Index*> sets(ranks.data(), parents.data());
  for (Index i = 0; i < points.size(); ++i) {
    sets.make_set(i);
    for (const Term& term : points[i].rows.terms) {
      if (!system.is_free(term.node)) continue;
      Index& first = first_points[term.node];
      if (first == none) first = i;
      if (parents[first] != parents[i]) sets.union_set(first, i);
    }
  }
  struct Group {
    std::size_t size = 0;
    Buffer<ContactPoint> points;
    Buffer<std::size_t> free_nodes;
  };
  Buffer<Group> groups;
  Buffer<Index> group_of(points.size(), none);
  for (Index i = 0; i < points.size(); ++i) {
    Index& group = group_of[sets.find_set(i)];
    if (group == none) {
      group = static_cast<Index>(groups.size());
      groups.emplace_back();
    }
    ++groups[group_of[i] = group].size;
  }
  for (Group& group : groups) group.free_nodes.reserve(2 * group.size + 2);
  for (std::size_t node = 0; node < nodes; ++node) {
    if (first_points[node] != none) groups[group_of[first_points[node]]].free_nodes.push_back(node);
  }
  if (groups.size() == 1) {
    groups.front().points = std::move(points);
  } else {
    for (Group& group : groups) group.points.reserve(group.size);
    for (std::size_t i = 0; i < points.size(); ++i) groups[group_of[i]].points.push_back(std::move(points[i]));
  }
  Buffer<Island> islands;
  islands.reserve(groups.size());
  for (Group& group : groups)
    islands.emplace_back(system, std::move(group.points), std::move(group.free_nodes), first_points);
  return islands;
}

}  // namespace fb
