#include "app/features/solve/match_form.h"

#include <QRegularExpression>
#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "app/features/solve/analysis_page.h"
#include "app/features/solve/choice_button.h"
#include "app/features/solve/number_table.h"
#include "app/features/solve/range_row.h"
#include "app/forms/quantity_picker.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "app/style/toggle.h"
#include "document/document.h"
#include "engine/observe/quantity.h"
#include "io/column_unit.h"

namespace fb {
namespace {

constexpr std::size_t most_matches = 4;

bool is_called(const MeasuredColumn& column, const QString& pattern) {
  const QRegularExpression whole(QRegularExpression::anchoredPattern(pattern),
                                 QRegularExpression::CaseInsensitiveOption);
  return std::ranges::any_of(column.names,
                             [&](const std::string& name) { return whole.match(to_qt(name)).hasMatch(); });
}

bool is_time(const MeasuredColumn& column) {
  const std::optional<WrittenUnit> unit = read_unit(column.unit);
  return is_called(column, QStringLiteral("t|time")) || (unit && unit->dimension == dimension::time);
}

bool has_numbers(const MeasuredColumn& column) {
  return std::ranges::any_of(column.values, [](double value) { return std::isfinite(value); });
}

bool is_quantity(const Document& document, const std::string& formula) {
  try {
    return !Quantity(*document.system(), formula).parts().empty();
  } catch (const InputError&) {
    return false;
  }
}

// What a header suggests: a quantity by its own name, as in our exports, or one of the body that is named above it,
// or else of the body of interest.
std::optional<std::string> suggested_formula(const Document& document, const MeasuredColumn& column) {
  if (!column.names.empty() && is_quantity(document, column.names.front())) return column.names.front();
  std::optional<PartRef> body = document.world().find(column.run);
  if (!body || body->section != Section::Bodies) body = body_of_interest(document);
  constexpr auto members = std::to_array<std::pair<const char*, const char*>>({
      {"x|(x )?position( x)?|distance", ".x"},
      {"y|y position|position y|height", ".y"},
      {"vx|(x )?velocity( x)?", ".vx"},
      {"vy|y velocity|velocity y", ".vy"},
      {"v|speed", ".speed"},
      {"ax|(linear |x )?acceleration( x)?", ".ax"},
      {"ay|y acceleration|(linear )?acceleration y", ".ay"},
  });
  for (const auto& [pattern, member] : members) {
    if (body && is_called(column, QString::fromLatin1(pattern))) return document.world().part(*body).name() + member;
  }
  return std::nullopt;
}

}  // namespace

MatchForm::MatchForm(const Document& document, MeasuredTable table, const QString& source)
    : document_(document), table_(std::move(table)), rows_(stacked({})) {
  auto* clock = new Toggle(tr("Count time from the first row"));
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(6);
  column->addWidget(make_label(tr("%1: %2 rows").arg(source, QString::number(table_.lines.size())), TextRole::Note));
  column->addWidget(rows_);
  column->addWidget(clock);
  connect(clock, &Toggle::toggled, this, [this](bool on) {
    matching_.clock = on ? TableClock::FromFirstRow : TableClock::World;
    emit changed();
  });
  guess_matches();
  rebuild();
}

Measurements MatchForm::measurements() const { return measurements_of(table_, matching_, document_.world()); }

// Velocities are usually worked out from the positions, so they are matched only where there are none.
void MatchForm::guess_matches() {
  auto time = std::ranges::find_if(table_.columns, is_time);
  if (time == table_.columns.end()) time = std::ranges::find_if(table_.columns, has_numbers);
  matching_.time_column = time == table_.columns.end() ? 0 : time - table_.columns.begin();
  for (std::size_t column = 0; column < table_.columns.size() && matching_.matches.size() < 2; ++column) {
    const std::optional<std::string> formula = suggested_formula(document_, table_.columns[column]);
    if (!formula || column == matching_.time_column || !has_numbers(table_.columns[column])) continue;
    const bool completes_a_position = !matching_.matches.empty() && matching_.matches[0].formula.ends_with(".x") &&
                                      formula->ends_with(".y") &&
                                      table_.columns[column].run == table_.columns[matching_.matches[0].column].run;
    if (matching_.matches.empty() || completes_a_position) matching_.matches.push_back({*formula, column});
  }
  if (matching_.matches.empty()) add_match();
}

void MatchForm::add_match() {
  std::size_t column = 0;
  while (column + 1 < table_.columns.size() &&
         (column == matching_.time_column || !has_numbers(table_.columns[column]) ||
          std::ranges::count(matching_.matches, column, &ColumnMatch::column) > 0)) {
    ++column;
  }
  matching_.matches.push_back(
      {suggested_formula(document_, table_.columns[column]).value_or(likely_quantities(document_).front()), column});
}

void MatchForm::rebuild() {
  QLabel* time = make_label(tr("the time"), TextRole::Body);
  time->setContentsMargins(12, 0, 0, 0);
  auto* add = Button::icon_only(Icon::Plus, tr("Match another column"), Button::Look::Link);
  add->setEnabled(matching_.matches.size() < most_matches);
  connect(add, &Button::clicked, this, [this] {
    add_match();
    rebuild();
  });
  QLabel* heading = make_label(tr("Columns"), TextRole::Heading);
  heading->setContentsMargins(0, 10, 0, 0);
  std::vector<QWidget*> rows{make_preview(), heading,
                             side_by_side({make_column_button(tr("Time column"), matching_.time_column),
                                           make_label(tr("is"), TextRole::Caption), time, add},
                                          2)};
  for (std::size_t index = 0; index < matching_.matches.size(); ++index) rows.push_back(make_match_row(index));
  restack(*rows_, rows);
  emit changed();
}

// The matched columns, and as many others as there is room for.
QWidget* MatchForm::make_preview() const {
  constexpr std::size_t most_columns = 4;
  std::set<std::size_t> columns{matching_.time_column};
  for (const ColumnMatch& match : matching_.matches) columns.insert(match.column);
  for (std::size_t column = 0; column < table_.columns.size() && columns.size() < most_columns; ++column)
    columns.insert(column);
  Table preview{.rows = std::vector<std::vector<double>>(table_.lines.size())};
  for (const std::size_t column : columns) {
    preview.headers.push_back(table_.title(column));
    for (std::size_t row = 0; row < preview.rows.size(); ++row)
      preview.rows[row].push_back(table_.columns[column].values[row]);
  }
  return new NumberTable(tr("Preview"), std::move(preview), 3);
}

ChoiceButton* MatchForm::make_column_button(const QString& name, std::size_t& column) {
  auto* button = new ChoiceButton(name);
  button->show_choice(to_qt(table_.title(column)));
  button->setFixedWidth(
      std::clamp(button->fontMetrics().horizontalAdvance(to_qt(table_.title(column))) + 52, 108, 170));
  connect(button, &ChoiceButton::clicked, this, [this, button, &column] {
    QStringList titles;
    for (std::size_t index = 0; index < table_.columns.size(); ++index) titles.append(to_qt(table_.title(index)));
    offer_choices(*button, titles, static_cast<int>(column), [this, &column](int index) {
      column = static_cast<std::size_t>(index);
      rebuild();
    });
  });
  return button;
}

QWidget* MatchForm::make_match_row(std::size_t index) {
  const int ordinal = static_cast<int>(index) + 1;
  auto* quantity =
      new QuantityButton(numbered(tr("Measured quantity"), ordinal), document_, matching_.matches[index].formula);
  auto* remove = Button::icon_only(Icon::Trash, tr("Remove: %1").arg(quantity->accessibleName()));
  remove->setEnabled(matching_.matches.size() > 1);
  connect(quantity, &QuantityButton::changed, this, [this, quantity, index] {
    matching_.matches[index].formula = quantity->formula();
    emit changed();
  });
  connect(remove, &Button::clicked, this, [this, index] {
    matching_.matches.erase(matching_.matches.begin() + static_cast<std::ptrdiff_t>(index));
    rebuild();
  });
  ChoiceButton* column = make_column_button(numbered(tr("Measured column"), ordinal), matching_.matches[index].column);
  return side_by_side({column, make_label(tr("is"), TextRole::Caption), quantity, remove}, 2);
}

}  // namespace fb
