#include "engine/dynamics/company.h"

namespace fb {
namespace {

std::size_t place_in(const std::vector<std::size_t>& sorted, std::size_t number) {
  return static_cast<std::size_t>(std::ranges::lower_bound(sorted, number) - sorted.begin());
}

std::size_t number_at(const std::vector<std::size_t>& sorted, std::size_t place) { return sorted[place]; }

// Tracks keep their numbers.
template <class Renumber>
PartRef renumbered(const Company& company, PartRef part, const Renumber& renumber) {
  if (part.section == Section::Bodies) part.index = renumber(company.nodes, part.index);
  if (part.section == Section::Forces) part.index = renumber(company.forces, part.index);
  if (part.section == Section::Constraints) part.index = renumber(company.constraints, part.index);
  return part;
}

template <class Renumber>
Contact renumbered(const Company& company, Contact contact, const Renumber& renumber) {
  const bool is_constraint = contact.kind == ContactKind::Constraint;
  if (!is_constraint) contact.body = renumber(company.nodes, contact.body);
  if (!contact.is_with_a_track())
    contact.other = renumber(is_constraint ? company.constraints : company.nodes, contact.other);
  return contact;
}

}  // namespace

std::size_t Company::own(std::size_t node) const { return place_in(nodes, node); }
PartRef Company::own(PartRef part) const { return renumbered(*this, part, place_in); }
Contact Company::own(Contact contact) const { return renumbered(*this, std::move(contact), place_in); }
PartRef Company::in_whole(PartRef part) const { return renumbered(*this, part, number_at); }
Contact Company::in_whole(Contact contact) const { return renumbered(*this, std::move(contact), number_at); }

// A force's switches follow its window. The last is the window of the weights.
std::vector<double> Company::own_switches(const System& whole, std::span<const double> all) const {
  std::vector<double> switches;
  for (const std::size_t index : forces) {
    const AppliedForce& force = whole.forces[index];
    std::ranges::copy(all.subspan(force.window, 1 + force.switches.count), std::back_inserter(switches));
  }
  switches.push_back(0);
  return switches;
}

void Company::put_switches(const System& whole, std::span<const double> switches, std::span<double> all) const {
  for (const std::size_t index : forces) {
    const AppliedForce& force = whole.forces[index];
    std::ranges::copy(switches.first(1 + force.switches.count), all.subspan(force.window).begin());
    switches = switches.subspan(1 + force.switches.count);
  }
}

void add_with_angle(const System& system, std::size_t node, std::vector<std::size_t>& nodes) {
  nodes.push_back(node);
  if (const std::optional<Turning>& turning = system.nodes[node].turning) nodes.push_back(turning->node);
}

void sort_without_repeats(std::vector<std::size_t>& numbers) {
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
}

}  // namespace fb
