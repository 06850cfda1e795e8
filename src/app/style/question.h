#pragma once

#include <QEventLoop>
#include <QWidget>
#include <optional>

#include "app/style/button.h"

class QHBoxLayout;
class QVBoxLayout;

namespace fb {

class Card;

/// A card in the middle of a dimmed window, which can be used for nothing else until the question is answered.
class Question : public QWidget {
  Q_OBJECT

 public:
  Question(QWidget& window, const QString& title, const QString& detail);

  /// Goes between the detail and the answers.
  void add(QWidget* content);
  /// Answers stand in a row from left to right. Enter gives the last.
  Button& add_answer(const QString& text, Button::Look look, int value);
  /// Ends ask() with this value.
  void answer(std::optional<int> value);

  /// Waits for an answer. There is none after Escape, or an attempt to close the window.
  std::optional<int> ask();

 protected:
  bool event(QEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;
  bool focusNextPrevChild(bool next) override;
  void keyPressEvent(QKeyEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  void place();

  Card* card_;
  QVBoxLayout* column_;
  QHBoxLayout* answers_;
  Button* last_answer_ = nullptr;
  std::optional<int> value_;
  QEventLoop waiting_;
};

}  // namespace fb
