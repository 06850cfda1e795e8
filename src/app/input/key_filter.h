#pragma once

#include <QObject>
#include <set>

class QKeyEvent;

namespace fb {

class Document;
class Interaction;
class Playback;
class WorldView;

/// The keys of a view that has the focus. Arrows steer while a world with a steerable body plays, and else drag.
class KeyFilter : public QObject {
 public:
  KeyFilter(Document& document, Playback& playback, WorldView& view, Interaction& interaction);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  bool press(const QKeyEvent& event);
  void follow_arrows();

  Document& document_;
  Playback& playback_;
  WorldView& view_;
  Interaction& interaction_;
  std::set<int> held_arrows_;
  bool is_steering_ = false;  ///< until the arrows are let go, even if a halt has paused the run
};

}  // namespace fb
