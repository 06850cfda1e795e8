#pragma once

#include <QWidget>

namespace fb {

class AnswerCard;
class Document;
class FlickArea;
class Pane;
class Playback;
class TransportBar;
class WorldView;

/// The open world for the back of a room: large text, thick lines, its sliders and its answer, and no tools.
class Presentation : public QWidget {
  Q_OBJECT

 public:
  /// It repeats what the `answer` says.
  Presentation(Document& document, Playback& playback, const AnswerCard& answer, QWidget* parent = nullptr);

 signals:
  void closed();

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  WorldView* view_;
  Pane* side_;
  TransportBar* transport_;
};

}  // namespace fb
