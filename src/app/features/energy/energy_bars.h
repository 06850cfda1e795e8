#pragma once

#include <vector>

#include "app/style/card.h"

namespace fb {

class Document;
class Playback;

/// The kinds of energy that the run has, and their total, at the instant shown, on one scale that suits the whole run.
class EnergyBars : public Card {
  Q_OBJECT

 public:
  struct Bar {
    QString name;
    QString reading;
    /// Its ends, from 0 to 1 across the room for bars.
    double from = 0;
    double to = 0;
    QColor color;
  };

  EnergyBars(Document& document, Playback& playback, QWidget* parent);

  [[nodiscard]] std::vector<Bar> bars() const;
  /// Where the world has little room, they show only if it asks for them by name.
  void set_cramped(bool cramped);
  /// It fades while a body is behind it.
  void set_see_through(bool see_through);

  static constexpr int greatest_height = 75;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void follow_recording();

  const Document& document_;
  const Playback& playback_;
  bool cramped_ = false;
  bool see_through_ = false;
  double zero_ = 0;
  double lowest_ = 0;
  double highest_ = 0;
  bool has_spin_ = false;
  bool has_heat_ = false;
};

}  // namespace fb
