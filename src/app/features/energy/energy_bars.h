#pragma once

#include <array>

#include "app/style/card.h"

namespace fb {

class Document;
class Playback;

/// The kinetic, potential and total energy at the instant shown, on one scale that suits the whole run.
class EnergyBars : public Card {
  Q_OBJECT

 public:
  struct Bar {
    QString name;
    QString reading;
    /// Its ends, from 0 to 1 across the room for bars.
    double from = 0;
    double to = 0;
  };

  EnergyBars(Document& document, Playback& playback, QWidget* parent);

  [[nodiscard]] std::array<Bar, 3> bars() const;
  /// Where the world has little room, they show only if it asks for them by name.
  void set_cramped(bool cramped);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void follow_recording();

  const Document& document_;
  const Playback& playback_;
  bool cramped_ = false;
  double lowest_ = 0;
  double highest_ = 0;
};

}  // namespace fb
