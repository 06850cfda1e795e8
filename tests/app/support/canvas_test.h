#pragma once

#include <QApplication>
#include <QMenu>
#include <string>

#include "app/support/window_test.h"
#include "model/edits.h"

namespace fb {

/// A window on a world of known bounds, and the compound gestures.
class CanvasTest : public WindowTest {
 protected:
  /// `parts` goes inside the world's object, and `view_options` inside its view.
  void open_with(const std::string& parts, const std::string& view_options = R"("grid": true)") {
    open(R"({"freebody": 1, "view": {"x": [-4, 4], "y": [-3, 3], )" + view_options + "}, " + parts + "}");
  }
  void open_ball() { open_with(R"("bodies": [{"name": "A", "position": [0, 1]}])"); }
  void open_pair() {
    open_with(R"("gravity": 0, "bodies": [{"name": "A", "position": [-1, 0]}, {"name": "B", "position": [2, 0]}])");
  }

  void wait_a_second() { now += std::chrono::seconds(1); }
  void double_tap(QPointF at) {
    tap(at);
    press(0, at);
    lift(0);
  }
  /// At once, so call wait_a_second() first unless it is to be the second of two.
  void tap_with_two_fingers(QPointF first, QPointF second) {
    press(0, first);
    press(1, second);
    lift(0);
    lift(1);
  }
  /// One finger through several points of the world.
  void draw_through(const QString& tool, const std::vector<Vec2>& points) {
    tap_button(tool);
    wait_a_second();
    press(0, pixel(points.front()));
    for (const Vec2 point : points) slide(0, pixel(point));
    lift(0);
    settle();
  }
  void click(Qt::MouseButton mouse_button, QPointF at, Qt::KeyboardModifiers modifiers = {}) {
    QTest::mouseClick(window.windowHandle(), mouse_button, modifiers, view().viewport()->mapTo(&window, at.toPoint()));
  }
  void type_key(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    // A menu that has just closed still has the keyboard.
    window.activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&window));
    QTest::keyClick(window.windowHandle(), key, modifiers);
  }
  static bool menu_is_open() { return QApplication::activePopupWidget() != nullptr; }

  void seek(double time) {
    playback().seek(time);
    settle();
  }
  QPointF view_point_of(const QWidget& widget, QPointF within) {
    return view().viewport()->mapFromGlobal(widget.mapToGlobal(within));
  }
  QImage picture() { return view().viewport()->grab().toImage(); }
  QColor color_at(QPointF at) {
    const QImage image = picture();
    return image.pixelColor((at * image.devicePixelRatio()).toPoint());
  }
};

}  // namespace fb
