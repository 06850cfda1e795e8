#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace fb {

inline constexpr std::size_t max_file_bytes = 50'000'000;

/// A path as UTF-8 text, for messages.
std::string path_text(const std::filesystem::path& path);

/// Throws InputError if the file cannot be read or is longer than max_file_bytes.
std::string read_file(const std::filesystem::path& path);

/// Replaces the file at one stroke, or throws InputError and leaves the old one as it was.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace fb
