#include "app/forms/parameter_slider.h"

#include <algorithm>
#include <cmath>

#include "app/forms/entry.h"
#include "app/forms/entry_text.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/slider.h"
#include "app/style/theme.h"
#include "document/document.h"
#include "formula/text.h"
#include "model/given_values.h"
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

Scalar value_at(const World& world, const Parameter& parameter, const SliderScale& scale, double fraction) {
  const ParameterValues values(world);
  const std::optional<ParameterSteps> steps = steps_of(world, values, parameter);
  if (!steps || !parameter.max) return from_shown(notch_at(scale, fraction), entry_unit(parameter));
  const double high = values.evaluate_as(parameter.name, *parameter.max) / steps->unit.size;
  return steps->unit.typed(steps->at(steps->nearest(std::lerp(steps->low, high, fraction))));
}

}  // namespace

bool has_slider(const World& world, const Parameter& parameter) { return scale_of(world, parameter).has_value(); }

std::optional<InputError> change_parameter(Document& document, const std::string& name, const Scalar& value) {
  return document.edit(Page::tr("Change %1").arg(to_qt(name)),
                       [&](World& world) { set_parameter(world, name, value); });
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
    const Scalar value = value_at(document.world(), parameter, *now, fraction);
    if (value != parameter.value) show_reason(*reason, change_parameter(document, parameter.name, value));
  });
  page.follow_world(show_value);
  return slider;
}

QWidget* bare_slider_row(Page& page, std::size_t index, int text_size) {
  QLabel* value = make_label({});
  value->setFont(ui_font(text_size, QFont::DemiBold));
  value->setFixedWidth(9 * text_size);
  value->setWordWrap(true);
  page.follow_world([&document = page.document(), index, value] {
    const World& world = document.world();
    const Parameter& parameter = world.parameters.at(index);
    value->setText(to_qt(parameter.name + " = " + given_text(world, ParameterValues(world), parameter)));
  });
  QLabel* reason = make_label({}, TextRole::Error);
  QWidget* row = stacked({side_by_side({value, parameter_slider(page, index, reason)}, 1), reason});
  reason->hide();
  return row;
}

}  // namespace fb
