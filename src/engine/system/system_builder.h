#pragma once

#include <memory>
#include <span>

#include "engine/system/part_reader.h"

namespace fb {

/// What an element adds its physics to.
class SystemBuilder {
 public:
  explicit SystemBuilder(System& system) : system_(&system) {}

  /// The force acts from `from` until `until`, if it is `enabled`.
  void add_force(const PartReader& reader, ForceKind kind, std::unique_ptr<const Force> law);
  void add_tether(Tether tether);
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

/// Throws InputError, naming the part and the field.
std::shared_ptr<const System> build_system(const World& world, std::span<const ElementKind* const> elements);

}  // namespace fb
