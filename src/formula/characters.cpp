#include "formula/characters.h"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

namespace fb {
namespace {

struct Block {
  char32_t first;
  char32_t last;
};

// Unicode without its blocks of punctuation, symbols, spaces and emoji.
constexpr auto letter_blocks = std::to_array<Block>({
    {U'A', U'Z'},
    {U'_', U'_'},
    {U'a', U'z'},
    {U'µ', U'µ'},
    {U'À', U'Ö'},
    {U'Ø', U'ö'},
    {U'ø', 0x02C1},
    {0x0300, 0x1FFF},
    {0x2080, 0x2089},
    {0x2090, 0x209C},
    {0x2100, 0x214F},
    {0x2C00, 0x2DFF},
    {0x3005, 0x3007},
    {0x3040, 0xD7FF},
    {0xF900, 0xFDFF},
    {0xFE70, 0xFEFC},
    {0x10000, 0x1EFFF},
    {0x20000, 0x3FFFF},
});
constexpr auto greek_blocks = std::to_array<Block>({{0x0370, 0x03FF}, {0x1F00, 0x1FFF}});
constexpr auto space_blocks = std::to_array<Block>(
    {{U'\t', U'\r'}, {U' ', U' '}, {0xA0, 0xA0}, {0x2000, 0x200B}, {0x202F, 0x202F}, {0x3000, 0x3000}});

bool is_in(std::span<const Block> blocks, char32_t code) {
  return std::ranges::any_of(blocks, [code](Block block) { return block.first <= code && code <= block.last; });
}

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

struct Character {
  char32_t code = 0;  // 0 at the end of the text, and for bytes that are not UTF-8
  std::size_t length = 0;
};

Character first_character(std::string_view text) {
  if (text.empty()) return {};
  const auto lead = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return {lead, 1};
  if (length == 1 || length > 4 || length > text.size()) return {};
  char32_t code = lead & (0xFFU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!is_continuation(byte)) return {};
    code = (code << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  return {code, length};
}

}  // namespace

std::size_t character_count(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation));
}

std::string_view first_characters(std::string_view text, std::size_t count) {
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (!is_continuation(text[index]) && count-- == 0) return text.substr(0, index);
  }
  return text;
}

std::string_view last_characters(std::string_view text, std::size_t count) {
  const std::size_t total = character_count(text);
  return total <= count ? text : text.substr(first_characters(text, total - count).size());
}

std::size_t space_length(std::string_view text) {
  std::size_t length = 0;
  while (true) {
    const Character next = first_character(text.substr(length));
    if (!is_in(space_blocks, next.code)) return length;
    length += next.length;
  }
}

std::size_t name_length(std::string_view text) {
  std::size_t length = 0;
  char32_t previous = 0;
  while (true) {
    const Character next = first_character(text.substr(length));
    const bool letter = next.code == U'π' ? is_in(greek_blocks, previous) : is_in(letter_blocks, next.code);
    if (!letter && !(length > 0 && next.code >= U'0' && next.code <= U'9')) return length;
    length += next.length;
    previous = next.code;
  }
}

}  // namespace fb
