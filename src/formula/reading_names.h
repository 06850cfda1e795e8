#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fb {

/// The functions that look back over a run.
enum class ReadingKind { At, After, Highest, Lowest, Change, Integral, Mean, Period };
inline constexpr std::array<std::string_view, 8> reading_words{"at",     "after",    "highest", "lowest",
                                                               "change", "integral", "mean",    "period"};

std::optional<ReadingKind> reading_named(std::string_view word);

struct ReadingCall {
  ReadingKind kind = ReadingKind::At;
  std::vector<std::string> arguments;
};

/// The parts of the name that the parser gives a reading, such as "at(top,A.x)". Nothing for any other name.
std::optional<ReadingCall> reading_call(std::string_view name);

}  // namespace fb
