#pragma once

#include "elements/part_reader.h"

namespace fb {

/// Where each free body starts, and about how far it goes at first. An endless track is cut most finely there.
std::vector<Neighbourhood> starting_places(const System& system);

Track read_track_shape(const PartReader& reader, const std::vector<Neighbourhood>& places);
/// Nothing unless it has a carrier.
std::optional<BodyFrame> read_track_frame(const PartReader& reader);
void read_track(const PartReader& reader, const std::vector<Neighbourhood>& places, System& system);

}  // namespace fb
