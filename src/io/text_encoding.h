#pragma once

#include <string>
#include <string_view>

namespace fb {

/// Bytes in UTF-8, or with a byte-order mark, as UTF-8 with \n at the end of each line. Throws InputError.
std::string decoded_text(std::string_view bytes);

}  // namespace fb
