#pragma once

#include <memory>
#include <span>

#include "elements/part_reader.h"

namespace fb {

/// What an element adds its physics to.
class SystemBuilder {
 public:
  explicit SystemBuilder(System& system) : system_(&system) {}

  /// The force acts from `from` until `until`, if it is `enabled`.
  void add_force(const PartReader& reader, ForceKind kind, std::unique_ptr<const Force> law);
  void add_force(AppliedForce force);
  void add_constraint(const PartReader& reader, std::unique_ptr<const Constraint> law);
  /// Does nothing unless the part says `solid` and the world has collisions.
  void add_solid(const PartReader& reader, std::size_t from, std::size_t to);

 private:
  System* system_;
};

/// A kind of force or constraint: its description and how to compile one.
struct ElementKind {
  Descriptor descriptor;
  void (*build)(PartReader& reader, SystemBuilder& builder) = nullptr;
};

/// Every kind of force and constraint.
std::span<const ElementKind* const> element_kinds();

/// The material of body contacts, whether or not bodies hit each other. Nothing if collisions are off.
std::optional<Material> collision_material(const System& system);

}  // namespace fb
