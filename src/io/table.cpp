#include "io/table.h"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "formula/text.h"

namespace fb {
namespace {

std::string header_cell(const std::string& header) {
  std::string text = spreadsheet_safe(header);
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string cell = "\"";
  for (const char byte : text) cell.append(byte == '"' ? 2 : 1, byte);
  return cell + '"';
}

std::string number_cell(double value, DecimalMark mark) {
  if (!std::isfinite(value)) return "";
  std::string text = exact_text(value);
  if (mark == DecimalMark::Comma) std::ranges::replace(text, '.', ',');
  return text;
}

std::string separated_text(const Table& table, DecimalMark mark, char separator) {
  std::string text;
  const auto add_line = [&](const auto& cells, const auto& cell_text) {
    for (std::size_t index = 0; index < cells.size(); ++index) {
      if (index > 0) text += separator;
      text += cell_text(cells[index]);
    }
    text += '\n';
  };
  add_line(table.headers, header_cell);
  for (const std::vector<double>& row : table.rows)
    add_line(row, [mark](double value) { return number_cell(value, mark); });
  return text;
}

}  // namespace

std::string spreadsheet_safe(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char byte) { return byte < ' '; }, ' ');
  text.erase(0, text.find_first_not_of(' '));
  if (text.find_first_of("=+-@") == 0) text.insert(text.begin(), '\'');
  return text;
}

std::string csv_text(const Table& table, DecimalMark mark) {
  const std::string text = separated_text(table, mark, mark == DecimalMark::Comma ? ';' : ',');
  // Excel shows m/s² or a Greek name properly only after a byte-order mark.
  const bool ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
  return ascii ? text : "\xEF\xBB\xBF" + text;
}

std::string tabbed_text(const Table& table, DecimalMark mark) { return separated_text(table, mark, '\t'); }

}  // namespace fb
