#pragma once

#include "app/style/card.h"

class QLabel;

namespace fb {

class Button;
class Document;
class Playback;

/// Rewind, play, step, the clock, the timeline, the speed and "Stop when…".
class TransportBar : public Pane {
  Q_OBJECT

 public:
  TransportBar(Document& document, Playback& playback, QWidget* parent = nullptr);

  /// Leaves only what plays the run.
  void hide_editing();

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void fit_buttons();
  void show_state();
  void show_time();
  void choose_speed();

  Document& document_;
  Playback& playback_;
  Button* play_;
  Button* step_;
  QLabel* clock_;
  QLabel* lag_;
  Button* speed_;
  Button* when_then_ = nullptr;
  Button* stop_when_ = nullptr;
  bool offers_editing_ = true;
};

}  // namespace fb
