#pragma once

#include "model/descriptor.h"

// What the reader and the writer of world files agree on beyond the descriptors.
namespace fb {

/// A number that has members, as `friction` has `static`, goes by this name among them.
inline constexpr std::string_view own_member = "kinetic";

/// Whether the parts of a section say their kind with "type".
constexpr bool has_types(Section section) {
  return section == Section::Forces || section == Section::Constraints || section == Section::Graphs ||
         section == Section::Annotations;
}

}  // namespace fb
