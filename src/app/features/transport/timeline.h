#pragma once

#include "app/style/slider.h"

namespace fb {

class Playback;

/// Scrubs the run, and marks its events.
class Timeline : public Slider {
  Q_OBJECT

 public:
  explicit Timeline(Playback& playback, QWidget* parent = nullptr);

  [[nodiscard]] QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  [[nodiscard]] double fraction_at(double time) const;
  void follow_playback();
  void scrub(double fraction);

  Playback& playback_;
  double held_end_ = 0;  ///< The timeline keeps its scale under a finger, though the run may grow.
};

}  // namespace fb
