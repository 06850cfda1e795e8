#pragma once

#include <algorithm>

#include "engine/dynamics/dynamics.h"

namespace fb {

/// Some of a system's nodes, with the forces and constraints on them. Each list is sorted, and a thing's place in it is
/// its own number among them.
struct Company {
  std::vector<std::size_t> nodes;
  std::vector<std::size_t> forces;
  std::vector<std::size_t> constraints;

  [[nodiscard]] bool has(std::size_t node) const { return std::ranges::binary_search(nodes, node); }
  [[nodiscard]] std::size_t own(std::size_t node) const;
  [[nodiscard]] PartRef own(PartRef part) const;
  [[nodiscard]] Contact own(Contact contact) const;
  /// The way back.
  [[nodiscard]] PartRef in_whole(PartRef part) const;
  [[nodiscard]] Contact in_whole(Contact contact) const;

  /// The switches of its forces, out of those of the whole, and back.
  [[nodiscard]] std::vector<double> own_switches(const System& whole, std::span<const double> all) const;
  void put_switches(const System& whole, std::span<const double> switches, std::span<double> all) const;
};

/// Appends a node and, if it has one, its angle.
void add_with_angle(const System& system, std::size_t node, std::vector<std::size_t>& nodes);
void sort_without_repeats(std::vector<std::size_t>& numbers);

}  // namespace fb
