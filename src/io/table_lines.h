#pragma once

#include <QStringList>
#include <cstddef>
#include <string_view>
#include <vector>

namespace fb {

/// A line of a table that is not empty, cut into cells. Those at its end that are empty are left off.
struct TableLine {
  std::size_t number = 0;  ///< in the file, from 1
  QString text;
  QStringList cells;  ///< unquoted and trimmed
};

struct TableLines {
  char separator = ',';  ///< a space stands for any run of white space
  std::vector<TableLine> lines;
};

/// Cuts the text by the separator that gives rows of numbers. Throws InputError.
TableLines split_table(std::string_view bytes);

/// It starts with #, and not with a spreadsheet's #N/A, #DIV/0! or #NAME?.
bool is_comment(const TableLine& line);

/// The cells of a header over columns parted by spaces, where "Time (s)" is one cell.
QStringList spaced_header_cells(const QString& text, qsizetype columns);

/// The cells of a row with gaps, placed by where they stand under those of a full row. Empty if that is unclear.
QStringList aligned_cells(const QString& text, const QString& full_text);

}  // namespace fb
