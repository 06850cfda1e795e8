#pragma once

#include <functional>

#include "app/view/tags.h"

class QWidget;

namespace fb {

class Document;

/// Lays an entry over a number on the figure, with the keypad, until it loses the focus. `stage` has the view's
/// coordinates. `say` is told why what was left in it was refused.
void type_over_tag(QWidget& stage, Document& document, const Tag& tag, const std::function<void(const QString&)>& say);

}  // namespace fb
