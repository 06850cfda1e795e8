#pragma once

#include "app/style/card.h"

class QVBoxLayout;

namespace fb {

class Document;
class Playback;
struct Stop;

/// Why the run stopped and the answer there, with any warnings. It shows, hides and sizes itself.
class AnswerCard : public Card {
  Q_OBJECT

 public:
  AnswerCard(Document& document, Playback& playback, QWidget* parent = nullptr);

  /// What the card says, a line for each thing, as Copy gives it.
  [[nodiscard]] const QString& text() const { return text_; }

 signals:
  /// It has appeared or changed its size, and may need placing.
  void resized();

 private:
  void refresh();
  void fill(const Stop* stop);

  Document& document_;
  Playback& playback_;
  QWidget* content_ = nullptr;
  QString text_;
  bool dismissed_ = false;
};

}  // namespace fb
