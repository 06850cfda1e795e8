#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "model/world.h"

namespace fb {

/// The world in the bytes of a file, checked in full and with every part named. Throws InputError.
World parse_world(std::string_view bytes);

/// The UTF-8 text of a world's file. Formulas and the order of parameters are kept.
std::string world_text(const World& world);

/// Throws InputError, naming the file, the place and the cause.
World load_world(const std::filesystem::path& path);

/// Replaces the file at one stroke or not at all. Throws InputError.
void save_world(const World& world, const std::filesystem::path& path);

}  // namespace fb
