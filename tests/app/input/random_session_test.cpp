#include <random>

#include "app/input/gesture_recognizer.h"
#include "app/input/interaction.h"
#include "app/support/canvas_test.h"
#include "app/window/stage.h"
#include "app/window/workspace.h"
#include "io/world_file.h"
#include "model/display_kinds.h"
#include "model/parameters.h"
#include "model/version.h"

namespace fb {
namespace {

constexpr const char* playground =
    R"json("parameters": {"k": {"value": 20, "min": 1, "max": 50}}, "collisions": {"restitution": 0.7},
    "bodies": [{"name": "A", "position": [-2, 1], "radius": 0.2, "steerable": 12}, {"name": "B", "position": [1, 0]},
               {"name": "C", "position": [3, 0]}, {"name": "hand", "path": {"x": "sin(t) - 1", "y": "2.5"}},
               {"name": "wheel", "position": [2, 2], "fixed": true, "pulley": true}],
    "forces": [{"type": "spring", "between": [[-3, 2], "A"], "stiffness": "k"},
               {"type": "periodic", "body": "A", "amplitude": [2, 0], "frequency": 1}],
    "constraints": [{"type": "cable", "through": ["B", "wheel", "C"]}],
    "tracks": [{"points": [[-4, 0], [0, -2], [4, -2]], "friction": {"kinetic": 0.2}}],
    "graphs": [{"y": ["A.x", "B.y"]}], "halts": [{"when": "t = 2"}])json";

class RandomSession : public CanvasTest, public testing::WithParamInterface<unsigned> {
 protected:
  std::size_t pick(std::size_t count) { return random_() % count; }
  double between(double low, double high) { return std::lerp(low, high, static_cast<double>(pick(1001)) / 1000); }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[pick(choices.size())];
  }

  /// Often on a body or the end of a link, as that is where most can go wrong. Never on a control.
  QPointF somewhere() {
    const Scene scene = view().current_scene();
    const QRectF area = scene.camera.viewport();
    while (true) {
      QPointF at(between(2, area.width() - 2), between(2, area.height() - 2));
      if (pick(2) == 0 && !scene.discs.empty()) at = scene.discs[pick(scene.discs.size())].centre;
      if (pick(6) == 0 && !scene.snapshot.links.empty())
        at = scene.route_of(scene.snapshot.links[pick(scene.snapshot.links.size())]).value(0);
      if (area.contains(at) && window.childAt(view().viewport()->mapTo(&window, at.toPoint())) == view().viewport())
        return at;
    }
  }

  void drag_at_random() {
    press(0, somewhere());
    if (pick(4) == 0) now += GestureRecognizer::hold_time;
    slide(0, somewhere());
    if (pick(6) == 0) slide(0, somewhere());
    if (pick(8) == 0) one_of({true, false}) ? document().history().undo() : playback().rewind();
    if (pick(8) == 0) {
      press(1, somewhere());
      slide(1, somewhere());
      lift(1);
    }
    lift(0);
  }

  void edit_at_random() {
    document().edit("Edit", [&](World& edited) {
      if (pick(3) == 0 || edited.bodies.empty()) {
        set_parameter(edited, "k", between(-5, 50));
        edited.view.set(one_of({view_key::angles, view_key::strobe, view_key::headings, view_key::snap}), pick(2) == 0);
        return;
      }
      const PartRef body{Section::Bodies, pick(edited.bodies.size())};
      if (pick(6) == 0) rename_part(edited, body, "b" + std::to_string(pick(20)));
      edited.part(body).set(one_of({body_key::mass, body_key::radius, body_key::steerable}), between(-0.1, 0.6));
      edited.part(body).set(show_key::components, one_of<std::string>({"none", "xy", "motion"}));
    });
  }

  void use_transport_at_random() {
    switch (pick(8)) {
      case 0: playback().rewind(); break;
      case 1: playback().step(); break;
      case 2: playback().start_from_here(); break;
      case 3: playback().retune(1, between(0, 3)); break;
      case 4: playback().steer({one_of({-1.0, 0.0, 1.0}), one_of({0.0, 1.0})}); break;
      case 5: playback().seek(between(playback().start_time(), playback().end_time())); break;
      default: playback().toggle();
    }
  }

  void press_a_key_at_random() {
    if (pick(3) == 0) {
      type_key(one_of({Qt::Key_C, Qt::Key_V, Qt::Key_X, Qt::Key_D}), Qt::ControlModifier);
    } else {
      type_key(one_of(
          {Qt::Key_N, Qt::Key_M, Qt::Key_F, Qt::Key_0, Qt::Key_Up, Qt::Key_Left, Qt::Key_Delete, Qt::Key_Escape}));
    }
  }

  // An item that ends in an ellipsis leads on to a panel or a menu, and is left alone.
  void answer_any_menu() {
    while (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
      const QAction* action = menu->actions().at(static_cast<qsizetype>(pick(menu->actions().size())));
      action->isSeparator() || action->text().endsWith(u'…') ? void(menu->close()) : choose(action->text());
    }
  }

  void act_at_random() {
    if (pick(3) != 0) wait_a_second();
    switch (pick(12)) {
      case 0: tap(somewhere()); break;
      case 1: double_tap(somewhere()); break;
      case 2: tap_with_two_fingers(somewhere(), somewhere()); break;
      case 3:
        window.workspace().stage().interaction().set_tool(
            static_cast<Tool>(1 + pick(static_cast<std::size_t>(Tool::Note))));
        window.workspace().stage().interaction().set_body_form(
            static_cast<BodyForm>(pick(1 + static_cast<std::size_t>(BodyForm::Polygon))));
        if (pick(3) == 0) tap(somewhere());
        [[fallthrough]];
      case 4: drag_at_random(); break;
      case 5: edit_at_random(); break;
      case 6: press_a_key_at_random(); break;
      case 7: document().history().redo(); break;
      case 8:
      case 9: document().history().undo(); break;
      default: use_transport_at_random();
    }
    answer_any_menu();
    QCoreApplication::processEvents();
  }

 private:
  std::mt19937 random_{GetParam()};
};

// FREEBODY_RANDOM_ACTIONS makes each session longer.
TEST_P(RandomSession, UndoingEverythingRestoresTheFirstWorld) {
  window.resize(600, 800);
  open_with(playground);
  const World first = world();
  const int actions = std::max(250, qEnvironmentVariableIntValue("FREEBODY_RANDOM_ACTIONS"));
  UndoHistory& history = document().history();
  // Random undos may have just emptied the history, so a session goes on until there is something to take back.
  constexpr std::size_t few_steps = 5;
  for (int action = 0; action < actions || (history.index() <= few_steps && action < actions + 2000); ++action) {
    act_at_random();
    ASSERT_FALSE(document().in_gesture()) << action;
    ASSERT_EQ(playback().snapshot().bodies.size(), world().bodies.size()) << action;
  }
  const World last = world();
  const std::size_t steps = history.index();
  EXPECT_GT(steps, few_steps);
  World stored = last;
  stored.version = version_of(last);
  EXPECT_EQ(parse_world(world_text(last)), stored);
  history.go_to(0);
  EXPECT_EQ(world(), first);
  history.go_to(steps);
  EXPECT_EQ(world(), last);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomSession, testing::Range(1U, 9U));

}  // namespace
}  // namespace fb
