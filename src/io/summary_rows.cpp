#include "io/summary_rows.h"

#include <QRegularExpression>
#include <algorithm>

#include "io/cell_number.h"

namespace fb {
namespace {

using namespace Qt::StringLiterals;

QRegularExpression words_pattern(const QString& words) {
  return QRegularExpression(uR"((?<!\pL)(?:%1)(?!\pL))"_s.arg(words), QRegularExpression::CaseInsensitiveOption);
}

// Wherever it stands.
bool names_a_statistic(const QString& label) {
  static const QRegularExpression pattern = words_pattern(
      uR"(means?|averages?|avg|ave|(?:sub)?totals?|sums?|median|std|st\.? ?dev\pL*|stddev|s\.?d|sem|deviation|variance|)"
      uR"(standard error|uncertainty|slope|gradient|intercept|rms|Σ|∑|x̄|mittel\pL*|durchschnitt|summe|gesamt|)"
      uR"(standardabweichung|moyenne|somme|écart|media|média|promedio|suma|soma|somma|totale|gemiddelde?|totaal|)"
      uR"(overall|^all ?$|средн\pL*|итого|сумма|平均\pL*|合[計计])"_s);
  return label.contains(pattern);
}

// Only at the foot: further up, "max" marks a turning point.
bool may_name_a_statistic(const QString& label) {
  static const QRegularExpression pattern =
      words_pattern(uR"(min|max|minimum|maximum|range|count|n|mode|error|se|[μµσ]|r\^?[2²]|<\pL+>)"_s);
  return label.contains(pattern);
}

/// The text before a line's first number.
struct RowLabel {
  QString text;
  qsizetype column = 0;
  bool heads_numbers = false;
};

RowLabel label_of(const TableLine& line) {
  const auto number = std::ranges::find_if(line.cells, holds_number);
  RowLabel label{.heads_numbers = number != line.cells.end()};
  for (auto cell = line.cells.begin(); cell != number; ++cell) {
    if (is_blank_cell(*cell)) continue;
    if (label.text.isEmpty()) label.column = cell - line.cells.begin();
    label.text += *cell + u' ';
  }
  return label;
}

bool is_summary_at_the_foot(const TableLine& line, const RowLabel& label, const TableLine& ordinary) {
  static const QRegularExpression a_word(uR"(^\pL{3})"_s);
  const QString usual = ordinary.cells.value(label.column);
  if (!label.text.isEmpty()) {
    return !holds_text(usual) &&
           (may_name_a_statistic(label.text) || (holds_number(usual) && label.text.contains(a_word)));
  }
  // A label may follow its numbers, where a remark on a measurement would be longer.
  const QString& last = line.cells.back();
  return !last.contains(u' ') && names_a_statistic(last) && !names_a_statistic(ordinary.cells.back());
}

}  // namespace

std::vector<TableLine> take_summary_rows(std::vector<TableLine>& lines) {
  std::vector<std::size_t> rows;
  std::vector<RowLabel> labels(lines.size());
  std::vector<bool> is_summary(lines.size());
  for (std::size_t index = 0; index < lines.size(); ++index) {
    labels[index] = label_of(lines[index]);
    if (!labels[index].heads_numbers || is_comment(lines[index])) continue;
    is_summary[index] = !labels[index].text.isEmpty() && names_a_statistic(labels[index].text);
    if (!is_summary[index]) rows.push_back(index);
  }
  // A table of nothing but averages is data.
  if (rows.size() < 2) return {};
  const TableLine& ordinary = lines[rows[(rows.size() - 1) / 3]];
  for (; rows.size() > 2 && is_summary_at_the_foot(lines[rows.back()], labels[rows.back()], ordinary);
       rows.pop_back()) {
    is_summary[rows.back()] = true;
  }
  std::vector<TableLine> kept;
  std::vector<TableLine> summaries;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    (is_summary[index] ? summaries : kept).push_back(std::move(lines[index]));
  }
  lines = std::move(kept);
  return summaries;
}

}  // namespace fb
