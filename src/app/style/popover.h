#pragma once

#include <QStringList>
#include <QWidget>
#include <functional>

namespace fb {

class Card;
class FlickArea;

/// A card that floats beside a control, inside its window. A tap outside it or Escape closes and deletes it.
class Popover : public QWidget {
  Q_OBJECT

 public:
  /// Shows at once, and follows the height of `content`. A `footer` stays in sight while the content scrolls.
  Popover(QWidget& anchor, QWidget* content, int width, QWidget* footer = nullptr);

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void place();

  QRect anchor_;  ///< in the window
  int width_;
  Card* card_;
  FlickArea* area_;
  QWidget* footer_;
};

/// Offers a list beside `anchor`, with `current` ticked, and calls `chosen` with the index that is tapped.
void offer_choices(QWidget& anchor, const QStringList& options, int current, const std::function<void(int)>& chosen);

/// A soft shadow for a card that floats.
void paint_shadow(QPainter& painter, const QRectF& card);

}  // namespace fb
