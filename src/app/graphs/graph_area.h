#pragma once

#include <QWidget>

namespace fb {

class Document;
class Playback;

/// The world's graphs as a row of cards, a page at a time, and a card that adds one. About 230 px high suits it.
class GraphArea : public QWidget {
  Q_OBJECT

 public:
  GraphArea(Document& document, Playback& playback, QWidget* parent = nullptr);
};

}  // namespace fb
