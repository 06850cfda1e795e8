#pragma once

#include <optional>

#include "engine/dynamics/company.h"

namespace fb {

/// What every flight in one system needs to know of it.
struct Crowd {
  /// Nothing unless it has many bodies that can go their own ways, and events to keep apart.
  static std::optional<Crowd> of(const System& system);

  /// Whether so many free bodies in one knot would leave too little to gain.
  [[nodiscard]] bool is_most(std::size_t bodies) const { return 3 * bodies > 2 * free_bodies; }

  std::size_t free_bodies = 0;
  double least_reach = infinity;  ///< of the bodies that have a size and collide
  /// By body: it is round, and if it is free, nothing acts on it in the air but its weight.
  std::vector<bool> is_plain;
  std::size_t never_plain = 0;                        ///< of the free ones
  std::vector<Company> bundles;                       ///< what forces and constraints join
  std::vector<std::optional<std::size_t>> bundle_of;  ///< by free body
};

}  // namespace fb
