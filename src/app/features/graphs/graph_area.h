#pragma once

#include <QWidget>

#include "app/features/graphs/graph_gestures.h"

namespace fb {

class Button;
class Document;
class GraphCard;
class Jobs;
class Playback;

/// The world's graphs as cards, four at most at a time, and a card that adds one.
class GraphArea : public QWidget {
  Q_OBJECT

 public:
  /// At which no plot is under 160 px high.
  static constexpr int least_height = 246;

  GraphArea(Document& document, Playback& playback, Jobs& jobs, QWidget* parent = nullptr);

  [[nodiscard]] GestureRecognizer& recognizer() { return gestures_.recognizer(); }
  /// Null in a gap.
  [[nodiscard]] GraphCard* card_at(QPointF position) const;
  [[nodiscard]] bool is_paged() const { return page_size() < cards_.size(); }
  [[nodiscard]] bool is_enlarged() const { return enlarged_ && !cards_.empty(); }
  [[nodiscard]] bool is_full_screen() const { return full_screen_ && is_enlarged(); }

  void turn_page(int direction);
  /// Makes one graph fill the area, and the area grow, until restore().
  void enlarge(std::size_t graph);
  void restore();
  void remove(std::size_t graph);
  void offer_more();
  void offer_actions(GraphCard& card);
  /// Puts a crosshair on the graph there, or takes it away.
  void point_at(std::optional<QPointF> position);

  [[nodiscard]] QSize sizeHint() const override;

 signals:
  void enlarged_changed();
  void export_requested(std::size_t graph);
  /// Undo would bring it back.
  void removed(const QString& text);

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;

 private:
  void follow_world();
  using Actions = std::vector<std::pair<QString, std::function<void()>>>;
  Actions measuring_actions(GraphCard& card);
  GraphCard* card(std::size_t graph);
  /// In cards across and down.
  [[nodiscard]] QSize page_shape() const;
  [[nodiscard]] std::size_t page_size() const;
  /// What a key does here; empty if it is the window's.
  [[nodiscard]] std::function<void()> command_of(int key);
  void lay_out();

  Document& document_;
  Playback& playback_;
  Jobs& jobs_;
  std::vector<GraphCard*> cards_;  ///< one for each graph; null until it is first shown
  std::size_t first_ = 0;
  bool enlarged_ = false;
  bool full_screen_ = false;
  Button* add_;
  Button* previous_;
  Button* next_;
  GraphGestures gestures_{*this};
};

}  // namespace fb
