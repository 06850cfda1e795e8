#include <QSettings>

#include "app/platform/preferences.h"
#include "app/style/theme.h"
#include "app/support/panel_test.h"
#include "model/display_kinds.h"

namespace fb {
namespace {

class SettingsTest : public PanelTest {
 protected:
  ~SettingsTest() override {
    QSettings().clear();
    apply_theme(ThemeChoice::Light);
  }

  void from_menu(const QString& item) {
    tap_button("Menu");
    choose(item);
  }
};

TEST_F(SettingsTest, CollisionsGivePointsTheirDrawnSizeClearOfSurfaces) {
  open(R"({"freebody": 1, "bodies": [{"name": "A"}, {"name": "B", "position": [3, 2], "radius": 0.5}],
           "tracks": [{"points": [[-4, 3], [0, 0], [4, 0]]}], "view": {"x": [-5, 5], "y": [-2, 4]}})");
  const double drawn = view().current_scene().discs.at(0).radius / view().camera().scale();
  tap_button("World");
  tap_button("Collisions");
  const double radius = std::get<double>(world().bodies.at(0).get(body_key::radius));
  EXPECT_NEAR(radius, drawn, drawn / 10);
  EXPECT_GE(start_of(0).position.y, radius * (1 - 1e-9));
  EXPECT_NEAR(dot(start_of(0).position, {0.6, 0.8}), radius, radius / 2);
  EXPECT_GE(dot(start_of(0).position, {0.6, 0.8}), radius * (1 - 1e-9));
  EXPECT_EQ(world().bodies.at(1).get(body_key::radius), Scalar(0.5));
  EXPECT_EQ(document().history().count(), 1U);

  type_into("Restitution", "0.8");
  tap_button("Use it for the surfaces too");
  EXPECT_EQ(world().tracks.at(0).get(key::restitution), Scalar(0.8));
  EXPECT_EQ(button("Use it for the surfaces too"), nullptr);
}

TEST_F(SettingsTest, VerletWarnsOnlyWhereItIsUnfit) {
  for (const auto& [parts, warns] : std::initializer_list<std::pair<std::string, bool>>{
           {R"("forces": [{"type": "custom", "body": "A", "x": "-x"}])", false},
           {R"("forces": [{"type": "custom", "body": "A", "x": "-vx"}])", true},
           {R"("forces": [{"type": "drag", "body": "A", "linear": 1}])", true},
           {R"("constraints": [{"type": "rod", "between": ["A", [1, 0]]}])", true}}) {
    open(R"({"freebody": 1, "bodies": [{"name": "A"}], )" + parts + "}");
    for (const char* name : {"World", "More settings", "Integrator", "verlet"}) tap_button(name);
    EXPECT_EQ(says("auto does better"), warns) << parts;
  }
}

TEST_F(SettingsTest, ThePresentViewBecomesExactBounds) {
  open(dropped_ball);
  const Box shown = view().camera().visible();
  for (const char* name : {"World", "View and timeline", "Keep the present view"}) tap_button(name);
  EXPECT_NEAR(std::get<double>(world().view.get(view_key::y).y), shown.high.y, (shown.high.y - shown.low.y) / 100);
}

TEST_F(SettingsTest, PreferencesShapeNewWorldsAndBodies) {
  open(dropped_ball);
  const World before = world();
  from_menu("Preferences…");
  tap_button("Dark");
  type_into("Gravity", "1,62");
  type_into("Radius", "0.25");
  tap_button("Free-body diagram");
  tap({20, 20});
  EXPECT_EQ(world(), before);
  EXPECT_EQ(preferred_theme(), ThemeChoice::Dark);

  from_menu("New world");
  tap_button("Body");
  tap({400, 300});
  EXPECT_EQ(start_of(0).acceleration.y, -1.62);
  EXPECT_EQ(world().bodies.at(0).get(body_key::radius), Scalar(0.25));
  EXPECT_FALSE(world().bodies.at(0).get(show_key::diagram));
}

TEST_F(SettingsTest, TheShelfGivesBackItsTopWorldAndIsCleared) {
  const auto shelve = [this] {
    from_menu("Shelf…");
    tap_button("Put this world on the shelf");
    tap({20, 20});
  };
  open(R"({"freebody": 1, "title": "First"})");
  shelve();
  open(dropped_ball);
  const World second = world();
  shelve();
  open(R"({"freebody": 1})");
  from_menu("Shelf…");
  tap_button("Bring the top one back");
  EXPECT_EQ(world(), second);
  EXPECT_TRUE(document().is_modified());

  from_menu("Shelf…");
  tap_button("Clear the shelf");
  EXPECT_TRUE(says("First"));
  tap_button("Tap again to clear it for good");
  EXPECT_TRUE(storage.folder(DataFolder::Shelf).isEmpty());
}

}  // namespace
}  // namespace fb
