#include "compile/placing_order.h"
#include <algorithm>

namespace fb {
namespace {

/// Names that are wrong are left for the placing itself to report.
std::vector<std::size_t> placed_by(const System& system, const Part& body) {
  using namespace placing_key;
  std::vector<std::string> names{body_in(body.get(level))};
  for (const End& end : body.get(from)) names.push_back(body_at(end));
  if (const auto track = system.names.find(body.get(on)); track != system.names.end())
    names.push_back(system.world.part(track->second).get(track_key::carrier));
  std::vector<std::size_t> bodies;
  for (const std::string& name : names) {
    const auto found = system.names.find(name);
    if (found != system.names.end() && found->second.section == Section::Bodies) bodies.push_back(found->second.index);
  }
  return bodies;
}

[[noreturn]] void fail_as_a_circle(const System& system, std::span<const std::size_t> circle) {
  std::string text;
  for (const std::size_t body : circle) text += system.name_of(body_ref(body)) + " → ";
  throw InputError("These are placed by one another, in a circle: " + text + system.name_of(body_ref(circle.front())) +
                   ". Give one of them another position.")
      .within(place_of(system.world, body_ref(circle.front())) + ", position");
}

}  // namespace

// The walk keeps its own stack, as a chain of bodies can be long.
std::vector<std::size_t> placing_order(const System& system) {
  enum class Visit { New, Open, Done };
  const std::vector<Part>& bodies = system.world.bodies;
  std::vector<Visit> visits(bodies.size());
  for (std::size_t body = 0; body < bodies.size(); ++body)
    visits[body] = bodies[body].has_members_of(body_key::position.name) ? Visit::New : Visit::Done;
  std::vector<std::size_t> order;
  for (std::size_t root = 0; root < bodies.size(); ++root) {
    for (std::vector trail(visits[root] == Visit::Done ? 0 : 1, root); !trail.empty();) {
      visits[trail.back()] = Visit::Open;
      const std::vector<std::size_t> needed = placed_by(system, bodies[trail.back()]);
      const auto next = std::ranges::find_if(needed, [&](std::size_t body) { return visits[body] != Visit::Done; });
      if (next == needed.end()) {
        visits[order.emplace_back(trail.back())] = Visit::Done;
        trail.pop_back();
      } else if (visits[*next] == Visit::New) {
        trail.push_back(*next);
      } else {
        fail_as_a_circle(system, {std::ranges::find(trail, *next), trail.end()});
      }
    }
  }
  return order;
}

}  // namespace fb
