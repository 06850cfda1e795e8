#pragma once

#include <functional>

#include "analysis/adjustable.h"
#include "app/forms/entry_text.h"

class QWidget;

namespace fb {

class Document;

/// Offers the parameters and the fields of every part beside `anchor`, starting on the selected part.
void offer_adjustables(QWidget& anchor, const Document& document, const std::function<void(const Adjustable&)>& chosen);

EntryUnit entry_unit(const World& world, const Adjustable& what);

/// A parameter's slider, or else a plausible range about the present value.
VariedRange usual_range(const World& world, const Adjustable& what);

/// As set(), but a parameter that was written in degrees still is.
void set_as_typed(World& world, const Adjustable& what, double value);

}  // namespace fb
