#include "app/features/inspector/world_page.h"

#include <algorithm>

#include "app/features/builders/builder_panel.h"
#include "app/features/inspector/parameter_rows.h"
#include "app/features/inspector/part_page.h"
#include "app/forms/entry.h"
#include "app/forms/form.h"
#include "app/forms/moment_words.h"
#include "app/forms/quantity_words.h"
#include "app/forms/wording.h"
#include "app/style/label.h"
#include "app/style/list_row.h"
#include "app/style/theme.h"
#include "document/document.h"
#include "formula/text.h"
#include "model/edits.h"
#include "model/given_values.h"

namespace fb {
namespace {

/// The rest can be tapped in the world.
constexpr std::size_t most_rows_of_a_section = 40;
constexpr PartRef settings_part{Section::Settings};

ListRow* row_that_selects(Page& page, PartRef ref) {
  Document& document = page.document();
  auto* row = new ListRow({});
  row->set_icon(part_icon(document.world().part(ref)));
  row->set_end_icon(Icon::Forward);
  QObject::connect(row, &ListRow::clicked, row, [&document, ref] { document.select(ref); });
  return row;
}

ListRow* outline_row(Page& page, PartRef ref) {
  const Document& document = page.document();
  ListRow* row = row_that_selects(page, ref);
  const Part& part = document.world().part(ref);
  if (std::ranges::count(named_sections, ref.section) > 0) row->set_readings({}, translated(part.kind().label));
  page.follow_world([&document, row, ref] {
    const Part& now = document.world().part(ref);
    row->set_label(std::ranges::count(moment_sections, ref.section) > 0 ? moment_summary(*document.system(), now)
                                                                        : part_summary(now));
    if (ref.section == Section::Bodies)
      row->set_dot([color = body_color(document.world(), ref.index)] { return color; });
  });
  return row;
}

void add_outline_section(Page& page, const QString& heading, std::initializer_list<Section> sections) {
  std::vector<QWidget*> rows;
  std::size_t left_out = 0;
  for (const Section section : sections) {
    const std::size_t count = page.document().world().list(section).size();
    const std::size_t shown = std::min(count, most_rows_of_a_section);
    for (std::size_t index = 0; index < shown; ++index) rows.push_back(outline_row(page, {section, index}));
    left_out += count - shown;
  }
  if (rows.empty()) return;
  page.add_heading(heading);
  page.add_flush(stacked(rows, 0));
  if (left_out > 0) page.add(make_label(Page::tr("and %1 more").arg(left_out), TextRole::Note));
}

void add_action_link(Page& page) {
  Document& document = page.document();
  const QString text = Page::tr("Add an action");
  QObject::connect(page.add_link(Icon::Plus, text), &Button::clicked, &page, [&document, text] {
    const Part action = Part(action_kind()).set(halt_key::when, "t = " + rounded_text(document.start().time + 1));
    PartRef added;
    if (!document.edit(text, [&](World& world) { added = add_part(world, action); })) document.select(added);
  });
}

QWidget* report_label_rows(Page& page) {
  Document& document = page.document();
  std::vector<QWidget*> rows;
  for (std::size_t index = 0; index < document.world().settings.get(settings_key::report).size(); ++index) {
    const auto formula = [&document, index] { return document.world().settings.get(settings_key::report).at(index); };
    auto* entry = new Entry(Page::tr("Label %1").arg(index + 1), Entry::Content::Words);
    entry->on_commit([&document, formula](const QString& typed) {
      return document.edit(Page::tr("Change a label"), [&](World& world) {
        world.report_labels.erase(formula());
        if (!typed.trimmed().isEmpty()) world.report_labels[formula()] = typed.trimmed().toStdString();
      });
    });
    page.follow_world([&document, formula, entry] {
      const World& world = document.world();
      entry->setPlaceholderText(quantity_words(world, formula()));
      entry->show_value(world.report_labels.contains(formula()) ? reported_words(world, formula()) : QString());
    });
    rows.push_back(entry);
  }
  if (!rows.empty()) rows.insert(rows.begin(), make_label(Page::tr("Labels on the answer card"), TextRole::Caption));
  return stacked(rows);
}

void add_outline(Page& page) {
  add_outline_section(page, Page::tr("Parts"),
                      {Section::Bodies, Section::Forces, Section::Constraints, Section::Tracks, Section::Annotations});
  add_outline_section(page, Page::tr("Stops when"), {Section::Halts});
  add_outline_section(page, Page::tr("Actions"), {Section::Actions});
  if (!page.document().world().bodies.empty()) add_action_link(page);
  add_outline_section(page, Page::tr("Graphs"), {Section::Graphs});
}

}  // namespace

void fill_overview_page(Page& page) {
  const Document& document = page.document();
  QLabel* question = make_label({});
  question->setContentsMargins(0, 8, 0, 0);
  question->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  question->setWordWrap(true);
  page.add(question);
  page.follow_world([&document, question] {
    const QString description =
        to_qt(with_given_values(document.world(), document.world().settings.get(settings_key::description)));
    const QString hint =
        document.world().bodies.empty()
            ? Page::tr(
                  "There is no body yet. Choose Body and tap where it should go, or start from a ready-made piece.")
            : Page::tr("Tap anything in the world to see and change it.");
    question->setText(description.isEmpty() ? hint : description);
  });
  if (document.world().bodies.empty() && page.view() != nullptr) {
    Button* build = page.add_link(Icon::Build, Page::tr("Incline, pulley, cliff, loop…"));
    QObject::connect(build, &Button::clicked, &page,
                     [&page, build] { BuilderPanel::offer(*build, page.document(), page.playback(), *page.view()); });
  }
  add_parameter_list(page);
  add_outline(page);
  ListRow* settings = row_that_selects(page, settings_part);
  settings->set_label(Page::tr("World settings"));
  page.add_heading(Page::tr("World"));
  page.add_flush(settings);
}

void fill_settings_page(Page& page) {
  add_part_title(page, settings_part);
  add_main_fields(page, {settings_part, {Section::View}});
  add_folded_fields(page, {Section::View});
  add_folded_fields(page, settings_part, [&page] { return report_label_rows(page); });
  add_parameter_list(page);
}

}  // namespace fb
