#pragma once

#include <QWidget>
#include <optional>
#include <vector>

#include "app/features/working/isolated_diagram.h"

namespace fb {

struct EquationGroup {
  QString heading;  ///< may be empty
  std::vector<MathLine> lines;
};

/// A diagram over typeset equations, which break between their terms. A term can be tapped.
class EquationSheet : public QWidget {
  Q_OBJECT

 public:
  explicit EquationSheet(QWidget* parent = nullptr);

  void show_working(std::optional<IsolatedDiagram> diagram, std::vector<EquationGroup> groups);
  void light(const std::optional<ForceLabel>& force);

  [[nodiscard]] QString plain() const;
  [[nodiscard]] QString latex() const;
  /// Over rect().
  void paint(QPainter& painter) const;
  /// Of the first term of that force; empty if there is none.
  [[nodiscard]] QRectF box_of(const ForceLabel& force) const;

 signals:
  void tapped(const std::optional<fb::ForceLabel>& force);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  void lay_out();

  std::optional<IsolatedDiagram> diagram_;
  std::vector<EquationGroup> groups_;
  std::vector<std::pair<const MathPiece*, QRectF>> pieces_;
  std::vector<std::pair<QString, QRectF>> headings_;
  std::optional<ForceLabel> lit_;
};

}  // namespace fb
