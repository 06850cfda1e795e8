#pragma once

#include <QPointer>
#include <QWidget>
#include <functional>
#include <optional>

#include "app/style/button.h"

class QHBoxLayout;
class QVBoxLayout;

namespace fb {

class Card;

/// A card in the middle of a dimmed window, which can be used for nothing else until the question is answered.
/// It then deletes itself.
class Question : public QWidget {
  Q_OBJECT

 public:
  Question(QWidget& window, const QString& title, const QString& detail);

  /// Goes between the detail and the answers.
  void add(QWidget* content);
  /// Answers stand in a row from left to right. Enter gives the last.
  Button& add_answer(const QString& text, Button::Look look, int value);
  /// Ends the question with this value.
  void answer(std::optional<int> value);

  /// Shows it, and returns at once. There is no value after Escape or an attempt to close the window, or if another
  /// question is open.
  void ask(std::function<void(std::optional<int> value)> answered);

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
  std::function<void(std::optional<int>)> answered_;  ///< while it is open
  QPointer<QWidget> earlier_focus_;
};

}  // namespace fb
