#include "formula/reading_names.h"
#include <algorithm>

namespace fb {

std::optional<ReadingKind> reading_named(std::string_view word) {
  const auto* const found = std::ranges::find(reading_words, word);
  if (found == reading_words.end()) return std::nullopt;
  return static_cast<ReadingKind>(found - reading_words.begin());
}

std::optional<ReadingCall> reading_call(std::string_view name) {
  const std::size_t opening = name.find('(');
  const std::optional<ReadingKind> kind = reading_named(name.substr(0, opening));
  if (!kind || opening == std::string_view::npos) return std::nullopt;
  ReadingCall call{*kind, {""}};
  int depth = 0;
  for (const char byte : name.substr(opening + 1, name.size() - opening - 2)) {
    depth += (byte == '(' ? 1 : 0) - (byte == ')' ? 1 : 0);
    if (byte == ',' && depth == 0) {
      call.arguments.emplace_back();
    } else {
      call.arguments.back() += byte;
    }
  }
  return call;
}

}  // namespace fb
