#include "formula/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

#include "formula/characters.h"
#include "formula/decimal.h"
#include "formula/operations.h"

namespace fb {
namespace {

// As to_chars writes it, but with 1e-07 and 1e+21 as 1e-7 and 1e21.
template <class... Format>
std::string number_text(double value, Format... format) {
  if (value == 0) return "0";
  if (std::isnan(value)) return "nan";
  std::array<char, 64> buffer{};
  std::string text(buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format...).ptr);
  if (const std::size_t mark = text.find('e'); mark != std::string::npos) {
    if (text[mark + 2] == '0') text.erase(mark + 2, 1);
    if (text[mark + 1] == '+') text.erase(mark + 1, 1);
  }
  return text;
}

char lower_case(char byte) { return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte; }

// The fewest insertions, deletions, replacements and swaps of neighbours that turn a into b, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto same = [&](std::size_t i, std::size_t j) { return lower_case(a[i - 1]) == lower_case(b[j - 1]); };
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

// As a keyboard without Greek spells it: "theta0" for θ0.
std::string in_latin_letters(std::string word) {
  static constexpr auto letters = std::to_array<std::pair<std::string_view, std::string_view>>({{"α", "alpha"},
                                                                                                {"β", "beta"},
                                                                                                {"γ", "gamma"},
                                                                                                {"δ", "delta"},
                                                                                                {"ε", "epsilon"},
                                                                                                {"θ", "theta"},
                                                                                                {"λ", "lambda"},
                                                                                                {"μ", "mu"},
                                                                                                {"µ", "mu"},
                                                                                                {"ρ", "rho"},
                                                                                                {"σ", "sigma"},
                                                                                                {"τ", "tau"},
                                                                                                {"φ", "phi"},
                                                                                                {"ω", "omega"}});
  for (const auto& [letter, name] : letters) {
    if (const std::size_t at = word.find(letter); at != std::string::npos) word.replace(at, letter.size(), name);
  }
  return word;
}

}  // namespace

std::string exact_text(double value) {
  const bool everyday = std::abs(value) >= 1e-4 && std::abs(value) < 1e15;
  return number_text(value, everyday ? std::chars_format::fixed : std::chars_format::scientific);
}

std::string rounded_text(double value, int digits) {
  return number_text(value, std::chars_format::general, std::clamp(digits, 1, 17));
}

double rounded_to(double value, int digits) { return read_decimal(rounded_text(value, digits)).value_or(value); }

std::string did_you_mean(std::string_view word, std::span<const std::string> candidates) {
  constexpr std::size_t longest_word = 100;
  if (word.size() > longest_word) return "";
  const std::size_t letters = character_count(word);
  const std::size_t allowed = letters < 2 ? 0 : std::clamp<std::size_t>(letters / 3, 1, 3);
  std::size_t least = allowed + 1;
  const std::string* nearest = nullptr;
  for (const std::string& candidate : candidates) {
    if (candidate == word || candidate.size() > word.size() + allowed) continue;
    if (candidate.size() == 1 && word.size() > 1) continue;  // "kg" is no slip for "g".
    if (const std::size_t distance = in_latin_letters(candidate) == word ? 0 : edit_distance(word, candidate);
        distance < least) {
      least = distance;
      nearest = &candidate;
    }
  }
  return nearest == nullptr ? "" : " Did you mean " + in_quotes(*nearest) + "?";
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower_case, lower_case);
}

std::string in_quotes(std::string_view word) {
  const std::string_view shown = first_characters(word, 60);
  return "\"" + std::string(shown) + (shown.size() < word.size() ? "…\"" : "\"");
}

bool is_valid_name(std::string_view word) { return !word.empty() && name_length(word) == word.size(); }

bool is_reserved_name(std::string_view word) {
  return function_named(word) || word == "t" || word == "g" || word == "pi" || word == "deg" || word == "world";
}

}  // namespace fb
