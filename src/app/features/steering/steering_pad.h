#pragma once

#include <QWidget>
#include <vector>

#include "geometry/vec2.h"

namespace fb {

class Document;
class Playback;

/// Pushes the steerable bodies in one of eight directions while it is held, and shows the push that is replayed.
/// Pressing it starts the run.
class SteeringPad : public QWidget {
  Q_OBJECT

 public:
  SteeringPad(Document& document, Playback& playback, QWidget* parent);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  void follow_frame();

  Playback& playback_;
  std::vector<std::size_t> bodies_;
  Vec2 shown_push_;
};

}  // namespace fb
