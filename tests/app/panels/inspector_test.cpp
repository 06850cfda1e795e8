#include "app/panels/inspector.h"

#include <QScrollBar>

#include "app/panels/panel_test.h"
#include "app/style/flick_area.h"
#include "app/style/list_row.h"
#include "app/style/slider.h"
#include "app/style/theme.h"
#include "io/world_file.h"

namespace fb {
namespace {

class InspectorTest : public PanelTest {
 protected:
  InspectorTest() { open(dropped_ball); }

  Scalar mass() { return world().bodies.at(0).get(body_key::mass); }
};

TEST_F(InspectorTest, AFieldTakesADecimalCommaAndItsUnitAsOneUndoStep) {
  tap_button("ball");
  type_into("Mass", "3,5 kg");
  EXPECT_EQ(mass(), Scalar(3.5));
  EXPECT_EQ(shown<Entry>("Mass").text(), "3.5");
  tap_button("Undo");
  EXPECT_EQ(mass(), Scalar(2.0));
  EXPECT_EQ(shown<Entry>("Mass").text(), "2");
}

TEST_F(InspectorTest, AFormulaIsKeptAndFollowsItsParameter) {
  tap_button("ball");
  type_into("Velocity x", "10 sin(θ)");
  EXPECT_NEAR(start_of(0).velocity.x, 5, 1e-12);
  type_into("θ", "90");
  EXPECT_NEAR(start_of(0).velocity.x, 10, 1e-12);
  EXPECT_EQ(shown<Entry>("Velocity x").text(), "10 sin(θ)");
}

TEST_F(InspectorTest, ARefusedEntryStaysWithItsReasonUntilEscape) {
  tap_button("ball");
  type_into("Mass", "2 + heavy");
  auto& entry = shown<Entry>("Mass");
  EXPECT_EQ(mass(), Scalar(2.0));
  EXPECT_EQ(entry.text(), "2 + heavy");
  EXPECT_TRUE(says("heavy"));
  QTest::keyPress(&entry, Qt::Key_Escape);
  EXPECT_EQ(entry.text(), "2");
  EXPECT_FALSE(says("heavy"));
}

TEST_F(InspectorTest, TheKeypadTypesWithoutAKeyboard) {
  tap_button("ball");
  tap_entry("Mass");
  for (const char* key : {"f(x)", "sqrt", "123", "9", "8", "Backspace", ")", "Done"}) tap_button(key);
  EXPECT_EQ(mass(), Scalar("sqrt(9)"));
  EXPECT_EQ(button("Done"), nullptr);
}

TEST_F(InspectorTest, WhatIsTypedCountsBeforeAnotherButtonActs) {
  tap_button("ball");
  tap_entry("Mass").insert("7");
  tap_button("Step");
  EXPECT_EQ(mass(), Scalar(7.0));
}

TEST_F(InspectorTest, ASliderDragIsOneUndoStepAndEndsOnARoundNumber) {
  auto& slider = shown<Slider>("h slider");
  drag(reach(slider, slider.point_at(0.5)), reach(slider, slider.point_at(0.8)));
  EXPECT_EQ(world().parameters.at(0).value, Scalar(8.0));
  EXPECT_EQ(start_of(0).position.y, 8);
  EXPECT_EQ(document().undo_stack().count(), 1);
}

TEST_F(InspectorTest, TheForceTableGivesWeightAndItsWork) {
  tap_button("ball");
  play_to_stop();
  EXPECT_EQ(shown<ListRow>("Weight").accessibleDescription(), "20.00 N 100 J");
  tap_button("Weight");
  EXPECT_EQ(document().highlighted_force(), ForceLabel{ForceKind::Weight});
  tap_button("Graph");
  EXPECT_EQ(world().graphs.back().get(graph_key::y), Texts{"ball.gravity"});
}

TEST_F(InspectorTest, EveryOfferedForceCanBeAddedAndDeleted) {
  const World before = world();
  for (qsizetype choice = 6; choice > 0; --choice) {
    tap_button("ball");
    tap_button("Add a force");
    const QList<ListRow*> rows = all_shown<ListRow>();
    ListRow& row = *rows.at(rows.size() - choice);
    tap(reach(row, row.rect().center()));
    ASSERT_EQ(world().forces.size(), 1U);
    EXPECT_EQ(document().selection(), (PartRef{Section::Forces, 0}));
    tap_button("Delete");
    EXPECT_EQ(world(), before);
  }
}

TEST_F(InspectorTest, FoldedFieldsRenameABodyAndGiveItAPath) {
  tap_button("ball");
  EXPECT_EQ(button("Prescribed path"), nullptr);
  tap_button("More settings");
  type_into("Name", "stone");
  EXPECT_EQ(world().halts.at(0).get(halt_key::when), "stone.y = 0");
  tap_button("Prescribed path");
  type_into("x(t)", "3t");
  EXPECT_EQ(start_of(0).velocity, (Vec2{3, 0}));
  EXPECT_EQ(start_of(0).position, (Vec2{0, 5}));
}

TEST_F(InspectorTest, SettingsShowOnlyWhatHasAnEffect) {
  tap_button("World settings");
  tap_button("More settings");
  EXPECT_THROW(shown<Entry>("Step"), std::runtime_error);
  tap_button("Integrator");
  tap_button("rk4");
  type_into("Step", "0,01 s");
  EXPECT_EQ(world().settings.get(settings_key::integrator), "rk4");
  EXPECT_EQ(world().settings.get(settings_key::dt), Scalar(0.01));
}

TEST_F(InspectorTest, AFlickScrollsWithoutPressingTheRowUnderIt) {
  window.open_copy(load_world("examples/rope-bridge.freebody"));
  auto& row = shown<ListRow>("P3");
  const QPointF from = reach(row, row.rect().center());
  drag(from, from - QPointF(0, 160));
  const QScrollBar* bar = shown<Inspector>("Inspector").findChild<FlickArea*>()->verticalScrollBar();
  EXPECT_TRUE(eventually([bar] { return bar->value() > 50; }));
  EXPECT_EQ(document().selection(), std::nullopt);
}

TEST_F(InspectorTest, EveryKindOfPartHasNamedControlsThatFitAFingerAndThePanel) {
  open(R"json({"freebody": 1, "collisions": {}, "bodies": [{"name": "A"}, {"name": "B", "position": [1, 0]}],
    "forces": [{"type": "spring", "between": ["A", [0, 1]], "stiffness": 1}, {"type": "custom", "body": "A", "x": "t"},
               {"type": "free_spring", "anchor": [5, 0], "tip": [4, 0], "stiffness": 1, "capture": 1}],
    "constraints": [{"type": "cable", "through": ["A", [0.5, 2], "B"]}], "tracks": [{"points": [[0, -1], [1, -1], [2, 0]]}],
    "halts": [{"on": "land"}], "graphs": [{"y": ["A.x", "B.x"]}]})json");
  std::vector<PartRef> parts{{Section::Settings}};
  for (const Section section : list_sections) {
    for (std::size_t index = 0; index < world().list(section).size(); ++index) parts.push_back({section, index});
  }
  auto& inspector = shown<Inspector>("Inspector");
  for (const PartRef part : parts) {
    document().select(part);
    if (button("More settings") != nullptr) tap_button("More settings");
    for (const QWidget* control : all_shown<QWidget>()) {
      if (!inspector.isAncestorOf(control) || control->focusPolicy() == Qt::NoFocus) continue;
      SCOPED_TRACE(place_of(world(), part) + ": " + control->accessibleName().toStdString());
      EXPECT_FALSE(control->accessibleName().isEmpty());
      EXPECT_GE(std::min(control->width(), control->height()), touch_target);
      EXPECT_LT(control->mapTo(&inspector, control->rect().topRight()).x(), inspector.width());
    }
  }
}

}  // namespace
}  // namespace fb
