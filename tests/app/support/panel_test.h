#pragma once

#include <QLabel>

#include "app/forms/entry.h"
#include "app/support/canvas_test.h"

namespace fb {

/// A ball of 2 kg dropped from h = 5 m where g = 10 m/s². It lands after 1 s.
inline constexpr std::string_view dropped_ball = R"json({
  "freebody": 1, "gravity": 10,
  "parameters": {"h": {"value": 5, "min": 0, "max": 10, "unit": "m"}, "θ": {"value": "30°", "min": "0°", "max": "90°"}},
  "bodies": [{"name": "ball", "mass": 2, "position": [0, "h"]}],
  "halts": [{"when": "ball.y = 0"}],
  "graphs": [{"y": ["ball.y"]}],
  "report": ["ball.speed"]
})json";

/// Fingers on the panels.
class PanelTest : public CanvasTest {
 protected:
  PanelTest();

  /// The visible widgets of a type, or the first of them that has an accessible name.
  template <class Widget>
  QList<Widget*> all_shown() {
    let_window_catch_up();
    QList<Widget*> found = window.findChildren<Widget*>();
    found.removeIf([](const Widget* widget) { return !widget->isVisible(); });
    return found;
  }
  template <class Widget>
  Widget& shown(const QString& name) {
    for (Widget* widget : all_shown<Widget>()) {
      if (widget->accessibleName() == name) return *widget;
    }
    throw std::runtime_error("Nothing on the screen is called " + name.toStdString());
  }

  /// A change climbs one nested layout for each turn of the event loop.
  static void let_window_catch_up();
  /// As in WindowTest, and then lets the panels take their new shape.
  void tap_button(const QString& name);

  /// Scrolls a widget into sight, and gives a point of it as the fingers of WindowTest take it.
  QPointF reach(QWidget& widget, QPointF point);
  Entry& tap_entry(const QString& name);
  /// Replaces an entry's text and presses Return.
  void type_into(const QString& name, const QString& text);
  /// Taps these keys and offered names on the keypad that is open.
  void tap_keys(const QStringList& keys);
  /// Whether a visible label holds this text.
  bool says(const QString& text);
};

}  // namespace fb
