#include <QApplication>
#include <QMenu>
#include <QNativeGestureEvent>
#include <QScreen>
#include <QWheelEvent>

#include "app/features/graphs/graph_area.h"
#include "app/features/graphs/graph_card.h"
#include "app/features/steering/steering_pad.h"
#include "app/style/popover.h"
#include "app/support/panel_test.h"
#include "app/window/first_geometry.h"

// The devices and the order of their events are those of Qt 6.8's platform plugins: qwindowspointerhandler.cpp,
// qnsview_gestures.mm, qnsview_mouse.mm and qmultitouch_mac.mm. Each event enters at the native window, as theirs do.
namespace fb {
namespace {

using DeviceType = QInputDevice::DeviceType;
using Can = QInputDevice::Capability;

enum class Screen { Linux, WindowsBuiltIn, WindowsExternal };

QPointingDevice* device_of(Screen screen) {
  const QInputDevice::Capabilities windows = Can::Position | Can::Area | Can::NormalizedPosition | Can::MouseEmulation;
  static const std::array devices{QTest::createTouchDevice(),
                                  QTest::createTouchDevice(DeviceType::TouchScreen, windows),
                                  QTest::createTouchDevice(DeviceType::TouchPad, windows | Can::Scroll)};
  return devices.at(static_cast<std::size_t>(screen));
}

QPointingDevice* mac_trackpad() {
  static QPointingDevice* const device =
      QTest::createTouchDevice(DeviceType::TouchPad, Can::Position | Can::NormalizedPosition | Can::MouseEmulation);
  return device;
}

class Devices : public PanelTest {
 protected:
  QPointF on_screen(QPointF at) { return view().viewport()->mapToGlobal(at); }
  QPointF middle_of(QWidget& widget) { return reach(widget, widget.rect().center()); }

  void send_to_window(QEvent&& event) {
    QSpontaneKeyEvent::setSpontaneous(&event);
    qApp->notify(window.windowHandle(), &event);
    let_window_catch_up();
  }

  void send_mouse(const QPointingDevice* device, QEvent::Type type, QPointF at) {
    const QPointF local = window.mapFromGlobal(on_screen(at));
    send_to_window(QMouseEvent(type, local, local, on_screen(at),
                               type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                               type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, {}, device));
  }

  void open_graphs() {
    open_with(R"("bodies": [{"name": "A"}], "graphs": [{"y": ["A.x"]}, {"y": ["A.y"]}, {"y": ["A.vx"]}, {"y": ["A.vy"]},
        {"y": ["A.ax"]}, {"y": ["A.ay"]}, {"y": ["A.speed"]}, {"y": ["A.kinetic"]}, {"y": ["t"]}, {"y": ["2t"]}])");
  }
  GraphArea& graphs() { return *window.findChild<GraphArea*>(); }
  GraphCard& first_card() { return *std::ranges::min(all_shown<GraphCard>(), {}, &GraphCard::graph); }
};

class TouchScreens : public Devices, public testing::WithParamInterface<Screen> {
 protected:
  TouchScreens() { use_touch_device(*device_of(GetParam())); }

