#pragma once

#include <QAbstractButton>

namespace fb {

/// A caption with a switch at its right. The whole row takes the tap.
class Toggle : public QAbstractButton {
  Q_OBJECT

 public:
  explicit Toggle(const QString& text, QWidget* parent = nullptr);

  [[nodiscard]] QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;
};

}  // namespace fb
