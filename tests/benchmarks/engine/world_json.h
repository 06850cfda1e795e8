// Our own worlds for the benchmarks.
#pragma once

#include <nlohmann/json.hpp>

#include "entry.h"

namespace bench {

using Json = nlohmann::json;

inline std::string name_of(std::size_t body) { return "b" + std::to_string(body); }

/// `world` with these bodies, each with the keys of `common`.
Json world_with(const Frame& bodies, const Json& common, Json world);
/// Each body hangs from the one before it, by a rod or a cable.
Json chain_world(const Chain& chain, const std::string& link, const Json& solver);

/// Through the public API.
TimedFrames run_world(const Json& world, double seconds, double interval = frame_interval);

}  // namespace bench
