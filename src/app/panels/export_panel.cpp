#include "app/panels/export_panel.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QRegularExpression>
#include <QVBoxLayout>
#include <utility>

#include "app/document/document.h"
#include "app/document/playback.h"
#include "app/panels/forms/entry.h"
#include "app/panels/forms/entry_text.h"
#include "app/panels/forms/page.h"
#include "app/style/button.h"
#include "app/style/flick_area.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/toggle.h"
#include "io/files.h"
#include "model/parameters.h"

namespace fb {
namespace {

QString ask_for_csv_path(QWidget* parent, const QString& suggested_name) {
  QFileDialog dialog(parent, ExportPanel::tr("Save CSV"), suggested_name, ExportPanel::tr("CSV tables (*.csv)"));
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(QStringLiteral("csv"));
  return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

}  // namespace

ExportPanel::ExportPanel(Document& document, Playback& playback, QWidget* parent)
    : Pane(Qt::LeftEdge, parent),
      document_(document),
      playback_(playback),
      choose_file_([this](const QString& name) { return ask_for_csv_path(this, name); }),
      columns_(make_label({}, TextRole::Note)),
      decimal_comma_(new Toggle(tr("Decimal comma"))),
      progress_(make_label(tr("Working…"), TextRole::Note)),
      problem_(make_label({}, TextRole::Error)) {
  auto* close = Button::icon_only(Icon::Close, tr("Close export"));
  auto* save_button = new Button(Icon::Save, tr("Save CSV…"), Button::Look::Primary);
  auto* copy_button = new Button(Icon::Copy, tr("Copy table"), Button::Look::Soft);
  decimal_comma_->setChecked(QLocale().decimalPoint() == u",");

  auto* page = new Page(document, playback);
  page->add(side_by_side({make_label(tr("Export"), TextRole::Title), close}, 0));
  columns_->setContentsMargins(0, 0, 0, 8);
  page->add(columns_);
  page->add(side_by_side({save_button, copy_button}, 0));
  page->add(progress_);
  page->add(problem_);
  page->add_heading(tr("Options"));
  page->add(make_time_row(tr("A row every"), every_entry_, every_));
  page->add(make_time_row(tr("Until"), until_entry_, until_));
  page->add(decimal_comma_);
  progress_->hide();
  problem_->hide();
  auto* area = new FlickArea;
  area->set_content(page);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(1, 1, 0, 0);
  column->addWidget(area);

  connect(close, &Button::clicked, this, &ExportPanel::closed);
  connect(save_button, &Button::clicked, this, &ExportPanel::save);
  connect(copy_button, &Button::clicked, this, &ExportPanel::copy);
  connect(&playback, &Playback::recording_changed, this, &ExportPanel::describe);
  connect(&document, &Document::opened, this, [this] {
    every_ = until_ = std::nullopt;
    problem_->hide();
  });
}

ExportPanel::~ExportPanel() { stop_sampling(); }

void ExportPanel::set_file_chooser(FileChooser chooser) { choose_file_ = std::move(chooser); }

void ExportPanel::showEvent(QShowEvent* /*event*/) { describe(); }

QWidget* ExportPanel::make_time_row(const QString& name, Entry*& entry, std::optional<double>& time) {
  entry = new Entry(name, Entry::Content::Formula);
  entry->explain_in(problem_);
  entry->on_commit([this, &time](const QString& typed) -> std::optional<InputError> {
    const World& world = document_.world();
    try {
      const Scalar value = parse_entry(typed, entry_unit(dimension::time, world.units()), world);
      time = typed.trimmed().isEmpty() ? std::nullopt : std::optional(ParameterValues(world).evaluate(value));
    } catch (const InputError& error) {
      return error;
    }
    describe();
    return std::nullopt;
  });
  QLabel* label = make_label(name, TextRole::Caption);
  label->setFixedWidth(96);
  return side_by_side({label, entry}, 1);
}

void ExportPanel::describe() {
  if (!isVisible()) return;
  const World& world = document_.world();
  QStringList names(QStringLiteral("t"));
  for (const std::string& column : default_columns(world)) names.append(to_qt(column));
  columns_->setText(
      tr("A table of %1. To add a column, add a graph of it.").arg(names.mid(0, 24).join(QStringLiteral(", "))));

  const EntryUnit unit = entry_unit(dimension::time, world.units());
  for (const auto& [entry, time] : {std::pair(every_entry_, every_), std::pair(until_entry_, until_)}) {
    entry->set_unit(to_qt(unit.symbol));
    entry->show_value(time ? entry_text(*time, unit) : QString());
  }
  every_entry_->setPlaceholderText(tr("about 100 rows"));
  until_entry_->setPlaceholderText(playback_.recording().stops.empty() ? format_number(playback_.end_time())
                                                                       : tr("it stops"));
}

TableRequest ExportPanel::request() const {
  if (until_) return {.until = until_, .every = every_, .at_halt = AtHalt::PlayOn};
  if (!playback_.recording().stops.empty()) return {.every = every_};
  return {.until = playback_.end_time(), .every = every_};
}

DecimalMark ExportPanel::decimal_mark() const {
  return decimal_comma_->isChecked() ? DecimalMark::Comma : DecimalMark::Point;
}

void ExportPanel::save() {
  if (every_entry_->is_refused() || until_entry_->is_refused()) return;
  static const QRegularExpression not_in_file_names(QStringLiteral(R"([/\\:*?"<>|])"));
  const QString path = choose_file_(document_.title().remove(not_in_file_names) + QStringLiteral(".csv"));
  if (path.isEmpty()) return;
  sample([path, mark = decimal_mark()](const Table& table) {
    write_file(path.toStdU16String(), csv_text(table, mark));
    return tr("Saved %1 rows in %2").arg(QString::number(table.rows.size()), QFileInfo(path).fileName());
  });
}

void ExportPanel::copy() {
  if (every_entry_->is_refused() || until_entry_->is_refused()) return;
  sample([mark = decimal_mark()](const Table& table) {
    QGuiApplication::clipboard()->setText(to_qt(tabbed_text(table, mark)));
    return tr("Copied %1 rows. Paste them into a spreadsheet.").arg(table.rows.size());
  });
}

void ExportPanel::sample(const Delivery& deliver) {
  stop_sampling();
  problem_->hide();
  progress_->show();
  worker_ = std::thread([this, world = document_.world(), wanted = request(), deliver] {
    try {
      QMetaObject::invokeMethod(this,
                                [this, run = sample_run(world, wanted, &cancel_), deliver] { finish(run, deliver); });
    } catch (const InputError& error) {
      QMetaObject::invokeMethod(this, [this, error] { show_outcome(error); });
    }
  });
}

void ExportPanel::finish(const SampledRun& run, const Delivery& deliver) {
  if (run.end.status == RunStatus::Cancelled) return;
  try {
    const QString message = deliver(run.table);
    show_outcome(std::nullopt);
    emit exported(run.end.failure ? tr("%1\nThe table ends where the run failed.").arg(message) : message);
  } catch (const InputError& error) {
    show_outcome(error);
  }
}

void ExportPanel::show_outcome(const std::optional<InputError>& error) {
  progress_->hide();
  show_reason(*problem_, error);
  if (error && !error->place().empty()) problem_->setText(to_qt(error->what()));
}

void ExportPanel::stop_sampling() {
  cancel_ = true;
  if (worker_.joinable()) worker_.join();
  cancel_ = false;
}

}  // namespace fb
