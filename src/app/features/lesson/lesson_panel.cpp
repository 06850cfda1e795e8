#include "app/features/lesson/lesson_panel.h"

#include <QVBoxLayout>

#include "analysis/worksheet.h"
#include "app/features/worksheets/worksheet_form.h"
#include "app/forms/entry.h"
#include "app/forms/field_row.h"
#include "app/forms/list_editors.h"
#include "app/forms/moment_words.h"
#include "app/forms/parameter_slider.h"
#include "app/forms/quantity_picker.h"
#include "app/forms/quantity_words.h"
#include "app/forms/wording.h"
#include "app/style/flick_area.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/popover.h"
#include "document/document.h"
#include "document/instruments.h"
#include "engine/core/system.h"
#include "model/edits.h"
#include "model/given_values.h"
#include "model/lesson_kinds.h"

namespace fb {
namespace {

// "Find the speed of A when it lands." A reading has a moment of its own.
QString worded_question(const System& system, const std::string& formula) {
  QString words = reported_words(system.world, formula);
  if (words.size() > 1 && words[1].isLower()) words.front() = words.front().toLower();
  if (system.world.halts.size() != 1 || !Quantity(system, formula).tallies().readings.empty())
    return LessonPanel::tr("Find the %1.").arg(words);
  const Part& halt = system.world.halts.front();
  return is_on_the_clock(halt)
             ? LessonPanel::tr("Find the %1 at %2.").arg(words, halt_summary(halt, unit_of_limit(system, halt)))
             : LessonPanel::tr("Find the %1 when %2.").arg(words, moment_words(system, halt));
}

std::optional<InputError> add_question(Document& document, const std::string& formula) {
  return document.edit(LessonPanel::tr("Add a question"), [&](World& world) {
    const bool is_an_angle = Quantity(*document.system(), formula).unit() == "rad";
    const QString ask = worded_question(*document.system(), formula);
    add_part(world, Part(question_kind())
                        .set(question_key::ask, ask.toStdString())
                        .set(question_key::answer, formula + (is_an_angle ? " in deg" : "")));
    if (world.questions.size() == 1) world.settings.set(lesson_key::lesson, true);
  });
}

void offer_questions(Button& anchor, Document& document) {
  World unasked = document.world();
  unasked.questions.clear();
  Texts formulas = answer_formulas(unasked, *document.system());
  if (std::ranges::count(formulas, "t") == 0) formulas.emplace_back("t");
  QStringList names;
  for (const std::string& formula : formulas) names << reported_words(unasked, formula);
  offer_choices(anchor, names << LessonPanel::tr("Another quantity…"), -1, [&anchor, &document, formulas](int index) {
    if (const auto chosen = static_cast<std::size_t>(index); chosen < formulas.size()) {
      add_question(document, formulas[chosen]);
      return;
    }
    offer_quantities(anchor, document, LessonPanel::tr("Ask for it"),
                     [&document](const std::string& formula) { return add_question(document, formula); });
  });
}

void add_question_rows(Page& page, PartRef ref) {
  auto* remove = Button::icon_only(Icon::Trash, LessonPanel::tr("Delete question %1").arg(ref.index + 1));
  page.add(side_by_side({make_label(part_title(page.document().world(), ref), TextRole::Strong), remove}, 0));
  QObject::connect(remove, &Button::clicked, remove, [&document = page.document(), ref, label = remove->text()] {
    document.edit(label, [ref](World& world) { remove_part(world, ref); });
  });
  for (const Field& field : question_kind().fields) page.add(field_row(page, subject_in_world(page, ref), field));
}

// About twenty steps, of a round size in the parameter's own unit.
void toggle_step(World& world, std::size_t index) {
  Parameter& parameter = world.parameters.at(index);
  if (std::exchange(parameter.step, std::nullopt) || !parameter.min || !parameter.max) return;
  const ParameterValues values(world);
  const OwnUnit unit = own_unit(world, values, parameter);
  const double range =
      values.evaluate_as(parameter.name, *parameter.max) - values.evaluate_as(parameter.name, *parameter.min);
  parameter.step = unit.typed(round_step(range / unit.size / 24));
}

void add_varied_chips(Page& page) {
  Document& document = page.document();
  std::vector<std::size_t> sliders;
  QStringList names;
  for (std::size_t index = 0; index < document.world().parameters.size(); ++index) {
    if (!has_slider(document.world(), document.world().parameters[index])) continue;
    sliders.push_back(index);
    names << to_qt(document.world().parameters[index].name);
  }
  const QString label = LessonPanel::tr("New numbers change");
  page.add(make_label(label, TextRole::Caption));
  page.add(switch_chips(
      page, label, names,
      [&document, sliders](std::size_t chip) { return document.world().parameters.at(sliders[chip]).step.has_value(); },
      [&document, sliders, label](std::size_t chip) {
        document.edit(label, [&](World& world) { toggle_step(world, sliders[chip]); });
      }));
  if (names.isEmpty())
    page.add(make_label(LessonPanel::tr("Nothing has a slider yet. Tap a number, then Parameter on the keypad."),
                        TextRole::Note));
}

void fill_lesson_page(Page& page) {
  Document& document = page.document();
  const FormSubject settings = subject_in_world(page, {Section::Settings});
  const auto add_setting = [&](std::string_view key) {
    page.add(field_row(page, settings, *settings_kind().field(key)));
  };
  add_setting(settings_key::description.name);
  for (std::size_t index = 0; index < document.world().questions.size(); ++index)
    add_question_rows(page, {Section::Questions, index});
  Button* add = page.add_link(Icon::Plus, LessonPanel::tr("Add a question"));
  QObject::connect(add, &Button::clicked, add, [add, &document] { offer_questions(*add, document); });
  if (document.world().halts.empty())
    page.add(make_label(LessonPanel::tr("Answers are read where the run stops. Choose that with Stop when…"),
                        TextRole::Warning));
  QLabel* slips = make_label({}, TextRole::Warning);
  page.add(slips);
  page.follow_world([&document, slips] {
    const Texts found = slips_in_texts(document.world());
    slips->setText(found.empty() ? QString() : to_qt(found.front()));
    slips->setHidden(found.empty());
  });
  add_varied_chips(page);
  add_setting(lesson_key::lesson.name);
  if (document.world().settings.get(lesson_key::lesson)) add_setting(lesson_key::sliders.name);
}

}  // namespace

LessonPanel::LessonPanel(Document& document, Playback& playback, Platform platform, QWidget* parent)
    : Pane(Qt::LeftEdge, parent), document_(document), playback_(playback), holder_(stacked({}, 0)) {
  auto* close = Button::icon_only(Icon::Close, tr("Close the lesson panel"));
  auto* preview = new Button(Icon::Play, tr("Preview"), Button::Look::Soft);
  auto* worksheets = new WorksheetForm(document, platform);
  auto* whole = new Page(document, playback);
  whole->add(side_by_side({make_label(tr("Lesson"), TextRole::Title), preview, close}, 0));
  whole->add_flush(holder_);
  whole->add_heading(tr("Worksheets"));
  whole->add(worksheets);
  auto* area = new FlickArea;
  area->set_content(whole);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(1, 1, 0, 0);
  column->addWidget(area);
  connect(close, &Button::clicked, this, &LessonPanel::closed);
  connect(preview, &Button::clicked, this, &LessonPanel::preview_requested);
  connect(worksheets, &WorksheetForm::saved, this, &LessonPanel::message);
  connect(&document, &Document::world_changed, this, &LessonPanel::follow_world);
}

void LessonPanel::showEvent(QShowEvent* /*event*/) { follow_world(); }

void LessonPanel::follow_world() {
  if (!isVisible()) return;
  const World& world = document_.world();
  QStringList shape{QString::number(world.questions.size()), world.halts.empty() ? "" : "halts",
                    world.settings.get(lesson_key::lesson) ? "lesson" : ""};
  for (const Parameter& parameter : world.parameters)
    shape << (has_slider(world, parameter) ? to_qt(parameter.name) : QString());
  if (std::exchange(shape_, shape) == shape) return page_->world_changed();
  if (page_ != nullptr) {
    page_->hide();
    page_->deleteLater();
  }
  page_ = new Page(document_, playback_);
  page_->layout()->setContentsMargins({});
  fill_lesson_page(*page_);
  holder_->layout()->addWidget(page_);
}

}  // namespace fb
