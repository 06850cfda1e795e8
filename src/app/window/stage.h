#pragma once

#include <QWidget>
#include <vector>

namespace fb {

class AnswerCard;
class Document;
class DoubtCard;
class EnergyBars;
class Interaction;
class Jobs;
class Playback;
class Toast;
class ToolPalette;
class ToolRail;
class WorldView;
struct Snapshot;

/// The view of the world with all that floats over it: tools, live controls, the energy bars, the answer card and
/// toasts.
class Stage : public QWidget {
  Q_OBJECT

 public:
  Stage(Document& document, Playback& playback, Jobs& jobs, QWidget* parent = nullptr);
  ~Stage() override;

  [[nodiscard]] WorldView& view() const { return *view_; }
  [[nodiscard]] Interaction& interaction() const { return *interaction_; }
  [[nodiscard]] AnswerCard& answer() const { return *answer_; }
  [[nodiscard]] Toast& toast() const { return *toast_; }

  /// How much of its bottom a sheet lies over.
  void set_covered_height(int height);
  /// About the middle, by one step of the buttons; a negative number of steps zooms out.
  void zoom_by(int steps);

 protected:
  void resizeEvent(QResizeEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  QWidget* make_zoom_buttons();
  void add_shortcuts();
  void show_hint();
  void place_controls();
  [[nodiscard]] std::vector<QRectF> control_boxes() const;
  void place_answer();
  void place_in_a_corner(const std::vector<QRectF>& controls);
  void fade_bars_over_bodies(const Snapshot& instant);

  // The controls are siblings of the view: as its children they would lose their touches to it.
  WorldView* view_;
  Interaction* interaction_;
  ToolRail* rail_;
  QWidget* zoom_buttons_;
  QWidget* edit_bar_;
  QWidget* live_card_;
  EnergyBars* energy_bars_;
  DoubtCard* doubt_card_;
  QWidget* pad_;
  AnswerCard* answer_;
  ToolPalette* palette_;
  Toast* toast_;
  QString hint_;
  int covered_height_ = 0;
};

}  // namespace fb
