#pragma once

#include <QPointer>
#include <QWidget>

#include "app/forms/formula_help.h"

class QLabel;
class QLineEdit;

namespace fb {

class Button;
class KeyBoard;
class Plot;

/// The formula editor. It floats beside a field until that loses the focus, and says what the formula comes to, offers
/// names, and has keys for a finger.
class Keypad : public QWidget {
  Q_OBJECT

 public:
  /// It starts without its keys.
  static Keypad* open_for(QLineEdit& field, const FormulaHelp& help);

  void show_keys();
  /// Repeats why an entry was refused, since it may cover the form.
  void show_refusal(const QString& reason);

 protected:
  void paintEvent(QPaintEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  Keypad(QLineEdit& field, FormulaHelp help);

  QWidget* make_offers();
  void press(Qt::Key key, const QString& text = {});
  [[nodiscard]] QString word() const;
  void check();
  void show_curve(const FormulaInsight& insight);
  void offer_names();
  void complete(const QString& name);
  void fit();
  void place();

  QPointer<QLineEdit> field_;
  FormulaHelp help_;
  QStringList names_;
  QLabel* remark_;
  QLabel* refusal_;
  Plot* preview_ = nullptr;
  std::vector<Button*> chips_;
  QStringList offered_;  ///< one for each chip that is shown
  Button* parameter_;
  Button* opener_;
  KeyBoard* keys_ = nullptr;
};

}  // namespace fb
