#pragma once

#include "elements/system_builder.h"

// How the world's settings and the nodes of its bodies are compiled.
namespace fb {

void read_settings(const PartReader& reader, System& system);
void read_body(const PartReader& reader, System& system);

}  // namespace fb
