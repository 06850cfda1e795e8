#pragma once

#include <functional>
#include <vector>

#include "analysis/adjustable.h"
#include "analysis/experiment.h"
#include "app/features/answer/solved_value.h"
#include "app/features/solve/chart_strip.h"
#include "app/forms/page.h"
#include "app/platform/background_task.h"
#include "app/platform/platform.h"
#include "app/view/world_view.h"

class QLabel;

namespace fb {

class NumberEntry;

/// What an analysis shows outside its page.
struct Exhibit {
  std::vector<Chart> charts;
  WorldView::Painting marks;
  Box extent;
};

/// A form, the button that starts its work, and room for the result.
class AnalysisPage : public Page {
  Q_OBJECT

 public:
  AnalysisPage(Document& document, Playback& playback, Platform platform);

  [[nodiscard]] const Exhibit& exhibit() const { return exhibit_; }
  /// Whether the charts are drawn in the page, for want of room elsewhere.
  void show_charts_inside(bool inside);

 signals:
  void exhibit_changed();
  /// There is something new to see here.
  void result_shown(QWidget* result);
  void message(const QString& text);
  /// For the answer card.
  void solved(const std::vector<fb::SolvedValue>& unknowns);

 protected:
  [[nodiscard]] Platform platform() const { return platform_; }

  /// Throws InputError if the form is not filled in well.
  [[nodiscard]] virtual BackgroundTask::Work prepare() = 0;
  /// The form or the world has changed.
  virtual void outdate();

  /// Adds the "Until" entry that plan() reads.
  void add_end_row();
  [[nodiscard]] RunPlan plan() const;
  /// Ends the form with the button and the room for results. Returns the button's row.
  QWidget* add_action(const QString& name);

  void start();
  /// Stops the work, and takes its result off the page.
  void drop_result();
  void show_problem(const QString& text);
  /// Replaces the result: `above` the charts, and `below` them.
  void show_result(const std::vector<QWidget*>& above, const std::vector<QWidget*>& below = {});
  void set_exhibit(Exhibit exhibit);
  /// Gives the world these values as one edit, which does not outdate the result.
  void apply(const std::vector<VariedRange>& varied, const std::vector<double>& values);

 private:
  void show_end();

  Platform platform_;
  BackgroundTask task_;
  Exhibit exhibit_;
  NumberEntry* until_ = nullptr;
  QLabel* problem_;
  QWidget* above_;
  ChartStrip* charts_;
  QWidget* below_;
  bool charts_inside_ = true;
  bool applying_ = false;
};

/// Removes the widgets of a stacked() column, and puts these in their place.
void restack(QWidget& column, const std::vector<QWidget*>& widgets);

/// A label for each note.
void add_notes(std::vector<QWidget*>& widgets, const std::vector<std::string>& notes);

/// What to vary unless the user says otherwise: the parameters, or in a world without any, the first body's velocity.
std::vector<Adjustable> likely_adjustables(const World& world);

}  // namespace fb
