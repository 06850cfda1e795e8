#pragma once

#include <QWidget>

namespace fb {

/// A rounded, outlined panel. Presses on it never reach what lies beneath.
class Card : public QWidget {
  Q_OBJECT

 public:
  explicit Card(QWidget* parent = nullptr);

 protected:
  void paintEvent(QPaintEvent* event) override;
};

/// A plain bar or panel, with a hairline along some of its edges.
class Pane : public QWidget {
  Q_OBJECT

 public:
  explicit Pane(Qt::Edges lines = {}, QWidget* parent = nullptr);

  void set_lines(Qt::Edges lines);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  Qt::Edges lines_;
};

/// The shape of a card, for widgets that paint their own.
void paint_card(QPainter& painter, const QRectF& box);

}  // namespace fb
