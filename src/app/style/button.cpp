#include "app/style/button.h"

#include <QApplication>
#include <QLineEdit>
#include <QPainter>
#include <QPlainTextEdit>
#include <algorithm>

#include "app/style/theme.h"

namespace fb {
namespace {

constexpr int button_icon = 20;
constexpr int button_icon_gap = 6;
constexpr int button_padding = 12;

}  // namespace

Button::Button(const QString& text, Look look, QWidget* parent) : QAbstractButton(parent), look_(look) {
  set_label(text);
  set_look(look);
  setAttribute(Qt::WA_Hover);
  setCursor(Qt::PointingHandCursor);
  setFocusPolicy(Qt::TabFocus);
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  connect(this, &Button::pressed, this, [this] {
    // The keys of the keypad take no focus: they are the typing.
    if (focusPolicy() != Qt::NoFocus) finish_typing();
  });
}

Button::Button(Icon icon, const QString& text, Look look, QWidget* parent) : Button(text, look, parent) {
  set_icon(icon);
}

Button* Button::icon_only(Icon icon, const QString& name, Look look, QWidget* parent) {
  auto* button = new Button(icon, name, look, parent);
  button->set_text_shown(false);
  button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  return button;
}

void Button::set_icon(Icon icon) {
  icon_ = icon;
  update();
}

void Button::set_look(Look look) {
  look_ = look;
  const bool quiet = look == Look::Plain || look == Look::Tool || look == Look::Filled;
  setFont(ui_font(look == Look::Tool ? 11 : 14, quiet ? QFont::Medium : QFont::DemiBold));
  update();
}

void Button::set_label(const QString& text) {
  setText(text);
  setShortcut({});
  setAccessibleName(text);
}

void Button::set_text_shown(bool shown) {
  text_shown_ = shown;
  setToolTip(shown ? QString() : Qt::convertFromPlainText(text(), Qt::WhiteSpaceNormal));
  updateGeometry();
  update();
}

int Button::icon_room() const { return icon_ && look_ != Look::Tool ? button_icon + button_icon_gap : 0; }

QString Button::fitted_text() const {
  return fontMetrics().elidedText(text(), Qt::ElideRight, width() - icon_room() - 4);
}

bool Button::is_cut_short() const { return text_shown_ && fitted_text() != text(); }

QSize Button::sizeHint() const {
  if (look_ == Look::Round) return {52, 52};
  if (!text_shown_) return {touch_target, touch_target};
  if (look_ == Look::Tool) return {52, 49};
  const int content = fontMetrics().horizontalAdvance(text()) + icon_room();
  return {std::max(touch_target, content + 2 * button_padding), touch_target};
}

QSize Button::minimumSizeHint() const { return look_ == Look::Round ? sizeHint() : QSize(touch_target, touch_target); }

QColor Button::fill_color() const {
  if (look_ == Look::Primary || look_ == Look::Round) return isEnabled() ? theme().accent : theme().border;
  if (isChecked() || look_ == Look::Soft) return theme().accent_soft;
  return look_ == Look::Filled ? theme().sunken : QColor(Qt::transparent);
}

QColor Button::text_color() const {
  if (!isEnabled()) return theme().faint;
  if (look_ == Look::Primary || look_ == Look::Round) return theme().on_accent;
  if (isChecked() || look_ == Look::Soft || look_ == Look::Link) return theme().accent;
  return look_ == Look::Danger ? theme().danger : theme().text;
}

void Button::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const double radius = look_ == Look::Round ? height() / 2.0 : corner_radius;
  painter.setPen(Qt::NoPen);
  painter.setBrush(fill_color());
  painter.drawRoundedRect(rect(), radius, radius);
  if (isEnabled() && (isDown() || underMouse())) {
    painter.setBrush(translucent(theme().text, isDown() ? 0.12 : 0.04));
    painter.drawRoundedRect(rect(), radius, radius);
  }
  paint_focus_ring(painter, *this, rect(), radius);
  paint_content(painter);
}

void Button::paint_content(QPainter& painter) const {
  const QColor color = text_color();
  if (icon_ && !text_shown_) {
    const int side = look_ == Look::Round ? 26 : 22;
    paint_icon(painter, *icon_, QRect((width() - side) / 2, (height() - side) / 2, side, side), color);
    return;
  }
  if (icon_ && look_ == Look::Tool) {
    const int top = (height() - 42) / 2;
    paint_icon(painter, *icon_, QRect((width() - 24) / 2, top, 24, 24), color);
    painter.setPen(isChecked() ? color : theme().muted);
    painter.drawText(QRect(0, top + 27, width(), 16), Qt::AlignCenter, text());
    return;
  }
  const QString shown = fitted_text();
  const int left = (width() - icon_room() - fontMetrics().horizontalAdvance(shown)) / 2;
  if (icon_) paint_icon(painter, *icon_, QRect(left, (height() - button_icon) / 2, button_icon, button_icon), color);
  painter.setPen(color);
  painter.drawText(rect().adjusted(left + icon_room(), 0, 0, 0), Qt::AlignVCenter, shown);
}

void paint_focus_ring(QPainter& painter, const QWidget& widget, const QRectF& box, double radius) {
  if (!widget.hasFocus() || !widget.window()->testAttribute(Qt::WA_KeyboardFocusChange)) return;
  painter.setPen(QPen(theme().accent, 2));
  painter.setBrush(Qt::NoBrush);
  painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), radius, radius);
}

void finish_typing() {
  QWidget* focus = QApplication::focusWidget();
  if (qobject_cast<QLineEdit*>(focus) != nullptr || qobject_cast<QPlainTextEdit*>(focus) != nullptr)
    focus->clearFocus();
}

QString without_mnemonics(QString text) { return text.replace(u'&', QStringLiteral("&&")); }

}  // namespace fb
