#pragma once

#include <cstddef>
#include <string_view>

// The characters of UTF-8 text, as formulas see them.
namespace fb {

std::size_t character_count(std::string_view text);
std::string_view first_characters(std::string_view text, std::size_t count);
std::string_view last_characters(std::string_view text, std::size_t count);

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

/// The bytes of white space with which `text` starts.
std::size_t space_length(std::string_view text);

/// The bytes of the name with which `text` starts; 0 if there is none. π is part of a name only after a Greek letter.
std::size_t name_length(std::string_view text);

}  // namespace fb
