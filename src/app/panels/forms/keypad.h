#pragma once

#include <QPointer>
#include <QStringList>
#include <QWidget>

class QLabel;
class QLineEdit;
class QStackedLayout;

namespace fb {

/// Keys for numbers and formulas that float beside a field until it loses the focus.
class Keypad : public QWidget {
  Q_OBJECT

 public:
  /// `names` are offered on the page of functions.
  static Keypad* open_for(QLineEdit& field, const QStringList& names);

  /// Repeats why an entry was refused, since the keys may cover the form.
  void show_refusal(const QString& reason);

 protected:
  void paintEvent(QPaintEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  Keypad(QLineEdit& field, const QStringList& names);

  void add_page(const QStringList& keys, const QString& other_page);
  void press(Qt::Key key, const QString& text = {});
  void place();

  QPointer<QLineEdit> field_;
  QLabel* refusal_;
  QStackedLayout* pages_;
};

}  // namespace fb
