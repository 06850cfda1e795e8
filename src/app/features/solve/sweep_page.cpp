#include "app/features/solve/sweep_page.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <algorithm>
#include <cmath>

#include "app/features/solve/adjustable_picker.h"
#include "app/features/solve/choice_button.h"
#include "app/features/solve/number_entry.h"
#include "app/features/solve/number_table.h"
#include "app/features/solve/range_row.h"
#include "app/features/solve/world_marks.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "document/document.h"
#include "document/playback.h"
#include "io/sweep_table.h"

namespace fb {

struct SweepPage::Swept {
  std::vector<SweepAxis> axes;
  std::vector<std::string> formulas;
  std::vector<SweepRow> rows;
  std::vector<FamilyTrail> trails;
};

SweepPage::SweepPage(Document& document, Playback& playback, Platform platform)
    : AnalysisPage(document, playback, platform),
      ranges_{new RangeRow(document, likely_adjustables(document.world()).front(), 1, 11)},
      quantities_{new QuantityButton(tr("Quantity"), document, likely_quantities(document).front())},
      second_range_(stacked({})),
      second_quantity_(stacked({})) {
  add(make_label(tr("Vary"), TextRole::Heading));
  add(ranges_.front());
  add(second_range_);
  add_range_ = add_link(Icon::Plus, tr("Vary another"));
  add(make_label(tr("Read at the end of each run"), TextRole::Heading));
  add_quantity_ = Button::icon_only(Icon::Plus, tr("Read another"), Button::Look::Link);
  add(side_by_side({quantities_.front(), add_quantity_}, 0));
  add(second_quantity_);
  add_end_row();
  add_action(tr("Run the sweep"));
  second_range_->hide();
  second_quantity_->hide();
  connect(ranges_.front(), &RangeRow::changed, this, &SweepPage::outdate);
  connect(quantities_.front(), &QuantityButton::changed, this, &SweepPage::outdate);
  connect(add_range_, &Button::clicked, this, &SweepPage::add_second_range);
  connect(add_quantity_, &Button::clicked, this, &SweepPage::add_second_quantity);
}

void SweepPage::add_second_range() {
  offer_adjustables(*add_range_, document(), [this](const Adjustable& what) {
    RangeRow* row = ranges_.emplace_back(new RangeRow(document(), what, 2, 3));
    row->allow_removal();
    restack(*second_range_, {row});
    add_range_->hide();
    connect(row, &RangeRow::changed, this, &SweepPage::outdate);
    connect(row, &RangeRow::removal_requested, this, [this] {
      ranges_.pop_back();
      restack(*second_range_, {});
      add_range_->show();
      outdate();
    });
    outdate();
  });
}

void SweepPage::add_second_quantity() {
  std::vector<std::string> likely = likely_quantities(document());
  std::erase(likely, quantities_.front()->formula());
  auto* button = quantities_.emplace_back(
      new QuantityButton(numbered(tr("Quantity"), 2), document(), likely.empty() ? "t" : likely.front()));
  Button* remove = Button::icon_only(Icon::Trash, tr("Remove: %1").arg(button->accessibleName()));
  restack(*second_quantity_, {side_by_side({button, remove}, 0)});
  add_quantity_->setEnabled(false);
  connect(button, &QuantityButton::changed, this, &SweepPage::outdate);
  connect(remove, &Button::clicked, this, [this] {
    quantities_.pop_back();
    restack(*second_quantity_, {});
    add_quantity_->setEnabled(true);
    outdate();
  });
  outdate();
}

BackgroundTask::Work SweepPage::prepare() {
  Swept request;
  for (const RangeRow* row : ranges_) request.axes.push_back(row->axis());
  for (const QuantityButton* button : quantities_) request.formulas.push_back(button->formula());
  return [this, world = document().world(), request, plan = plan()](Monitor& monitor) {
    Swept swept = request;
    swept.rows = sweep(world, swept.axes, swept.formulas, plan, monitor);
    swept.trails = family_of_trails(world, swept.axes, swept.rows, monitor);
    return [this, swept = std::move(swept)] { show_sweep(swept); };
  };
}

void SweepPage::show_sweep(const Swept& swept) {
  const World& world = document().world();
  const Table table = sweep_table(world, swept.axes, swept.formulas, swept.rows);
  // On the screen angles are in degrees. The file has what the command line writes.
  Table shown = table;
  for (std::size_t column = 0; column < shown.headers.size(); ++column) {
    const bool is_axis = column < swept.axes.size();
    const std::string& name = is_axis ? swept.axes[column].range.what.name : swept.formulas[column - swept.axes.size()];
    const EntryUnit unit = is_axis ? entry_unit(world, swept.axes[column].range.what) : shown_unit(document(), name);
    shown.headers[column] = header_of(name, unit.symbol);
    const double scale = is_axis ? 0 : playback().recording().graphed_scale(unit.symbol) / 1000;
    for (std::vector<double>& row : shown.rows) row[column] = to_shown(without_noise(row[column], scale), unit);
  }

  std::vector<QWidget*> above{make_export_buttons(table)};
  if (const std::optional<std::string> note = failed_runs_note(swept.axes, swept.rows)) add_notes(above, {*note});
  show_result(above, {new NumberTable(tr("Sweep table"), shown, 300)});
  Exhibit exhibit = trails_exhibit(swept.trails);
  for (std::size_t formula = 0; formula < swept.formulas.size(); ++formula)
    exhibit.charts.push_back(chart_of(swept, shown, formula));
  set_exhibit(std::move(exhibit));
}

QWidget* SweepPage::make_export_buttons(const Table& table) {
  auto* save = new Button(Icon::Save, tr("Save CSV…"), Button::Look::Soft);
  auto* copy = new Button(Icon::Copy, tr("Copy table"), Button::Look::Soft);
  const DecimalMark mark = QLocale().decimalPoint() == u"," ? DecimalMark::Comma : DecimalMark::Point;
  connect(save, &Button::clicked, this, [this, table, mark] {
    platform().prompts.choose_where_to_save(*this, export_request(tr("sweep") + QStringLiteral(".csv")),
                                            {this, std::bind_front(&SweepPage::save_table, this, table, mark)});
  });
  connect(copy, &Button::clicked, this, [this, table, mark] {
    QGuiApplication::clipboard()->setText(to_qt(tabbed_text(table, mark)));
    emit message(tr("Copied %1 rows. Paste them into a spreadsheet.").arg(table.rows.size()));
  });
  return side_by_side({save, copy}, 0);
}

void SweepPage::save_table(const Table& table, DecimalMark mark, const QString& path) {
  const auto announce = [this, rows = QString::number(table.rows.size())](const Fallible<FileInfo>& stored) {
    if (const InputError* error = stored.error()) return show_problem(to_qt(error->what()));
    emit message(tr("Saved %1 rows in %2").arg(rows, QFileInfo(stored.value().path).fileName()));
  };
  platform().storage.store(path, csv_text(table, mark), {this, announce});
}

// Against the first number. Each value of the second has a curve, and a single curve has dots in its trails' colours.
Chart SweepPage::chart_of(const Swept& swept, const Table& shown, std::size_t formula) const {
  constexpr std::size_t most_curves = 21;
  constexpr std::size_t most_named = 6;
  const std::size_t column = swept.axes.size() + formula;
  const Adjustable& across = swept.axes.front().range.what;
  Chart chart{tr("%1 against %2").arg(to_qt(shown.headers[column]), to_qt(across.name)),
              entry_unit(document().world(), across).symbol};
  const std::size_t members = shown.rows.size() / swept.axes.front().count;
  const std::size_t curves = std::min(members, most_curves);
  for (std::size_t index = 0; index < curves; ++index) {
    const std::size_t member = curves > 1 ? index * (members - 1) / (curves - 1) : 0;
    const double share = members > 1 ? static_cast<double>(member) / static_cast<double>(members - 1) : 0.5;
    ChartCurve& curve = chart.curves.emplace_back(ChartCurve{.color = [share] { return family_color(share); }});
    for (std::size_t row = member; row < shown.rows.size(); row += members) {
      curve.xs.push_back(shown.rows[row].front());
      curve.ys.push_back(shown.rows[row][column]);
    }
    if (members == 1 || (curves > most_named && index > 0 && index + 1 < curves)) continue;
    const Adjustable& second = swept.axes.back().range.what;
    curve.name = to_qt(second.name + " = ") +
                 shown_text(swept.rows[member].settings.back(), entry_unit(document().world(), second), 4);
  }
  for (std::size_t row = 0; members == 1 && shown.rows.size() <= 2 * most_curves && row < shown.rows.size(); ++row) {
    const double share = static_cast<double>(row) / static_cast<double>(shown.rows.size() - 1);
    chart.curves.push_back({{},
                            {shown.rows[row].front()},
                            {shown.rows[row][column]},
                            [share] { return family_color(share); },
                            Stroke::Dots});
  }
  return chart;
}

}  // namespace fb
