#pragma once

#include <QTimer>
#include <QWidget>
#include <functional>

class QLabel;

namespace fb {

class Button;

/// A passing message that places itself at the bottom centre of its parent.
class Toast : public QWidget {
  Q_OBJECT

 public:
  explicit Toast(QWidget* parent);

  /// With an action, such as Undo, it has a button.
  void show_message(const QString& text, const QString& action_name = {}, std::function<void()> action = {});
  /// Stays until it is dismissed or replaced.
  void show_error(const QString& text);

  /// How much higher than usual it stands, to be clear of what covers its parent.
  void set_lift(int lift) { lift_ = lift; }

  [[nodiscard]] QString text() const;

 protected:
  void paintEvent(QPaintEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void place();

  QLabel* label_;
  Button* button_;
  std::function<void()> action_;
  QTimer timer_;
  int lift_ = 0;
};

}  // namespace fb
