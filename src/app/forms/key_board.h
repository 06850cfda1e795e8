#pragma once

#include <QWidget>
#include <functional>

class QGridLayout;

namespace fb {

class Button;

/// The keys of the keypad, on three pages: digits, functions and letters. None of them takes the focus.
class KeyBoard : public QWidget {
  Q_OBJECT

 public:
  /// On a phone, the letters are made narrower to fit.
  explicit KeyBoard(int greatest_width);

 signals:
  void typed(const QString& text);
  void commanded(Qt::Key key);
  /// Its width may have changed.
  void page_turned();

 private:
  /// In the order of `pages_`.
  enum class Keys { Digits, Functions, Letters, Capitals };

  QGridLayout* add_page(const QString& keys, int columns, QSize key_size);
  QWidget* make_commands();
  Button* make_command(Button* button, Qt::Key key);
  void turn_to(Keys keys);

  std::vector<QWidget*> pages_;
  Keys shown_ = Keys::Digits;
  Button* functions_;
  Button* letters_;
};

}  // namespace fb
