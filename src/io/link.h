#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "formula/input_error.h"
#include "model/world.h"

// A link is ADDRESS#world=PAYLOAD. The payload is the text of a world file, compressed by zlib, in base64url without
// padding. A browser keeps what follows the # to itself, so nothing is uploaded.
namespace fb {

/// Some browsers refuse an address of more than a mebibyte.
inline constexpr std::size_t max_link_length = 1'000'000;
inline constexpr std::size_t max_linked_bytes = 10'000'000;

enum class LinkFault { BadAddress, NoWorld, CutShort, Damaged, Oversized };

class LinkError : public InputError {
 public:
  LinkError(LinkFault fault, const std::string& cause) : InputError(cause), fault_(fault) {}

  [[nodiscard]] LinkFault fault() const { return fault_; }

 private:
  LinkFault fault_;
};

/// An http or https address as links begin with it: in ASCII, and without a fragment. Throws LinkError for any other.
std::string base_address(std::string_view typed);

/// Throws LinkError if the address is unfit, or the link could not be opened again.
std::string make_link(std::string_view address, std::string_view file_text);

/// Whether `text` has a link's "#world=" in it, however damaged the rest is.
bool has_link(std::string_view text);

/// The file's text in the first link of `text`, which may be only a fragment from its # on. The link may be wrapped,
/// quoted, percent-encoded or part of a sentence. Throws LinkError.
std::string read_link(std::string_view text);

/// The world in that text. Throws InputError.
World linked_world(std::string_view text);

/// Whether text that was pasted or given as an argument is meant as a link, whole or not. A world is not, even if it
/// quotes one.
bool is_meant_as_link(std::string_view text);

}  // namespace fb
