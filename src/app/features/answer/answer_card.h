#pragma once

#include "app/style/card.h"

namespace fb {

class AnswerCheck;
class Document;
class Jobs;
class Playback;
struct Stop;

/// Why the run stopped and the answer there, with any warnings. Once its errors are known, it shows only the digits
/// that hold. It shows, hides and sizes itself.
class AnswerCard : public Card {
  Q_OBJECT

 public:
  AnswerCard(Document& document, Playback& playback, Jobs& jobs, QWidget* parent = nullptr);

  /// What the card says, a line for each thing, as Copy gives it.
  [[nodiscard]] const QString& text() const { return text_; }

 signals:
  /// It has appeared or changed its size, and may need placing.
  void resized();
  void solve_requested();

 private:
  /// Returns whether it has something else to say.
  bool rewrite();
  void refresh();
  [[nodiscard]] QString heading(const Stop* stop) const;
  [[nodiscard]] QString value_text(const Stop& stop, std::size_t line) const;
  [[nodiscard]] QString reliability_note() const;
  [[nodiscard]] QStringList notes(const Stop* stop) const;
  void fill(const Stop* stop);
  void offer_more();
  QWidget* make_buttons(const Stop* stop);

  Document& document_;
  Playback& playback_;
  AnswerCheck* check_;
  QWidget* content_ = nullptr;
  QString text_;
};

}  // namespace fb
