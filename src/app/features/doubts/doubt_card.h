#pragma once

#include <QStringList>
#include <QTimer>
#include <optional>

#include "app/features/doubts/doubts.h"
#include "app/style/card.h"

class QLabel;

namespace fb {

class Button;
class Playback;

/// A quiet note of the first doubt that the user has not dismissed. It is silent about a world that is only being
/// looked at.
class DoubtCard : public Card {
  Q_OBJECT

 public:
  DoubtCard(Document& document, const Playback& playback, const WorldView& view, QWidget* parent);

 signals:
  void refused(const QString& reason);

 private:
  void look_again();

  Document& document_;
  const Playback& playback_;
  const WorldView& view_;
  QLabel* text_;
  Button* remedy_;
  std::optional<Doubt> doubt_;
  QStringList dismissed_;
  QTimer pause_;
};

}  // namespace fb
