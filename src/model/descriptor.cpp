#include "model/descriptor.h"

#include <algorithm>

namespace fb {

const Field* Descriptor::field(std::string_view field_key) const {
  const auto found = std::ranges::find(fields, field_key, &Field::key);
  return found == fields.end() ? nullptr : &*found;
}

}  // namespace fb
