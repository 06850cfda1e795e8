#pragma once

#include <QElapsedTimer>
#include <QWidget>
#include <optional>
#include <vector>

namespace fb {

class Button;
class Document;
class GraphCard;
class Playback;

/// The world's graphs as a row of cards, a page at a time, and a card that adds one. About 230 px high suits it.
class GraphArea : public QWidget {
  Q_OBJECT

 public:
  GraphArea(Document& document, Playback& playback, QWidget* parent = nullptr);

  [[nodiscard]] QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  void follow_world();
  GraphCard* card(std::size_t graph);
  [[nodiscard]] std::size_t page_size() const;
  void turn_page(int direction);
  void lay_out();

  Document& document_;
  Playback& playback_;
  std::vector<GraphCard*> cards_;  ///< one for each graph; null until it is first shown
  std::size_t first_ = 0;
  bool enlarged_ = false;
  Button* add_;
  Button* previous_;
  Button* next_;
  QPointF pressed_at_;
  QElapsedTimer since_press_;
  int wheel_travel_ = 0;
};

}  // namespace fb
