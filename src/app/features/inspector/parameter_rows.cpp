#include "app/features/inspector/parameter_rows.h"

#include <algorithm>
#include <cmath>

#include "app/features/inspector/parameter_form.h"
#include "app/forms/entry.h"
#include "app/forms/entry_text.h"
#include "app/forms/new_parameter.h"
#include "app/style/button.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/slider.h"
#include "app/style/theme.h"
#include "document/document.h"
#include "formula/text.h"
#include "model/parameters.h"

namespace fb {
namespace {

/// In the unit that the row shows.
struct SliderScale {
  double low = 0;
  double high = 0;
  double value = 0;
};

std::optional<SliderScale> scale_of(const World& world, const Parameter& parameter) {
  if (!parameter.min || !parameter.max) return std::nullopt;
  try {
    const ParameterValues values(world);
    EntryUnit unit = entry_unit(parameter);
    unit.size = values.evaluate_as(parameter.name, 1.0);
    const auto shown = [&](const Scalar& scalar) { return to_shown(values.evaluate_as(parameter.name, scalar), unit); };
    const SliderScale scale{shown(*parameter.min), shown(*parameter.max),
                            to_shown(values.find(parameter.name).value_or(0), unit)};
    return scale.high > scale.low ? std::optional(scale) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // A range that has no value gives no slider.
  }
}

/// A round number, about a hundredth of the range from the next.
double notch_at(const SliderScale& scale, double fraction) {
  const double step = round_step((scale.high - scale.low) / 150);
  const double notch = std::round(std::lerp(scale.low, scale.high, fraction) / step) * step;
  return to_qt(rounded_text(std::clamp(notch, scale.low, scale.high), 12)).toDouble();
}

std::optional<InputError> change_parameter(Document& document, const std::string& name, const Scalar& value) {
  return document.edit(Page::tr("Change %1").arg(to_qt(name)),
                       [&](World& world) { set_parameter(world, name, value); });
}

Entry* parameter_entry(Page& page, std::size_t index, QLabel* reason) {
  Document& document = page.document();
  auto* entry = new Entry(to_qt(document.world().parameters[index].name), Entry::Content::Formula);
  entry->explain_in(reason);
  entry->set_help(number_help(document, [&document, index] {
    return unit_of_entries(document.world(), document.world().parameters.at(index));
  }));
  entry->on_commit([&document, index](const QString& typed) {
    const Parameter parameter = document.world().parameters.at(index);
    return change_parameter(document, parameter.name, parse_entry(typed, entry_unit(parameter), document.world()));
  });
  page.follow_world([&document, index, entry] {
    const Parameter& parameter = document.world().parameters.at(index);
    const EntryUnit unit = entry_unit(parameter);
    // A formula gives the world's units, whatever the parameter's own.
    const bool is_converted = unit.is_angle || (parameter.role == UnitRole::Converts && parse_unit(parameter.unit));
    entry->set_unit(is_converted && !is_plain_number(parameter.value, unit) ? QString() : to_qt(unit.symbol));
    entry->show_value(entry_text(parameter.value, unit));
  });
  return entry;
}

Slider* parameter_slider(Page& page, std::size_t index, QLabel* reason) {
  Document& document = page.document();
  auto* slider = new Slider(Page::tr("%1 slider").arg(to_qt(document.world().parameters[index].name)));
  const auto scale = [&document, index] { return scale_of(document.world(), document.world().parameters.at(index)); };
  const auto show_value = [slider, scale] {
    if (const auto now = scale()) slider->show_fraction((now->value - now->low) / (now->high - now->low));
  };
  QObject::connect(slider, &Slider::sliderPressed, &document, &Document::begin_gesture);
  QObject::connect(slider, &Slider::sliderReleased, &document, &Document::end_gesture);
  QObject::connect(slider, &Slider::sliderReleased, slider, [slider, show_value] {
    if (slider->isVisible()) show_value();
  });
  QObject::connect(slider, &Slider::moved, slider, [&document, index, scale, reason](double fraction) {
    const auto now = scale();
    if (!now) return;
    const Parameter parameter = document.world().parameters.at(index);
    const Scalar value = from_shown(notch_at(*now, fraction), entry_unit(parameter));
    if (value != parameter.value) show_reason(*reason, change_parameter(document, parameter.name, value));
  });
  page.follow_world(show_value);
  return slider;
}

}  // namespace

void add_parameter_rows(Page& page) {
  const World& world = page.document().world();
  if (world.parameters.empty()) return;
  page.add_heading(Page::tr("Parameters"));
  int name_width = touch_target;
  for (const Parameter& parameter : world.parameters) {
    name_width = std::max(name_width, page.fontMetrics().horizontalAdvance(to_qt(parameter.name)) + 12);
  }
  for (std::size_t index = 0; index < world.parameters.size(); ++index) {
    const Parameter& parameter = world.parameters[index];
    auto* name = new Button(to_qt(parameter.name), Button::Look::Link);
    name->setAccessibleName(Page::tr("Edit parameter %1").arg(name->text()));
    QObject::connect(name, &Button::clicked, name,
                     [&page, name, index] { offer_parameter_form(*name, page.document(), page.playback(), index); });
    name->setFixedWidth(std::min(name_width, 96));
    QLabel* reason = make_label({}, TextRole::Error);
    Entry* entry = parameter_entry(page, index, reason);
    const bool slides = scale_of(world, parameter).has_value();
    if (slides) entry->setFixedWidth(92);
    QWidget* row =
        slides ? side_by_side({name, parameter_slider(page, index, reason), entry}, 1) : side_by_side({name, entry}, 1);
    page.add(stacked({row, reason}));
    reason->hide();
  }
}

void add_parameter_list(Page& page) {
  Document& document = page.document();
  if (document.world().parameters.empty()) page.add_heading(Page::tr("Parameters"));
  add_parameter_rows(page);
  QObject::connect(page.add_link(Icon::Plus, Page::tr("Add a parameter")), &Button::clicked, &page, [&document] {
    document.edit(Page::tr("Add a parameter"), [](World& world) {
      world.parameters.push_back({free_parameter_name(world, "a"), 1.0, 0.0, 10.0, {}});
    });
  });
}

}  // namespace fb
