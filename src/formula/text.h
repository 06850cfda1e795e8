#pragma once

#include <span>
#include <string>
#include <string_view>

namespace fb {

/// The shortest text that reads back as exactly `value`, whatever the locale. Never "-0".
std::string exact_text(double value);

/// `value` to at most `digits` significant digits, whatever the locale. Never "-0".
std::string rounded_text(double value, int digits = 6);

/// The number that this text reads back as.
double rounded_to(double value, int digits);

/// ` Did you mean "x"?` for the candidate nearest to a misspelt word, or nothing if none is near.
std::string did_you_mean(std::string_view word, std::span<const std::string> candidates);

/// Whether two words are the same but for the case of their ASCII letters.
bool equal_ignoring_case(std::string_view a, std::string_view b);

/// `word` in double quotes for a message, cut short if it is long.
std::string in_quotes(std::string_view word);

/// Whether `word` is a name: letters of any script, digits and `_`, not starting with a digit.
bool is_valid_name(std::string_view word);

/// Whether the language keeps `word` for itself: a function, `t`, `g`, `pi`, `deg` or `world`.
bool is_reserved_name(std::string_view word);

}  // namespace fb
