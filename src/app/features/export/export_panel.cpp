#include "app/features/export/export_panel.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QRegularExpression>
#include <QVBoxLayout>
#include <utility>

#include "app/features/graphs/graph_card.h"
#include "app/forms/entry.h"
#include "app/forms/entry_text.h"
#include "app/forms/field_row.h"
#include "app/forms/page.h"
#include "app/forms/wording.h"
#include "app/style/button.h"
#include "app/style/flick_area.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/popover.h"
#include "app/style/toggle.h"
#include "app/view/world_view.h"
#include "document/document.h"
#include "document/playback.h"
#include "model/parameters.h"

namespace fb {
namespace {

constexpr QSize graph_page(800, 500);

std::vector<std::string> columns_of(World world, std::optional<std::size_t> graph) {
  if (graph) world.graphs = {Part(world.graphs.at(*graph))};
  return default_columns(world);
}

}  // namespace

ExportPanel::ExportPanel(Document& document, Playback& playback, const WorldView& view, Platform platform,
                         QWidget* parent)
    : Pane(Qt::LeftEdge, parent),
      document_(document),
      playback_(playback),
      view_(view),
      platform_(platform),
      subject_(new Button(Icon::Down, {}, Button::Look::Filled)),
      columns_(make_label({}, TextRole::Note)),
      decimal_comma_(new Toggle(tr("Decimal comma"))),
      progress_(make_progress()),
      problem_(make_label({}, TextRole::Error)),
      sampling_(platform.jobs) {
  auto* close = Button::icon_only(Icon::Close, tr("Close export"));
  auto* page = new Page(document, playback);
  page->add(side_by_side({make_label(tr("Export"), TextRole::Title), subject_, close}, 1));
  subject_->parentWidget()->layout()->setSpacing(12);
  page->add(problem_);
  add_table_controls(*page);
  add_picture_controls(*page);
  progress_->hide();
  problem_->hide();
  auto* area = new FlickArea;
  area->set_content(page);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(1, 1, 0, 0);
  column->addWidget(area);

  connect(close, &Button::clicked, this, &ExportPanel::closed);
  connect(subject_, &Button::clicked, this, &ExportPanel::offer_subjects);
  connect(&sampling_, &BackgroundTask::failed, this,
          [this](const QString& reason) { show_outcome(InputError(reason.toStdString())); });
  connect(&document, &Document::world_changed, this, [this] { choose_graph(graph_); });
  connect(&playback, &Playback::recording_changed, this, &ExportPanel::describe);
  connect(&document, &Document::opened, this, [this] {
    every_ = until_ = std::nullopt;
    graph_.reset();
    problem_->hide();
  });
}

QWidget* ExportPanel::make_progress() {
  auto* cancel = new Button(tr("Cancel"), Button::Look::Filled);
  connect(cancel, &Button::clicked, this, [this] {
    // Left on a button that hides, the focus would move on to an entry and bring up its keypad.
    setFocus();
    sampling_.cancel();
    progress_->hide();
  });
  return side_by_side({make_label(tr("Working…"), TextRole::Note), cancel}, 0);
}

void ExportPanel::add_table_controls(Page& page) {
  auto* save_button = new Button(Icon::Save, tr("Save CSV…"), Button::Look::Primary);
  auto* copy_button = new Button(Icon::Copy, tr("Copy table"), Button::Look::Soft);
  auto* open_button = new Button(Icon::Table, tr("Open in a spreadsheet"), Button::Look::Soft);
  decimal_comma_->setChecked(QLocale().decimalPoint() == u",");
  page.add_heading(tr("Table"));
  page.add(side_by_side({save_button, copy_button}, 0));
  page.add(open_button);
  page.add(progress_);
  if (is_in_browser) open_button->hide();
  page.add(columns_);
  page.add(make_time_row(tr("A row every"), every_entry_, every_));
  page.add(make_time_row(tr("Until"), until_entry_, until_));
  page.add(decimal_comma_);
  connect(save_button, &Button::clicked, this, &ExportPanel::save);
  connect(copy_button, &Button::clicked, this, &ExportPanel::copy);
  connect(open_button, &Button::clicked, this, &ExportPanel::open_in_spreadsheet);
}

void ExportPanel::add_picture_controls(Page& page) {
  auto* png = new Button(Icon::Picture, tr("Save PNG…"), Button::Look::Soft);
  auto* svg = new Button(Icon::Picture, tr("Save SVG…"), Button::Look::Soft);
  auto* copy_button = new Button(Icon::Copy, tr("Copy picture"), Button::Look::Soft);
  page.add_heading(tr("Picture"));
  QWidget* pair = side_by_side({png, svg}, 0);
  static_cast<QBoxLayout*>(pair->layout())->setStretch(1, 1);
  page.add(pair);
  page.add(copy_button);
  connect(png, &Button::clicked, this, [this] { save_picture(QStringLiteral("png"), png_bytes); });
  if constexpr (is_in_browser) {
    svg->hide();
  } else {
    connect(svg, &Button::clicked, this, [this] { save_picture(QStringLiteral("svg"), svg_bytes); });
  }
  connect(copy_button, &Button::clicked, this, [this] {
    QGuiApplication::clipboard()->setImage(raster_of(picture()));
    emit exported(tr("Copied the picture."));
  });
}

void ExportPanel::choose_graph(std::optional<std::size_t> graph) {
  graph_ = graph && *graph < document_.world().graphs.size() ? graph : std::nullopt;
  describe();
}

void ExportPanel::offer_subjects() {
  QStringList names(tr("The whole world"));
  for (const Part& graph : document_.world().graphs) names.append(part_summary(graph));
  offer_choices(*subject_, names, graph_ ? static_cast<int>(*graph_) + 1 : 0, [this](int index) {
    choose_graph(index > 0 ? std::optional(static_cast<std::size_t>(index - 1)) : std::nullopt);
  });
}

void ExportPanel::showEvent(QShowEvent* /*event*/) { describe(); }

QWidget* ExportPanel::make_time_row(const QString& name, Entry*& entry, std::optional<double>& time) {
  entry = new Entry(name, Entry::Content::Formula);
  entry->explain_in(problem_);
  entry->set_help(number_help(document_, [this] { return entry_unit(dimension::time, document_.world().units()); }));
  entry->on_commit([this, &time](const QString& typed) -> std::optional<InputError> {
    const World& world = document_.world();
    try {
      const Scalar value = parse_entry(typed, entry_unit(dimension::time, world.units()), world);
      time = typed.trimmed().isEmpty() ? std::nullopt
                                       : std::optional(ParameterValues(world).evaluate(value, dimension::time));
    } catch (const InputError& error) {
      return error;
    }
    describe();
    return std::nullopt;
  });
  return captioned(name, entry);
}

void ExportPanel::describe() {
  if (!isVisible()) return;
  const World& world = document_.world();
  QStringList names(QStringLiteral("t"));
  subject_->set_label(graph_ ? part_summary(world.graphs.at(*graph_)) : tr("The whole world"));
  subject_->setAccessibleName(tr("What to export"));
  for (const std::string& column : columns_of(world, graph_)) names.append(to_qt(column));
  columns_->setText(tr("Its columns are %1. To add one, graph it.").arg(names.mid(0, 24).join(QStringLiteral(", "))));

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
  TableRequest request{.until = until_, .columns = columns_of(document_.world(), graph_), .every = every_};
  request.inputs = playback_.input_log().inputs();
  if (until_) request.at_halt = AtHalt::PlayOn;
  if (!until_ && playback_.recording().stops.empty()) request.until = playback_.end_time();
  return request;
}

DecimalMark ExportPanel::decimal_mark() const {
  return decimal_comma_->isChecked() ? DecimalMark::Comma : DecimalMark::Point;
}

bool ExportPanel::has_refused_entry() const { return every_entry_->is_refused() || until_entry_->is_refused(); }

QString ExportPanel::file_name(const QString& suffix) const {
  static const QRegularExpression not_in_file_names(QStringLiteral(R"([/\\:*?"<>|])"));
  const QString name = graph_ ? tr("%1, graph %2").arg(document_.title().left(60), QString::number(*graph_ + 1))
                              : document_.title().left(60);
  return QString(name).remove(not_in_file_names) + u'.' + suffix;
}

Picture ExportPanel::picture() const {
  if (!graph_)
    return {view_.camera().viewport().size().toSize(), [this](QPainter& painter) { view_.paint_picture(painter); }};
  return {graph_page, [this, graph = *graph_](QPainter& painter) {
            GraphCard::paint_picture(painter, graph_page, document_, playback_, graph);
          }};
}

void ExportPanel::save_picture(const QString& suffix, std::string (*encode)(const Picture&)) {
  const auto save_to = [this, encode](const QString& path) {
    store(path, encode(picture()), tr("Saved %1").arg(QFileInfo(path).fileName()), make_receipt());
  };
  platform_.prompts.choose_where_to_save(*this, export_request(file_name(suffix)), {this, save_to});
}

void ExportPanel::open_in_spreadsheet() {
  if (has_refused_entry()) return;
  sample([this, name = file_name(QStringLiteral("csv")), mark = decimal_mark()](const Table& table,
                                                                                const Receipt& receipt) {
    const auto finish = [receipt, rows = table.rows.size()](const Fallible<bool>& taken) {
      receipt(outcome_of([&] {
        if (taken.value()) return tr("Opening %1 rows. Save them from the spreadsheet to keep them.").arg(rows);
        throw InputError(tr("No program here opens CSV files. Save or copy the table instead.").toStdString());
      }));
    };
    platform_.storage.hand_over(name, csv_text(table, mark), {this, finish});
  });
}

void ExportPanel::save() {
  if (has_refused_entry()) return;
  const auto save_to = [this](const QString& path) {
    sample([this, path, mark = decimal_mark()](const Table& table, const Receipt& receipt) {
      store(path, csv_text(table, mark),
            tr("Saved %1 rows in %2").arg(QString::number(table.rows.size()), QFileInfo(path).fileName()), receipt);
    });
  };
  platform_.prompts.choose_where_to_save(*this, export_request(file_name(QStringLiteral("csv"))), {this, save_to});
}

void ExportPanel::copy() {
  if (has_refused_entry()) return;
  sample([mark = decimal_mark()](const Table& table, const Receipt& receipt) {
    QGuiApplication::clipboard()->setText(to_qt(tabbed_text(table, mark)));
    receipt(tr("Copied %1 rows. Paste them into a spreadsheet.").arg(table.rows.size()));
  });
}

void ExportPanel::sample(const Delivery& deliver) {
  problem_->hide();
  progress_->show();
  sampling_.start_unwatched(
      [this, world = document_.world(), wanted = request(), deliver](const std::atomic<bool>& is_cancelled) {
        return [this, deliver, run = outcome_of([&] { return sample_run(world, wanted, &is_cancelled); })] {
          if (const InputError* error = run.error()) return show_outcome(*error);
          const bool has_failed = run.value().end.failure.has_value();
          deliver(run.value().table, make_receipt(has_failed ? tr("The table ends where the run failed.") : QString()));
        };
      });
}

void ExportPanel::store(const QString& path, std::string bytes, const QString& message, const Receipt& receipt) {
  const auto finish = [message, receipt](const Fallible<FileInfo>& stored) {
    receipt(stored.error() != nullptr ? Fallible<QString>(*stored.error()) : message);
  };
  platform_.storage.store(path, std::move(bytes), {this, finish});
}

ExportPanel::Receipt ExportPanel::make_receipt(const QString& note) {
  return {this, [this, note](const Fallible<QString>& message) {
            if (const InputError* error = message.error()) return show_outcome(*error);
            show_outcome(std::nullopt);
            emit exported(note.isEmpty() ? message.value() : message.value() + u'\n' + note);
          }};
}

void ExportPanel::show_outcome(const std::optional<InputError>& error) {
  progress_->hide();
  show_reason(*problem_, error);
  if (error) findChild<FlickArea*>()->ensureVisible(0, 0);
  if (error && !error->place().empty()) problem_->setText(to_qt(error->what()));
}

}  // namespace fb
