#pragma once

#include <QWidget>
#include <optional>

#include "app/platform/background_task.h"

namespace fb {

class Document;
class GraphCard;
class Playback;

/// The slope of a graph's curves at the playhead, or the area under them from a marked time up to there. It lies over
/// the plot of its card.
class GraphProbe : public QWidget {
  Q_OBJECT

 public:
  /// With no time to measure an area from, it gives the slope.
  GraphProbe(GraphCard& card, Document& document, Playback& playback, Jobs& jobs, std::optional<double> area_from);

  /// One for each curve, or none while they are being found.
  [[nodiscard]] const std::vector<double>& values() const { return values_; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void measure();
  void show_values(std::vector<double> values, const QString& remark);
  void paint_tangents(QPainter& painter) const;
  void paint_areas(QPainter& painter, double from) const;

  GraphCard& card_;
  Document& document_;
  Playback& playback_;
  std::optional<double> area_from_;
  std::optional<std::pair<std::size_t, double>> measured_;  ///< the run and the time
  std::vector<double> values_;
  BackgroundTask task_;
};

}  // namespace fb
