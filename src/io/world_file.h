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

/// The same two for a file that the caller reads or writes. Errors name `path`. A world whose file would be too large
/// to open again is refused.
World parse_world_file(std::string_view bytes, const std::filesystem::path& path);
std::string world_file_text(const World& world, const std::filesystem::path& path);

/// Throws InputError, naming the file, the place and the cause.
World load_world(const std::filesystem::path& path);

/// Replaces the file at one stroke or not at all. Throws InputError.
void save_world(const World& world, const std::filesystem::path& path);

}  // namespace fb
