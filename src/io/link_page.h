#pragma once

#include <string>
#include <string_view>

namespace fb {

/// A web page with no script, which shows a link from make_link() in a frame and also offers it by itself.
std::string link_page(std::string_view title, std::string_view link);

}  // namespace fb
