#include "app/support/window_test.h"

#include <QAbstractButton>
#include <QApplication>
#include <QMenu>

#include "app/input/interaction.h"
#include "app/support/aiming.h"
#include "app/window/stage.h"
#include "app/window/workspace.h"
#include "io/world_file.h"

namespace fb {
namespace {

using namespace std::chrono_literals;

QPointingDevice* touch_screen() {
  static QPointingDevice* const device = QTest::createTouchDevice();
  return device;
}

}  // namespace

bool eventually(const std::function<bool()>& condition) { return QTest::qWaitFor(condition, 30'000); }

WindowTest::WindowTest() {
  use_touch_device(*touch_screen());
  window.workspace().stage().interaction().recognizer().set_clock([this] { return now; });
  window.resize(1440, 900);
  window.show();
  EXPECT_TRUE(QTest::qWaitForWindowActive(&window));
}

WorldView& WindowTest::view() { return window.workspace().stage().view(); }

void WindowTest::open(std::string_view world_text) {
  window.files().open_copy(parse_world(world_text));
  settle();
}

void WindowTest::settle() {
  ASSERT_TRUE(eventually([this] { return playback().is_settled(); }));
}

void WindowTest::play_to_stop() {
  playback().set_speed(20);
  tap_button("Play");
  ASSERT_TRUE(eventually([this] { return !playback().is_playing() && playback().stop() != nullptr; }));
  settle();
  view().hold_still();
}

QAbstractButton* WindowTest::button(const QString& name) {
  QCoreApplication::processEvents();
  for (QAbstractButton* candidate : window.findChildren<QAbstractButton*>()) {
    if (candidate->isVisible() && candidate->accessibleName() == name) return candidate;
  }
  return nullptr;
}

void WindowTest::tap_button(const QString& name) {
  QAbstractButton* target = button(name);
  ASSERT_NE(target, nullptr) << name.toStdString();
  finish_layouts();
  scroll_to(*target);
  bool clicked = false;
  const QObject listener;
  QObject::connect(target, &QAbstractButton::clicked, &listener, [&] { clicked = true; });
  tap(view().viewport()->mapFromGlobal(target->mapToGlobal(target->rect().center())));
  ASSERT_TRUE(eventually([&] { return clicked; })) << name.toStdString();
}

void WindowTest::choose(const QString& item) {
  auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
  ASSERT_NE(menu, nullptr);
  const QList<QAction*> actions = menu->actions();
  const auto action = std::ranges::find(actions, item, &QAction::text);
  ASSERT_NE(action, actions.end()) << item.toStdString();
  QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*action).center());
}

void WindowTest::use_touch_device(QPointingDevice& device) {
  // NOLINTNEXTLINE(modernize-make-unique): a sequence cannot be moved.
  touches_.reset(new auto(QTest::touchEvent(&window, &device, false)));
}

void WindowTest::send(int finger, QEventPoint::State state) {
  for (const auto& [id, at] : fingers_) {
    const QPoint point = view().viewport()->mapTo(&window, at.toPoint());
    if (id != finger) {
      touches_->stationary(id);
    } else if (state == QEventPoint::Pressed) {
      touches_->press(id, point);
    } else if (state == QEventPoint::Updated) {
      touches_->move(id, point);
    } else {
      touches_->release(id, point);
    }
  }
  touches_->commit(false);
  // No timer may move a control between the aim and the end of a tap.
  state == QEventPoint::Pressed ? QCoreApplication::sendPostedEvents() : QCoreApplication::processEvents();
  finish_layouts();
}

void WindowTest::press(int finger, QPointF at) {
  fingers_[finger] = at;
  send(finger, QEventPoint::Pressed);
}

void WindowTest::move_to(int finger, QPointF to) {
  fingers_[finger] = to;
  send(finger, QEventPoint::Updated);
}

void WindowTest::slide(int finger, QPointF to) {
  constexpr int steps = 8;
  const QLineF path(fingers_.at(finger), to);
  for (int step = 1; step <= steps; ++step) move_to(finger, path.pointAt(static_cast<double>(step) / steps));
}

void WindowTest::lift(int finger) {
  send(finger, QEventPoint::Released);
  fingers_.erase(finger);
}

void WindowTest::tap(QPointF at) {
  now += 1s;
  press(0, at);
  lift(0);
}

void WindowTest::drag(QPointF from, QPointF to) {
  now += 1s;
  press(0, from);
  slide(0, to);
  lift(0);
  settle();
}

void WindowTest::mouse_drag(Qt::MouseButton mouse_button, QPointF from, QPointF to) {
  now += 1s;
  const auto in_window = [this](QPointF at) { return view().viewport()->mapTo(&window, at.toPoint()); };
  QTest::mousePress(window.windowHandle(), mouse_button, {}, in_window(from));
  QTest::mouseMove(window.windowHandle(), in_window((from + to) / 2));
  QTest::mouseMove(window.windowHandle(), in_window(to));
  QTest::mouseRelease(window.windowHandle(), mouse_button, {}, in_window(to));
  settle();
}

}  // namespace fb
