#include "app/features/worksheets/worksheet_form.h"

#include <QFileInfo>
#include <QLocale>
#include <QVBoxLayout>

#include "app/features/solve/task_bar.h"
#include "app/features/worksheets/worksheet_pdf.h"
#include "app/forms/entry.h"
#include "app/forms/field_row.h"
#include "app/platform/stored_worlds.h"
#include "app/style/chip_group.h"
#include "app/style/flick_area.h"
#include "app/style/label.h"
#include "document/document.h"
#include "io/worksheet_files.h"

namespace fb {
namespace {

/// In the order of their chips.
enum class SheetFormat { A4, Letter, Moodle, Csv };

std::string bytes_of(const Worksheet& sheet, SheetFormat format, const QString& title, Monitor& monitor) {
  if (format == SheetFormat::Moodle) return moodle_text(sheet);
  if (format == SheetFormat::Csv)
    return csv_text(key_table(sheet), QLocale().decimalPoint() == u"," ? DecimalMark::Comma : DecimalMark::Point);
  return worksheet_pdf(sheet, title, format == SheetFormat::A4 ? QPageSize::A4 : QPageSize::Letter, monitor);
}

}  // namespace

WorksheetForm::WorksheetForm(Document& document, Platform platform, QWidget* parent)
    : QWidget(parent),
      document_(document),
      platform_(platform),
      format_(new ChipGroup({tr("PDF, A4"), tr("PDF, Letter"), tr("Moodle XML"), tr("CSV key")})),
      problem_(make_label({}, TextRole::Error)),
      warnings_(make_label({}, TextRole::Warning)),
      task_(platform.jobs) {
  format_->choose(static_cast<int>(QLocale().measurementSystem() == QLocale::ImperialUSSystem ? SheetFormat::Letter
                                                                                              : SheetFormat::A4));
  auto* bar = new TaskBar(tr("Save worksheets…"), task_);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(6);
  for (QWidget* row : std::initializer_list<QWidget*>{
           whole_number_row(tr("Versions"), count_entry_, count_, 1, max_versions),
           whole_number_row(tr("Seed"), seed_entry_, seed_, 0, 999'999'999), format_, bar, problem_, warnings_})
    column->addWidget(row);
  problem_->hide();
  warnings_->hide();
  connect(bar, &TaskBar::requested, this, &WorksheetForm::draw);
  connect(&task_, &BackgroundTask::failed, this, [this](const QString& cause) {
    show_reason(*problem_, InputError(cause.toStdString()));
    scroll_into_sight(*problem_);
  });
  connect(&document, &Document::world_changed, this, [this] {
    task_.cancel();
    problem_->hide();
    warnings_->hide();
  });
}

QWidget* WorksheetForm::whole_number_row(const QString& name, Entry*& entry, qulonglong& number, qulonglong least,
                                         qulonglong most) {
  entry = new Entry(name, Entry::Content::Formula);
  entry->explain_in(problem_);
  entry->show_value(QString::number(number));
  entry->on_commit([entry, &number, least, most](const QString& typed) -> std::optional<InputError> {
    bool is_whole = false;
    const qulonglong value = typed.trimmed().toULongLong(&is_whole);
    if (!is_whole || value < least || value > most)
      return InputError(tr("Type a whole number from %1 to %2.").arg(least).arg(most).toStdString());
    number = value;
    entry->show_value(QString::number(number));
    return std::nullopt;
  });
  return captioned(name, entry);
}

void WorksheetForm::draw() {
  if (count_entry_->is_refused() || seed_entry_->is_refused()) return;
  problem_->hide();
  task_.start([this, world = document_.world(), title = document_.title(), count = count_, seed = seed_,
               format = static_cast<SheetFormat>(format_->current())](Monitor& monitor) {
    const Worksheet sheet = draw_worksheet(world, count, seed, {}, monitor);
    QStringList warnings;
    for (const std::string& warning : sheet.warnings) warnings << to_qt(warning);
    return [this, format, count, warnings, bytes = bytes_of(sheet, format, title, monitor)] {
      warnings_->setText(warnings.join(u'\n'));
      warnings_->setVisible(!warnings.isEmpty());
      if (!warnings.isEmpty()) scroll_into_sight(*warnings_);
      save(format == SheetFormat::Moodle ? "xml"
           : format == SheetFormat::Csv  ? "csv"
                                         : "pdf",
           bytes,
           warnings.isEmpty() ? tr("Saved %1 versions in %2").arg(count)
                              : tr("Saved %1 versions in %2, with warnings").arg(count));
    };
  });
}

void WorksheetForm::save(const QString& suffix, const std::string& bytes, const QString& message) {
  const auto finish = [this, message](const Fallible<FileInfo>& stored) {
    if (const InputError* error = stored.error()) return show_reason(*problem_, InputError(error->what()));
    emit saved(message.arg(QFileInfo(stored.value().path).fileName()));
  };
  const QString name = QFileInfo(file_name_for(document_.title())).completeBaseName() + u'.' + suffix;
  platform_.prompts.choose_where_to_save(*this, export_request(name),
                                         {this, [this, bytes, finish](const QString& path) {
                                            platform_.storage.store(path, bytes, {this, finish});
                                          }});
}

}  // namespace fb
