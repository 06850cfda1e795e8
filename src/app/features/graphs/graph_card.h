#pragma once

#include <optional>

#include "app/features/graphs/graph_legend.h"
#include "app/style/card.h"
#include "app/view/plot_data.h"

namespace fb {

class Button;
class Document;
class Playback;
class Plot;

/// One of the world's graphs, drawn up to the instant shown. A finger or the mouse on it reads off earlier values.
class GraphCard : public Card {
  Q_OBJECT

 public:
  GraphCard(Document& document, Playback& playback, std::size_t graph, QWidget* parent = nullptr);

  [[nodiscard]] const GraphLegend& legend() const { return legend_; }
  /// The values that it shows in figures, one for each curve.
  [[nodiscard]] const QStringList& readings() const { return readings_; }
  [[nodiscard]] std::size_t graph() const { return graph_; }
  /// Where the crosshair stands, in words; empty if there is none.
  [[nodiscard]] const QString& crosshair() const { return pointed_at_; }
  /// Null while the recording is of a world with other graphs.
  [[nodiscard]] const GraphSeries* series() const;
  [[nodiscard]] Plot& plot() const { return *plot_; }
  void hide_menu();

  /// Puts the crosshair on the sample nearest to a position, or takes it away.
  void point_at(std::optional<QPointF> position);

  /// Paints a graph as a page of this size, with no controls. Before the run is played, it shows all of it.
  static void paint_picture(QPainter& painter, QSize size, Document& document, Playback& playback, std::size_t graph);

 signals:
  void menu_requested();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  void follow_recording();
  /// The same graph in the run before the latest change, or null.
  [[nodiscard]] const GraphSeries* ghost() const;
  void follow_frame();
  void show_readings(const std::vector<double>& values);
  [[nodiscard]] Interval upright_axis(Interval values) const;
  void lay_out();
  void paint_legend(QPainter& painter) const;

  Document& document_;
  Playback& playback_;
  std::size_t graph_;
  Plot* plot_;
  Button* menu_;
  GraphLegend legend_;
  std::vector<QRect> legend_places_;
  QStringList readings_;
  double value_scale_ = 0;
  QString pointed_at_;
  bool shows_whole_run_ = false;
};

}  // namespace fb
