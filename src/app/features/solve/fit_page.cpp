#include "app/features/solve/fit_page.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <algorithm>
#include <cmath>

#include "analysis/digits.h"
#include "app/features/solve/adjustable_picker.h"
#include "app/features/solve/comparison.h"
#include "app/features/solve/match_form.h"
#include "app/features/solve/number_entry.h"
#include "app/features/solve/range_row.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "document/document.h"

namespace fb {
namespace {

QString how_it_is_read(const UsedColumn& column) {
  const QString unit = to_qt(column.unit);
  const QString world_unit = to_qt(column.world_unit);
  QString reading = FitPage::tr("read in %1").arg(unit);
  if (column.factor != 1) reading = FitPage::tr("read in %1 and converted to %2").arg(unit, world_unit);
  if (!column.is_unit_known)
    reading = FitPage::tr("whose unit %1 is not known, taken to be in %2").arg(unit, world_unit);
  if (unit.isEmpty())
    reading = world_unit.isEmpty() ? FitPage::tr("with no unit")
                                   : FitPage::tr("with no unit, taken to be in %1").arg(world_unit);
  return FitPage::tr("%1 is column %2, \"%3\", %4.")
      .arg(to_qt(column.formula), QString::number(column.column + 1), to_qt(column.title), reading);
}

QWidget* make_reading(const QString& name, const QString& value) {
  return side_by_side({make_label(name, TextRole::Caption), make_label(value, TextRole::Strong)}, 0);
}

// To the second digit of the standard error.
QString fitted_text(double value, double error, const EntryUnit& unit) {
  value = to_shown(value, unit);
  error = to_shown(error, unit);
  if (!std::isfinite(error)) return with_unit(format_number(value) + QStringLiteral(" ± ?"), unit.symbol);
  if (error < 1e-8 * std::abs(value)) return format_quantity(value, unit.symbol, 8);
  const int digits = std::min(digits_that_hold(value, error, 8) + 2, 8);
  return with_unit(format_digits(value, digits) + QStringLiteral(" ± ") + format_digits(error, 2), unit.symbol);
}

}  // namespace

FitPage::FitPage(Document& document, Playback& playback, Platform platform)
    : AnalysisPage(document, playback, platform),
      invitation_(make_label(tr("Open a table from Tracker, phyphox, Vernier or a spreadsheet, or copy its cells and "
                                "paste them. It needs a column of times."),
                             TextRole::Note)),
      refusal_(make_label({}, TextRole::Error)),
      table_(stacked({})),
      notes_(stacked({})),
      range_column_(stacked({})),
      comparison_(platform.jobs) {
  auto* open = new Button(Icon::Open, tr("Open a table…"), Button::Look::Soft);
  auto* paste = new Button(Icon::Table, tr("Paste a table"), Button::Look::Soft);
  auto* another = new Button(Icon::Plus, tr("Fit another"), Button::Look::Link);
  QLabel* heading = make_label(tr("Numbers to fit"), TextRole::Heading);
  heading->setContentsMargins(0, 10, 0, 0);
  vary_ = stacked({heading, range_column_, side_by_side({another})});
  for (QWidget* widget :
       std::initializer_list<QWidget*>{side_by_side({open, paste}, 0), invitation_, refusal_, table_, notes_, vary_})
    add(widget);
  action_ = add_action(tr("Find the best fit"));
  for (QWidget* widget : std::initializer_list<QWidget*>{refusal_, table_, notes_, vary_, action_}) widget->hide();

  // With many parameters, the user had better choose.
  std::vector<Adjustable> likely = likely_adjustables(document.world());
  likely.resize(likely.size() <= 4 ? likely.size() : 1);
  for (const Adjustable& what : likely) add_range(what);

  connect(open, &Button::clicked, this, &FitPage::choose_table);
  connect(paste, &Button::clicked, this,
          [this] { take_table(tr("Pasted"), [] { return QGuiApplication::clipboard()->text().toStdString(); }); });
  connect(another, &Button::clicked, this, [this, another] {
    offer_adjustables(*another, this->document(), std::bind_front(&FitPage::add_range, this));
  });
  pause_.setSingleShot(true);
  pause_.setInterval(30);
  connect(&pause_, &QTimer::timeout, this, &FitPage::compare);
}

void FitPage::choose_table() {
  const auto fetch = [this](const QString& path) {
    const auto take = [this, path](const Fallible<FileContents>& fetched) {
      take_table(QFileInfo(path).fileName(), [&fetched] { return fetched.value().bytes; });
    };
    platform().storage.fetch(path, {this, take});
  };
  const FileRequest request{tr("Open a table"), tr("Tables (*.csv *.tsv *.txt *.dat);;All files (*)")};
  platform().prompts.choose_file_to_open(*this, request, {this, fetch});
}

// A table that cannot be read leaves the earlier one in place.
void FitPage::take_table(const QString& source, const std::function<std::string()>& read) {
  try {
    form_ = new MatchForm(document(), parse_measured_table(read()), source);
  } catch (const InputError& error) {
    refusal_->setText(to_qt(error.what()));
    refusal_->show();
    return;
  }
  refusal_->hide();
  invitation_->hide();
  restack(*table_, {form_});
  vary_->show();
  action_->show();
  connect(form_, &MatchForm::changed, this, &FitPage::outdate);
  outdate();
}

void FitPage::add_range(const Adjustable& what) {
  RangeRow* row = ranges_.emplace_back(new RangeRow(document(), what, ++ranges_made_));
  row->allow_removal();
  range_column_->layout()->addWidget(row);
  connect(row, &RangeRow::changed, this, &FitPage::outdate);
  connect(row, &RangeRow::removal_requested, this, [this, row] {
    std::erase(ranges_, row);
    row->hide();
    row->deleteLater();
    outdate();
  });
  outdate();
}

// The charts stay until the new ones are ready, so that they follow a slider without flickering.
void FitPage::outdate() {
  drop_result();
  comparison_.cancel();
  is_compared_ = form_ == nullptr;
  if (!is_compared_ && isVisible() && !pause_.isActive()) pause_.start();
}

void FitPage::showEvent(QShowEvent* /*event*/) {
  if (!is_compared_) pause_.start();
}

void FitPage::compare() {
  is_compared_ = true;
  try {
    const Measurements measured = form_->measurements();
    std::vector<QWidget*> notes;
    for (const UsedColumn& column : measured.columns) {
      const bool is_in_doubt = !column.unit.empty() && !column.is_unit_known;
      notes.push_back(make_label(how_it_is_read(column), is_in_doubt ? TextRole::Warning : TextRole::Note));
    }
    for (const std::string& note : measured.notes) notes.push_back(make_label(to_qt(note), TextRole::Warning));
    restack(*notes_, notes);
    comparison_.start([this, world = document().world(), measured](Monitor& monitor) {
      return [this, exhibit = comparison_of(world, measured.series, monitor)] { set_exhibit(exhibit); };
    });
  } catch (const InputError& error) {
    restack(*notes_, {make_label(to_qt(error.what()).section(u'\n', 0, 0), TextRole::Error)});
    set_exhibit({});
  }
}

BackgroundTask::Work FitPage::prepare() {
  std::vector<VariedRange> varied;
  varied.reserve(ranges_.size());
  for (const RangeRow* row : ranges_) varied.push_back(row->range());
  return [this, world = document().world(), series = form_->measurements().series, varied](Monitor& monitor) {
    const FitResult result = fit(world, series, varied, monitor);
    if (!result.error.empty()) throw InputError(result.error);
    return [this, varied, result, exhibit = comparison_of(adjusted(world, varied, result.values), series, monitor)] {
      comparison_.cancel();
      show_fit(varied, result);
      set_exhibit(exhibit);
    };
  };
}

void FitPage::show_fit(const std::vector<VariedRange>& varied, const FitResult& result) {
  std::vector<QWidget*> rows{make_label(tr("Best fit, with standard errors"), TextRole::Heading)};
  for (std::size_t index = 0; index < varied.size(); ++index) {
    const Adjustable& what = varied[index].what;
    rows.push_back(make_reading(to_qt(what.name), fitted_text(result.values[index], result.standard_errors[index],
                                                              entry_unit(document().world(), what))));
  }
  rows.push_back(make_reading(tr("RMS residual"), format_quantity(result.rms, result.unit, 3)));
  for (const std::string& note : result.notes) rows.push_back(make_label(to_qt(note), TextRole::Warning));
  auto* button = new Button(tr("Apply"), Button::Look::Soft);
  button->setEnabled(!varied.empty());
  connect(button, &Button::clicked, this, [this, varied, values = result.values] {
    apply(varied, values);
    emit message(tr("The world has the fitted values."));
  });
  rows.push_back(button);
  show_result(rows);
}

}  // namespace fb
