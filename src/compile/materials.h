#pragma once

#include "elements/part_reader.h"

namespace fb {

/// Of a body or a track. Nothing if it gives none.
std::optional<Friction> read_friction(const PartReader& reader);
/// From the world's `collisions.pairs`.
void read_pair_exceptions(const PartReader& settings, System& system);

/// The coefficients of a track that are formulas of x and y.
void read_varying_material(const PartReader& reader, System& system, Surface& surface);

}  // namespace fb
