#include "app/features/inspector/parameter_form.h"

#include "app/forms/form.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "document/document.h"
#include "model/fields.h"
#include "model/parameter_edits.h"
#include "model/parameters.h"

namespace fb {
namespace {

constexpr Key<std::string> unit_key{"unit"};
constexpr Key<Point> slider_key{"slider"};
constexpr Key<Scalar> step_key{"step"};

Descriptor parameter_kind(Dimension unit) {
  return {
      .key = "parameter",
      .fields = {
          field::required(field::name()),
          field::of_type(FieldType::Range, slider_key, "Slider", "Its two ends. If empty, there is no slider.", unit),
          field::number(step_key, "Step", "Its slider moves, and worksheets draw it, in these steps.", unit,
                        Bounds::Any),
          field::of_type(FieldType::Text, unit_key, "Unit", "Its plain numbers are in this unit, such as km/h.")}};
}

Part draft_of(const Parameter& parameter) {
  static const Descriptor plain = parameter_kind(dimension::none);
  static const Descriptor angle = parameter_kind(dimension::angle);
  Part draft(entry_unit(parameter).is_angle ? angle : plain);
  draft.set(key::name, parameter.name).set(unit_key, parameter.unit);
  if (parameter.min && parameter.max) draft.set(slider_key, {*parameter.min, *parameter.max});
  if (parameter.step) draft.set(step_key, *parameter.step);
  return draft;
}

void adopt_draft(World& world, std::size_t index, const Part& draft) {
  Parameter& parameter = world.parameters.at(index);
  if (parameter.unit != draft.get(unit_key)) parameter.role = UnitRole::Converts;
  parameter.unit = draft.get(unit_key);
  parameter.min = parameter.max = parameter.step = std::nullopt;
  if (draft.has(step_key)) parameter.step = draft.get(step_key);
  if (const Point* ends = draft.find(slider_key)) {
    const ParameterValues values(world);
    if (values.evaluate_as(parameter.name, ends->x) >= values.evaluate_as(parameter.name, ends->y))
      throw InputError(Page::tr("It must run from the lower number to the higher.").toStdString());
    parameter.min = ends->x;
    parameter.max = ends->y;
  }
  rename_parameter(world, index, draft.name());
}

}  // namespace

void offer_parameter_form(QWidget& anchor, Document& document, Playback& playback, std::size_t index) {
  auto* page = new Page(document, playback);
  page->add(make_label(Page::tr("Parameter"), TextRole::Title));
  add_draft_fields(
      *page,
      draft_subject(*page, draft_of(document.world().parameters.at(index)), [&document, index](const Part& draft) {
        const auto error =
            document.edit(Page::tr("Change parameter"), [&](World& world) { adopt_draft(world, index, draft); });
        if (error) throw InputError(*error);
      }));
  Button* remove = page->add_link(Icon::Trash, Page::tr("Delete the parameter"), Button::Look::Danger);
  QLabel* note = make_label(Page::tr("Formulas that use it then keep its present value."), TextRole::Note);
  page->add(note);
  auto* popover = new Popover(anchor, page, 340);
  QObject::connect(remove, &Button::clicked, popover, [&document, index, popover, note] {
    const auto error =
        document.edit(Page::tr("Delete the parameter"), [index](World& world) { remove_parameter(world, index); });
    show_reason(*note, error);
    if (!error) popover->close();
  });
}

}  // namespace fb
