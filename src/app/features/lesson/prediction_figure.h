#pragma once

#include <QWidget>
#include <functional>

#include "app/view/camera.h"

namespace fb {

class Document;
class Playback;

/// The figure of a lesson while its answers are hidden. A finger can mark a place on it.
class PredictionFigure : public QWidget {
  Q_OBJECT

 public:
  using Overlay = std::function<void(QPainter&, const Camera&)>;

  PredictionFigure(Document& document, Playback& playback, Overlay overlay, QWidget* parent = nullptr);

  [[nodiscard]] Camera camera() const;

 signals:
  /// `reach` is how far from there a finger may have meant.
  void touched(fb::Vec2 place, double reach);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  Document& document_;
  Playback& playback_;
  Overlay overlay_;
};

}  // namespace fb
