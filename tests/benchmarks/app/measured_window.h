#pragma once

#include <functional>
#include <vector>

#include "app/platform/desktop.h"
#include "app/window/main_window.h"
#include "app/window/workspace.h"
#include "benchmarks/meters.h"

namespace fb {

double resident_megabytes();
double percentile(std::vector<double> values, double percent);

/// The real window at 1920×1080, drawn in software.
class MeasuredWindow : private Desktop, public MainWindow {
 public:
  MeasuredWindow();

  /// Shows it with four graphs, and a moving body selected and this panel open.
  void show_off(World world, Workspace::Panel panel);
  void wait_until(const std::function<bool()>& condition);
  /// Until the run is computed and painted.
  void settle();
  /// Plays, from the start again at each stop. Returns all that the UI thread spent on each frame.
  std::vector<double> play_frames(std::size_t count);

 private:
  bool eventFilter(QObject* watched, QEvent* event) override;

  std::vector<double> paint_times_;
};

}  // namespace fb
