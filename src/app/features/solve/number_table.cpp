#include "app/features/solve/number_table.h"

#include <QPaintEvent>
#include <QPainter>
#include <algorithm>

#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"

namespace fb {
namespace {

constexpr int table_row_height = 26;
constexpr int table_header_height = 40;

}  // namespace

NumberTable::NumberTable(const QString& name, Table table, std::size_t most_rows)
    : table_(std::move(table)), hidden_rows_(table_.rows.size() - std::min(table_.rows.size(), most_rows)) {
  table_.rows.resize(table_.rows.size() - hidden_rows_);
  setAccessibleName(name);
  setAccessibleDescription(to_qt(tabbed_text(table_)));
  setFixedHeight(table_header_height +
                 table_row_height * static_cast<int>(table_.rows.size() + (hidden_rows_ > 0 ? 1 : 0)) + 4);
}

void NumberTable::paintEvent(QPaintEvent* event) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme().sunken);
  painter.drawRoundedRect(rect(), corner_radius, corner_radius);
  painter.fillRect(8, table_header_height - 1, width() - 16, 1, theme().border);
  const int wide = (width() - 10) / std::max(1, static_cast<int>(table_.headers.size()));
  const auto cell = [&](std::size_t column, int top, int high) {
    return QRect(static_cast<int>(column) * wide + 6, top, wide - 6, high);
  };

  painter.setFont(ui_font(12, QFont::Medium));
  painter.setPen(theme().muted);
  for (std::size_t column = 0; column < table_.headers.size(); ++column) {
    // A header that is too wide puts its unit on a second line.
    QStringList lines(to_qt(table_.headers[column]));
    const qsizetype unit = lines[0].lastIndexOf(u" (");
    if (unit > 0 && painter.fontMetrics().horizontalAdvance(lines[0]) > wide - 6)
      lines = {lines[0].left(unit), lines[0].mid(unit + 1)};
    for (QString& line : lines) line = painter.fontMetrics().elidedText(line, Qt::ElideMiddle, wide - 6);
    painter.drawText(cell(column, 0, table_header_height), Qt::AlignRight | Qt::AlignVCenter, lines.join(u'\n'));
  }
  int top = table_header_height + table_row_height * static_cast<int>(table_.rows.size());
  if (hidden_rows_ > 0) {
    painter.drawText(QRect(0, top, width(), table_row_height), Qt::AlignCenter, tr("and %1 more").arg(hidden_rows_));
  }

  painter.setFont(ui_font(13));
  painter.setPen(theme().text);
  top = table_header_height - table_row_height;
  for (const std::vector<double>& row : table_.rows) {
    top += table_row_height;
    if (top + table_row_height < event->rect().top() || top > event->rect().bottom()) continue;
    for (std::size_t column = 0; column < row.size(); ++column) {
      int digits = 6;
      while (digits > 1 && painter.fontMetrics().horizontalAdvance(format_number(row[column], digits)) > wide - 8)
        --digits;
      painter.drawText(cell(column, top, table_row_height), Qt::AlignRight | Qt::AlignVCenter,
                       format_number(row[column], digits));
    }
  }
}

}  // namespace fb