  /// Windows follows the end of every tap with a click, whatever became of the touch.
  void end_tap(QPointF at) {
    lift(0);
    if (GetParam() == Screen::Linux) return;
    for (const QEvent::Type type : {QEvent::MouseButtonPress, QEvent::MouseButtonRelease})
      send_mouse(device_of(GetParam()), type, at);
  }
  void tap_at_once(QPointF at) {
    press(0, at);
    end_tap(at);
  }
  void tap_with_second_finger(const QString& name) {
    ASSERT_NE(button(name), nullptr);
    press(1, middle_of(*button(name)));
    lift(1);
  }
};

TEST_P(TouchScreens, DragAndPinch) {
  open_ball();
  drag(centre_of(0), pixel({2, -1}));
  EXPECT_LT(norm(start_of(0).position - Vec2{2, -1}), snap_reach());
  const double scale = view().camera().scale();
  press(0, {200, 100});
  press(1, {300, 100});
  slide(1, {400, 100});
  lift(0);
  lift(1);
  EXPECT_NEAR(view().camera().scale() / scale, 2, 1e-9);
}

TEST_P(TouchScreens, TheMenuOfADoubleTapStaysOpen) {
  open_ball();
  tap_at_once(pixel({-2, -2}));
  EXPECT_FALSE(menu_is_open());
  tap_at_once(pixel({-2, -2}));
  ASSERT_TRUE(menu_is_open());
  choose("Add a body");
  EXPECT_EQ(world().bodies.size(), 2U);
}

TEST_P(TouchScreens, ThePopoverOfADoubleTapStaysOpenUntilTheNextTap) {
  open_graphs();
  const QPointF gap = reach(graphs(), {4, 40});
  tap_at_once(gap);
  tap_at_once(gap);
  EXPECT_EQ(all_shown<Popover>().size(), 1);
  tap_at_once(pixel({-2, 2}));
  EXPECT_EQ(all_shown<Popover>().size(), 0);
}

TEST_P(TouchScreens, ATapPressesAButtonOnce) {
  open_ball();
  for (const char* name : {"Rewind", "Zoom in"}) {
    ASSERT_NE(button(name), nullptr);
    int clicks = 0;
    const QObject listener;
    QObject::connect(button(name), &QAbstractButton::clicked, &listener, [&clicks] { ++clicks; });
    tap_at_once(pixel({-2, 2}));
    wait_a_second();
    tap_at_once(middle_of(*button(name)));
    EXPECT_EQ(clicks, 1) << name;
  }
}

TEST_P(TouchScreens, AStillFingerSteersWhileASecondPausesAndRewinds) {
  open_with(R"("gravity": 0, "bodies": [{"name": "A", "mass": 2, "steerable": 6}])");
  const QPointF right = middle_of(*window.findChild<SteeringPad*>()) + QPointF(45, 0);
  press(0, right);
  ASSERT_TRUE(eventually([&] { return playback().time() > 0.05; }));
  EXPECT_EQ(playback().snapshot().bodies.at(0).acceleration, (Vec2{3, 0}));
  tap_with_second_finger("Pause");
  EXPECT_FALSE(playback().is_playing());
  tap_with_second_finger("Rewind");
  settle();
  EXPECT_TRUE(playback().is_at_start());
  end_tap(right);
  EXPECT_FALSE(playback().is_playing());
}

TEST_P(TouchScreens, ASecondFingerPlaysWhileTheFirstHoldsABody) {
  open_ball();
  press(0, centre_of(0));
  slide(0, pixel({1, 2}));
  tap_with_second_finger("Play");
  EXPECT_TRUE(playback().is_playing());
  ASSERT_TRUE(eventually([&] { return playback().time() > 0.05; }));
  tap_with_second_finger("Pause");
  tap_with_second_finger("Rewind");
  slide(0, pixel({2, 2}));
  lift(0);
  settle();
  EXPECT_TRUE(playback().is_at_start());
  EXPECT_LT(norm(start_of(0).position - Vec2{2, 2}), snap_reach());
}

TEST_P(TouchScreens, AFingerThatSlidesOffPlayDoesNotPressIt) {
  open_ball();
  const QPointF play = middle_of(*button("Play"));
  press(0, play);
  EXPECT_TRUE(button("Play")->isDown());
  slide(0, play + QPointF(0, -90));
  lift(0);
  EXPECT_FALSE(playback().is_playing());
}

bool system_keyboard_may_rise() {
  QInputMethodQueryEvent query(Qt::ImEnabled);
  QCoreApplication::sendEvent(QApplication::focusWidget(), &query);
  return query.value(Qt::ImEnabled).toBool() || !QCoreApplication::testAttribute(Qt::AA_DisableNativeVirtualKeyboard);
}

TEST_P(TouchScreens, OnlyOurKeypadRisesForAFormula) {
  open_ball();
  document().select(PartRef{Section::Bodies, 0});
  auto& mass = shown<Entry>("Mass");
  for (int taps = 0; taps < 2; ++taps) {
    tap_at_once(middle_of(mass));
    ASSERT_TRUE(mass.hasFocus());
    EXPECT_EQ(all_shown<Keypad>().size(), 1);
    EXPECT_FALSE(system_keyboard_may_rise());
  }
  // A real keyboard needs the input method for its dead keys.
  type_key(Qt::Key_End);
  EXPECT_TRUE(mass.inputMethodQuery(Qt::ImEnabled).toBool());
  tap_at_once(middle_of(mass));
  EXPECT_FALSE(system_keyboard_may_rise());
  mass.clearFocus();
  EXPECT_FALSE(QCoreApplication::testAttribute(Qt::AA_DisableNativeVirtualKeyboard));
}

std::string screen_name(const testing::TestParamInfo<Screen>& screen) {
  constexpr std::array names{"Linux", "WindowsBuiltIn", "WindowsExternal"};
  return names.at(screen.index);
}

INSTANTIATE_TEST_SUITE_P(Each, TouchScreens,
                         testing::Values(Screen::Linux, Screen::WindowsBuiltIn, Screen::WindowsExternal), screen_name);

TEST_F(Devices, APenHoldsAndDragsAsAFingerDoesAndGetsTheKeypad) {
  static const QPointingDevice pen("pen", 7, DeviceType::Stylus, QPointingDevice::PointerType::Pen,
                                   Can::Position | Can::MouseEmulation | Can::Hover, 1, 3);
  open_ball();
  send_mouse(&pen, QEvent::MouseButtonPress, centre_of(0));
  now += GestureRecognizer::hold_time;
  send_mouse(&pen, QEvent::MouseMove, pixel({1, 1}));
  send_mouse(&pen, QEvent::MouseButtonRelease, pixel({1, 1}));
  settle();
  EXPECT_EQ(start_of(0).position, (Vec2{0, 1}));
  EXPECT_GT(start_of(0).velocity.x, 0);

  const QPointF mass = middle_of(shown<Entry>("Mass"));
  for (const QEvent::Type type : {QEvent::MouseButtonPress, QEvent::MouseButtonRelease}) send_mouse(&pen, type, mass);
  EXPECT_NE(button("7"), nullptr);
}

class Trackpads : public Devices {
 protected:
  void pinch(QPointF at, const std::vector<double>& steps) {
    const QPointF local = window.mapFromGlobal(on_screen(at));
    const auto send = [&](Qt::NativeGestureType type, double value) {
      send_to_window(QNativeGestureEvent(type, mac_trackpad(), 2, local, local, on_screen(at), value, {}));
    };
    send(Qt::BeginNativeGesture, 0);
    for (const double step : steps) send(Qt::ZoomNativeGesture, step);
    send(Qt::EndNativeGesture, 0);
  }

