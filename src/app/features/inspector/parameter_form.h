#pragma once

#include <cstddef>

class QWidget;

namespace fb {

class Document;
class Playback;

/// Opens a parameter's name, range and unit beside `anchor`, with a button that deletes it.
void offer_parameter_form(QWidget& anchor, Document& document, Playback& playback, std::size_t index);

}  // namespace fb
