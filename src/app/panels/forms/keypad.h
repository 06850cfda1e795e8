#pragma once

#include <QPointer>
#include <QStringList>
#include <QWidget>

class QGridLayout;
class QLineEdit;
class QStackedLayout;

namespace fb {

/// Keys for numbers and formulas that float beside a field until it loses the focus.
class Keypad : public QWidget {
  Q_OBJECT

 public:
  /// `names` are offered on the page of functions.
  static void open_for(QLineEdit& field, const QStringList& names);

 protected:
  void paintEvent(QPaintEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  Keypad(QLineEdit& field, const QStringList& names);

  void add_page(const QStringList& keys, const QString& other_page);
  void press(Qt::Key key, const QString& text = {});
  void place();

  QPointer<QLineEdit> field_;
  QStackedLayout* pages_;
};

}  // namespace fb
