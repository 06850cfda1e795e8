#pragma once

#include <QAbstractButton>
#include <QColor>
#include <functional>
#include <optional>

#include "app/style/icons.h"

namespace fb {

/// A line of a list, to be tapped: a dot or an icon, a text, and at the right a value, a note or an icon.
class ListRow : public QAbstractButton {
  Q_OBJECT

 public:
  /// The width of the note's column when there is also a value.
  static constexpr int note_width = 72;

  explicit ListRow(const QString& text, QWidget* parent = nullptr);

  void set_label(const QString& text);
  /// The colour is asked for when painting, as it depends on the theme.
  void set_dot(std::function<QColor()> color);
  void set_icon(Icon icon);
  void set_end_icon(Icon icon);
  void set_readings(const QString& value, const QString& note);

  [[nodiscard]] QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  /// Returns the room that is left.
  QRect paint_end(QPainter& painter, QRect room) const;

  std::function<QColor()> dot_;
  std::optional<Icon> icon_;
  std::optional<Icon> end_icon_;
  QString value_;
  QString note_;
};

}  // namespace fb
