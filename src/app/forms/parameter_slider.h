#pragma once

#include "app/forms/page.h"
#include "formula/input_error.h"
#include "model/world.h"

class QLabel;

namespace fb {

class Slider;

[[nodiscard]] bool has_slider(const World& world, const Parameter& parameter);

std::optional<InputError> change_parameter(Document& document, const std::string& name, const Scalar& value);

/// It moves in the parameter's steps, or else in round ones. `reason` says why a value is refused.
Slider* parameter_slider(Page& page, std::size_t index, QLabel* reason);

/// A slider with the parameter's name and value beside it, and nothing by which to edit more.
QWidget* bare_slider_row(Page& page, std::size_t index, int text_size);

}  // namespace fb
