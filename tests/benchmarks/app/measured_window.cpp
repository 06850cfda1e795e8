#include "measured_window.h"

#include <unistd.h>

#include <QApplication>
#include <algorithm>
#include <fstream>
#include <numeric>

#include "app/view/world_view.h"
#include "app/window/stage.h"
#include "app/window/workspace.h"

namespace fb {

double resident_megabytes() {
  double all_pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
  return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

double percentile(std::vector<double> values, double percent) {
  std::ranges::sort(values);
  return values.at(static_cast<std::size_t>(std::ceil(percent / 100 * static_cast<double>(values.size() - 1))));
}

MeasuredWindow::MeasuredWindow() : MainWindow(platform()) {
  workspace().stage().view().viewport()->installEventFilter(this);
  resize(1920, 1080);
  show();
  QApplication::processEvents();
}

bool MeasuredWindow::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::Paint && watched == workspace().stage().view().viewport())
    paint_times_.push_back(thread_milliseconds());
  return MainWindow::eventFilter(watched, event);
}

void MeasuredWindow::show_off(World world, Workspace::Panel panel) {
  const auto moving = std::ranges::find_if(world.bodies, moves_freely);
  const auto index = static_cast<std::size_t>(moving == world.bodies.end() ? 0 : moving - world.bodies.begin());
  for (const char* quantity : {".x", ".vy", ".speed", ".energy"}) {
    if (world.graphs.size() < 4)
      world.graphs.push_back(Part(plot_kind()).set(graph_key::y, {world.bodies.at(index).name() + quantity}));
  }
  document().history().mark_saved();
  files().open_copy(world);
  document().select(PartRef{Section::Bodies, index});
  workspace().show_panel(panel);
  wait_until([this] { return !playback().recording().times.empty(); });
}

void MeasuredWindow::wait_until(const std::function<bool()>& condition) {
  while (!condition()) {
    QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    // Outside exec(), nothing else would carry out deleteLater().
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }
}

void MeasuredWindow::settle() {
  wait_until([this] { return playback().is_settled(); });
  QApplication::processEvents();
}

std::vector<double> MeasuredWindow::play_frames(std::size_t count) {
  QApplication::processEvents();
  paint_times_.clear();
  while (paint_times_.size() <= count) {
    if (playback().stop() != nullptr) {
      playback().seek(playback().start_time());
      settle();
    }
    playback().play();
    wait_until([&] { return paint_times_.size() > count || !playback().is_playing(); });
  }
  playback().pause();
  std::vector<double> costs(paint_times_.size());
  std::adjacent_difference(paint_times_.begin(), paint_times_.end(), costs.begin());
  costs.erase(costs.begin());
  return costs;
}

}  // namespace fb
