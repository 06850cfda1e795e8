#pragma once

#include <optional>

#include "app/style/card.h"
#include "document/input_log.h"

class QLabel;

namespace fb {

class Button;
class Document;
class Playback;
class Slider;

/// Sweeps the frequency of the selected periodic force, or else the first, as the world runs; and offers to forget
/// the live inputs of a run. It is hidden while there is neither.
class LiveCard : public Card {
  Q_OBJECT

 public:
  LiveCard(Document& document, Playback& playback, QWidget* parent);

 private:
  void follow_world();
  void follow_frame();
  void sweep(double fraction);
  void offer_range();
  /// The lowest and the highest.
  [[nodiscard]] Vec2 frequencies(const Tuning& tuning) const;

  Document& document_;
  Playback& playback_;
  std::optional<Tuning> tuning_;
  QLabel* reading_;
  Slider* slider_;
  Button* range_;
  Button* forget_;
};

}  // namespace fb
