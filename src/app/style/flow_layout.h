#pragma once

#include <QLayout>
#include <vector>

namespace fb {

/// Lays its widgets out like words, wrapping at the right edge.
class FlowLayout : public QLayout {
 public:
  /// With a `column_width`, they stand instead in as many equal columns of at least that width as fit.
  FlowLayout(QWidget* parent, int gap, int column_width = 0);
  ~FlowLayout() override;

  void addItem(QLayoutItem* item) override;
  [[nodiscard]] int count() const override;
  [[nodiscard]] QLayoutItem* itemAt(int index) const override;
  QLayoutItem* takeAt(int index) override;
  [[nodiscard]] Qt::Orientations expandingDirections() const override { return {}; }
  [[nodiscard]] bool hasHeightForWidth() const override { return true; }
  [[nodiscard]] int heightForWidth(int width) const override;
  [[nodiscard]] QSize sizeHint() const override;
  void setGeometry(const QRect& area) override;

 private:
  /// One for each item; empty for a hidden one.
  [[nodiscard]] std::vector<QRect> places(int width) const;

  QList<QLayoutItem*> items_;
  int gap_;
  int column_width_;
};

}  // namespace fb