  /// At 60 events a second.
  void scroll(int events, int angle, Qt::ScrollPhase phase, Qt::KeyboardModifiers modifiers = {}) {
    const QPointF global = on_screen(middle_of(first_card()));
    for (int sent = 0; sent < events; ++sent) {
      QWheelEvent wheel(window.mapFromGlobal(global), global, {0, angle / 2}, {0, angle}, {}, modifiers, phase, false);
      wheel.setTimestamp(time_ms += 16);
      send_to_window(std::move(wheel));
    }
  }

  quint64 time_ms = 1000;
};

TEST_F(Trackpads, APinchZoomsAboutThePointer) {
  // The offscreen platform finds no widget beyond the edge of its screen.
  window.setGeometry(window.screen()->geometry());
  open_ball();
  const double scale = view().camera().scale();
  const QPointF at = pixel({2, 1});
  pinch(at, {0.25, 0.2});
  EXPECT_NEAR(view().camera().scale() / scale, 1.5, 1e-12);
  EXPECT_LT(length_of(pixel({2, 1}) - at), 1e-6);
}

TEST_F(Trackpads, TheirFingersAreNotOnThePictureButTheirClicksAre) {
  use_touch_device(*mac_trackpad());
  open_ball();
  drag(centre_of(0), pixel({2, -1}));
  EXPECT_EQ(start_of(0).position, (Vec2{0, 1}));
  for (const QEvent::Type type : {QEvent::MouseButtonPress, QEvent::MouseButtonRelease})
    send_mouse(mac_trackpad(), type, centre_of(0));
  EXPECT_EQ(document().selection(), (PartRef{Section::Bodies, 0}));
}

TEST_F(Trackpads, APinchEnlargesAndRestoresAGraph) {
  window.setGeometry(window.screen()->geometry());
  open_graphs();
  pinch(middle_of(first_card()), {0.1, 0.1, 0.1});
  EXPECT_TRUE(graphs().is_enlarged());
  pinch(middle_of(first_card()), {-0.1, -0.1, -0.1});
  EXPECT_FALSE(graphs().is_enlarged());
}

TEST_F(Trackpads, APinchThatComesAsTheWheelTurnsNoPage) {
  open_graphs();
  scroll(10, 30, Qt::NoScrollPhase, Qt::ControlModifier);
  EXPECT_TRUE(graphs().is_enlarged());
  scroll(20, -30, Qt::NoScrollPhase, Qt::ControlModifier);
  EXPECT_FALSE(graphs().is_enlarged());
  EXPECT_EQ(first_card().graph(), 0U);
}

TEST_F(Trackpads, AStrokeAndItsGlideTurnOnePageButEachNotchOfAWheelTurnsOne) {
  open_graphs();
  graphs().enlarge(0);
  for (const std::size_t page : {1U, 2U}) {
    scroll(1, 0, Qt::ScrollBegin);
    scroll(8, -40, Qt::ScrollUpdate);
    scroll(30, -60, Qt::ScrollMomentum);
    scroll(1, 0, Qt::ScrollEnd);
    EXPECT_EQ(first_card().graph(), page);
  }
  // Windows sends the same with no phases.
  time_ms += 500;
  for (const int angle : {-50, -120, -17}) scroll(10, angle, Qt::NoScrollPhase);
  EXPECT_EQ(first_card().graph(), 3U);
  time_ms += 500;
  scroll(3, -120, Qt::NoScrollPhase);
  EXPECT_EQ(first_card().graph(), 6U);
}

TEST(FirstWindow, LeavesRoomForItsFrame) {
  const QMargins frame_of_windows_11(8, 31, 8, 8);
  for (const QRect available : {QRect(0, 0, 1366, 720), QRect(64, 27, 736, 1253), QRect(-1440, 0, 1440, 900)})
    EXPECT_TRUE(available.contains(first_geometry(available) + frame_of_windows_11)) << available.width();
  EXPECT_EQ(first_geometry({0, 0, 1920, 1040}).size(), QSize(1440, 900));
}

}  // namespace
}  // namespace fb
