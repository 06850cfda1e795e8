#pragma once

#include <cstddef>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace fb {

using Json = nlohmann::ordered_json;

inline constexpr std::size_t max_json_levels = 64;
inline constexpr std::size_t max_json_items = 1'000'000;

/// JSON, which may have comments, in UTF-8 or with a byte-order mark. Throws InputError with the line and column.
Json parse_json(std::string_view bytes);

/// On one line, spaced as people write it: {"a": [1, 2]}. Throws InputError for a number that is not finite.
std::string one_line(const Json& value);

}  // namespace fb
