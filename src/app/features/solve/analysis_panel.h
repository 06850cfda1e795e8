#pragma once

#include <QPointer>
#include <array>

#include "app/features/solve/analysis_page.h"
#include "app/style/card.h"

class QStackedLayout;

namespace fb {

class ChipGroup;
class FlickArea;

/// Solve for, Sweep, Fit and Check my formula, one at a time. Each keeps its form until another world is opened.
class AnalysisPanel : public Pane {
  Q_OBJECT

 public:
  enum class Mode { Solve, Sweep, Fit, Check };

  /// `parent` also gets wide_charts(), and places both.
  AnalysisPanel(Document& document, Playback& playback, WorldView& view, Platform platform, QWidget* parent);

  void set_mode(Mode mode);

  /// The charts, to stand in place of the graphs where there is room.
  [[nodiscard]] QWidget& wide_charts() const { return *wide_charts_; }
  [[nodiscard]] bool has_charts() const { return !strip_->charts().empty(); }
  /// Otherwise they are drawn inside the panel.
  void use_wide_charts(bool wide);

 signals:
  void closed();
  void charts_changed();
  /// For a toast.
  void message(const QString& text);
  void solved(const std::vector<fb::SolvedValue>& unknowns);

 protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  [[nodiscard]] AnalysisPage* make_page(Mode mode);
  void show_page();
  void show_exhibit();
  void forget_pages();

  Document& document_;
  Playback& playback_;
  QPointer<WorldView> view_;
  Platform platform_;
  ChipGroup* modes_;
  QStackedLayout* stack_;
  std::array<FlickArea*, 4> areas_{};
  std::array<AnalysisPage*, 4> pages_{};
  QWidget* wide_charts_;
  ChartStrip* strip_;
  bool wide_ = false;
};

}  // namespace fb
