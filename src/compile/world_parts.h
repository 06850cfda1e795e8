#pragma once

#include "elements/system_builder.h"

// How the kinds of part that every world has are compiled.
namespace fb {

void read_settings(const PartReader& reader, System& system);
void read_body(const PartReader& reader, System& system);
void read_track(const PartReader& reader, System& system);
void read_halt(const PartReader& reader, System& system);

}  // namespace fb
