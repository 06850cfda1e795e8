#pragma once

#include <gtest/gtest.h>

#include <QTemporaryDir>
#include <QTest>
#include <chrono>
#include <functional>
#include <string_view>

#include "app/platform/thread_jobs.h"
#include "app/support/scripted_prompts.h"
#include "app/support/test_storage.h"
#include "app/view/world_view.h"
#include "app/window/main_window.h"

class QAbstractButton;

namespace fb {

/// Runs the event loop until `condition` holds. The limit only keeps a broken test from hanging.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// The real window under real touch events, with a gesture clock that moves only when the test says so.
/// Points are in the pixels of the world view.
class WindowTest : public testing::Test {
 protected:
  WindowTest();

  void open(std::string_view world_text);
  /// Waits until the run is computed and shown.
  void settle();
  void play_to_stop();

  Document& document() { return window.document(); }
  Playback& playback() { return window.playback(); }
  const World& world() { return document().world(); }
  WorldView& view();
  QPointF pixel(Vec2 point) { return view().camera().to_screen(point); }
  QPointF centre_of(std::size_t body) { return view().current_scene().discs.at(body).centre; }
  const BodyState& start_of(std::size_t body) { return document().start().bodies.at(body); }
  /// How far snapping may move a point that is dropped.
  double snap_reach() { return 12 / view().camera().scale(); }

  /// The visible button with this accessible name, or null.
  QAbstractButton* button(const QString& name);
  /// Scrolls to it first.
  void tap_button(const QString& name);
  /// From the menu that is open.
  void choose(const QString& item);

  /// In place of a plain touchscreen.
  void use_touch_device(QPointingDevice& device);
  void press(int finger, QPointF at);
  void move_to(int finger, QPointF to);
  /// In several steps, while any other finger stays.
  void slide(int finger, QPointF to);
  void lift(int finger);
  /// Each of these starts long after the gesture before it.
  void tap(QPointF at);
  void drag(QPointF from, QPointF to);
  void mouse_drag(Qt::MouseButton mouse_button, QPointF from, QPointF to);

  std::chrono::milliseconds now{0};
  QTemporaryDir folder;
  ThreadJobs jobs;
  TestStorage storage;
  ScriptedPrompts prompts;
  MainWindow window{{jobs, storage, prompts}};

 private:
  void send(int finger, QEventPoint::State state);

  std::unique_ptr<QTest::QTouchEventWidgetSequence> touches_;
  std::map<int, QPointF> fingers_;
};

}  // namespace fb
