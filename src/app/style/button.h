#pragma once

#include <QAbstractButton>
#include <optional>

#include "app/style/icons.h"

namespace fb {

/// A flat button big enough for a finger. Its text is its accessible name, also when only the icon shows.
class Button : public QAbstractButton {
  Q_OBJECT

 public:
  enum class Look {
    Plain,    ///< text or icon alone
    Link,     ///< the same in the accent colour
    Danger,   ///< the same in red
    Filled,   ///< on grey
    Soft,     ///< accent on a pale accent
    Primary,  ///< on the accent
    Round,    ///< Primary in a circle
    Tool,     ///< the icon above a small caption, for the rail
  };

  explicit Button(const QString& text, Look look = Look::Plain, QWidget* parent = nullptr);
  /// Shows both the icon and the text.
  Button(Icon icon, const QString& text, Look look = Look::Plain, QWidget* parent = nullptr);
  /// Shows the icon alone.
  static Button* icon_only(Icon icon, const QString& name, Look look = Look::Plain, QWidget* parent = nullptr);

  void set_icon(Icon icon);
  void set_look(Look look);
  /// Sets the text and the accessible name.
  void set_label(const QString& text);
  /// A button that has an icon may hide its text where room is short.
  void set_text_shown(bool shown);

  /// Whether it is too narrow for its text, which then ends in dots.
  [[nodiscard]] bool is_cut_short() const;

  [[nodiscard]] QSize sizeHint() const override;
  [[nodiscard]] QSize minimumSizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  [[nodiscard]] QColor fill_color() const;
  [[nodiscard]] QColor text_color() const;
  [[nodiscard]] int icon_room() const;
  [[nodiscard]] QString fitted_text() const;
  void paint_content(QPainter& painter) const;

  Look look_;
  std::optional<Icon> icon_;
  bool text_shown_ = true;
};

/// Outlines `box` if the keyboard has brought the focus to `widget`.
void paint_focus_ring(QPainter& painter, const QWidget& widget, const QRectF& box, double radius);

/// Takes the focus from a text field, so that what was typed there counts before another control acts.
void finish_typing();

/// `text` for a menu item or a stock button, which would take "&" as marking a shortcut.
QString without_mnemonics(QString text);

}  // namespace fb
