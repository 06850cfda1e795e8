#pragma once

#include "engine/system/part_reader.h"

// How the kinds of part that every world has are compiled.
namespace fb {

void read_settings(const PartReader& reader, System& system);
void read_body(const PartReader& reader, System& system);
void read_track(const PartReader& reader, System& system);
void read_halt(const PartReader& reader, System& system);

/// The material of body contacts, whether or not bodies hit each other. Nothing if collisions are off.
std::optional<Material> collision_material(const System& system);

std::unique_ptr<const Force> uniform_gravity(const System& system);
std::unique_ptr<const Force> mutual_gravitation(const System& system);

}  // namespace fb
