#pragma once

#include "app/style/card.h"

namespace fb {

class Document;
class Playback;
struct AnswerLine;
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
  [[nodiscard]] QString heading(const Stop* stop) const;
  [[nodiscard]] QString value_text(const AnswerLine& reading) const;
  [[nodiscard]] QStringList notes(const Stop* stop) const;
  void fill(const Stop* stop);
  QWidget* make_buttons(bool with_copy);

  Document& document_;
  Playback& playback_;
  QWidget* content_ = nullptr;
  QString text_;
};

}  // namespace fb
