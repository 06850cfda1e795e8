#pragma once

#include <cstddef>
#include <string>

#include "formula/input_error.h"
#include "model/world.h"

namespace fb {

inline constexpr std::size_t max_parts_in_a_list = 100'000;

/// Throws InputError if a section may not have `count` parts.
inline void check_list_size(Section section, std::size_t count) {
  if (count <= max_parts_in_a_list) return;
  throw InputError("A world may have at most " + std::to_string(max_parts_in_a_list) + " " +
                   std::string(section_key(section)) + ".");
}

}  // namespace fb
