#pragma once

#include <memory>
#include <span>

#include "elements/part_reader.h"

namespace fb {

/// What an element adds its physics to.
class SystemBuilder {
 public:
  explicit SystemBuilder(System& system) : system_(&system) {}

  /// The force acts from `from` until `until`, if it is `enabled` or joined.
  void add_force(const PartReader& reader, ForceKind kind, std::unique_ptr<const Force> law);
  void add_force(AppliedForce force);
  /// Fails if it would leave the body with no mass.
  void add_burn(std::size_t body, const Burn& burn);
  void add_constraint(const PartReader& reader, std::unique_ptr<const Constraint> law);
  /// Gives the part an `angle` and an `omega`.
  void add_chord(const PartReader& reader, const Anchor& from, const Anchor& to);
  /// Does nothing unless the part says `solid` and the world has collisions.
  void add_solid(const PartReader& reader, const Anchor& from, const Anchor& to);
  /// Bodies that a joint holds together do not collide.
  void let_overlap(const PartReader& reader, const Anchor& first, const Anchor& second);

 private:
  System* system_;
};

/// A kind of force or constraint: its description and how to compile one.
struct ElementKind {
  Descriptor descriptor;
  void (*build)(PartReader& reader, SystemBuilder& builder) = nullptr;
  /// For a kind that changes the bodies themselves. It runs before any element is built.
  void (*prepare)(PartReader& reader, SystemBuilder& builder) = nullptr;
};

/// Every kind of force and constraint.
std::span<const ElementKind* const> element_kinds();

/// The material of body contacts, whether or not bodies hit each other. Nothing if collisions are off.
std::optional<Material> collision_material(const System& system);

}  // namespace fb
