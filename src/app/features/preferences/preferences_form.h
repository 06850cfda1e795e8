#pragma once

class QWidget;

namespace fb {

class Document;
class Playback;

/// Opens the choices that last from one start of the app to the next, beside `anchor`.
void offer_preferences(QWidget& anchor, Document& document, Playback& playback);

}  // namespace fb
