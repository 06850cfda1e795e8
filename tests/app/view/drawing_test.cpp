#include <QLabel>

#include "app/features/energy/energy_bars.h"
#include "app/style/theme.h"
#include "app/support/canvas_test.h"
#include "app/view/angles.h"
#include "app/view/diagram.h"
#include "elements/catalog.h"
#include "io/world_file.h"
#include "model/display_kinds.h"

namespace fb {
namespace {

class Drawing : public CanvasTest {
 protected:
  QStringList labels() {
    QStringList all;
    for (const Arrow& arrow : arrows_in(view().current_scene())) all << arrow.label;
    return all;
  }
  template <class T>
  void set_view(Key<T> key, std::type_identity_t<T> value) {
    EXPECT_FALSE(document().edit("View", [&](World& edited) { edited.view.set(key, value); }));
    settle();
  }
  void open_red_mover(const std::string& view_options = R"("grid": false)") {
    open_with(R"("gravity": 0, "bodies": [{"name": "A", "position": [-3, 0], "velocity": [2, 0], "color": "#ff0000",
        "show": {"velocity": false}}])",
              view_options);
    seek(2);
  }
  bool is_reddish(QPointF at) { return color_at(at).red() > color_at(at).green() + 30; }
};

TEST_F(Drawing, ComponentsFollowTheMotionOrTheAxes) {
  const auto open_slope = [&](const std::string& axes) {
    open_with(R"("gravity": 10, "tracks": [{"y": "0.75 x"}],
        "bodies": [{"name": "A", "mass": 2, "show": {"net": true, "acceleration": true, "components": ")" +
              axes + R"("}}])");
  };
  open_slope("motion");
  for (const char* label : {"weight along 12.0 N", "weight across 16.0 N", "net 12.0 N", "a 6.00 m/s²"})
    EXPECT_TRUE(labels().contains(label)) << label;
  EXPECT_TRUE(labels().filter("normal a").isEmpty());
  open_slope("xy");
  for (const char* label : {"normal x −9.60 N", "normal y 12.8 N"}) EXPECT_TRUE(labels().contains(label)) << label;
}

TEST_F(Drawing, EqualParallelForcesStandSideBySide) {
  open_with(R"("gravity": 10, "bodies": [{"name": "A", "mass": 2}],
      "forces": [{"type": "spring", "between": [[0, 2], "A"], "stiffness": 10, "length": 1},
                 {"type": "spring", "between": [[0, 3], "A"], "stiffness": 10, "length": 2}])");
  const std::vector<Arrow> arrows = arrows_in(view().current_scene());
  ASSERT_EQ(labels(), (QStringList{"weight 20.0 N", "spring 10.0 N", "spring 10.0 N"}));
  EXPECT_NEAR(arrows[0].line.x1(), centre_of(0).x(), 1e-9);
  EXPECT_GE(std::abs(arrows[1].line.x1() - arrows[2].line.x1()), 10);
  EXPECT_NEAR(arrows[1].line.x1() + arrows[2].line.x1(), 2 * centre_of(0).x(), 1e-9);
  for (const std::size_t spring : {1, 2}) {
    EXPECT_NEAR(arrows[spring].line.dx(), 0, 1e-9);
    EXPECT_NEAR(arrows[spring].line.dy(), -arrows[0].line.dy() / 2, 1e-9);
  }
}

TEST_F(Drawing, AGivenForceScaleIsKeptAtAnyZoom) {
  open_with(R"("gravity": 10, "bodies": [{"name": "A", "mass": 2}])", R"("force_scale": 8)");
  for (int zoom = 0; zoom < 2; ++zoom) {
    EXPECT_NEAR(arrows_in(view().current_scene()).at(0).line.length() / view().camera().scale(), 20.0 / 8, 1e-9);
    tap_button("Zoom in");
  }
}

TEST_F(Drawing, EqualDiscsScatterAtThirtyAndSixtyDegrees) {
  open_with(R"("gravity": 0, "collisions": {},
      "bodies": [{"radius": 0.5, "position": [-3, 0.5], "velocity": [2, 0]}, {"radius": 0.5}])");
  seek(0.5);
  EXPECT_TRUE(collision_angles(view().current_scene(), playback().recording()).empty());
  seek(2);
  QStringList angles;
  for (const AngleMark& angle : collision_angles(view().current_scene(), playback().recording()))
    angles << angle.label();
  angles.sort();
  EXPECT_EQ(angles, (QStringList{"30°", "60°"}));
  const QImage plain = picture();
  set_view(view_key::angles, true);
  EXPECT_NE(picture(), plain);
}

TEST_F(Drawing, ABounceShowsItsImpactAndReboundAngles) {
  open_with(
      R"("gravity": 0, "bodies": [{"position": [-1, 1], "velocity": [1, -1]}], "tracks": [{"y": "0", "restitution": 0.5}])");
  seek(2);
  const std::vector<AngleMark> angles = collision_angles(view().current_scene(), playback().recording());
  ASSERT_EQ(angles.size(), 2U);
  EXPECT_NEAR(angles[0].degrees(), 45, 1e-7);
  EXPECT_NEAR(angles[1].degrees(), -qRadiansToDegrees(std::atan(1 / 0.5)), 1e-7);
}

TEST_F(Drawing, ARampsAngleIsNamedAfterTheParameterThatSetsIt) {
  const auto label_of_ramp = [&](const std::string& height) {
    open_with(R"("parameters": {"θ": "45°"}, "tracks": [{"points": [[0, 0], [3, ")" + height + "\"]]}]");
    return ramp_angles(view().current_scene(), {QPolygonF({pixel({0, 0}), pixel({3, 3})})}).at(0).label();
  };
  EXPECT_EQ(label_of_ramp("3 tan(θ)"), "θ = 45°");
  EXPECT_EQ(label_of_ramp("3"), "45°");
}

TEST_F(Drawing, EnergyBarsTradePotentialForKineticAndCanBeHiddenLikeTheClock) {
  open_with(
      R"("gravity": 10, "bodies": [{"name": "A", "mass": 2, "position": [0, 5]}], "halts": [{"when": "A.y = 0"}])");
  seek(0.5);
  const auto& card = *window.findChild<EnergyBars*>();
  const std::vector<EnergyBars::Bar> bars = card.bars();
  ASSERT_EQ(bars.size(), 3U);
  const auto [kinetic, potential, total] = std::tie(bars[0], bars[1], bars[2]);
  EXPECT_EQ(kinetic.reading + potential.reading + total.reading, "25.0 J75.0 J100 J");
  EXPECT_NEAR(kinetic.to - kinetic.from, 0.25, 1e-9);
  EXPECT_NEAR(total.to - total.from, 1, 1e-9);
  const auto shows_clock = [&] {
    return std::ranges::any_of(window.findChildren<QLabel*>(), [](const QLabel* label) {
      return label->accessibleName() == "Clock" && label->isVisible();
    });
  };
  EXPECT_TRUE(card.isVisible() && shows_clock());
  set_view(view_key::energy, false);
  set_view(view_key::clock, false);
  EXPECT_FALSE(card.isVisible() || shows_clock());
}

TEST_F(Drawing, ATrailEndsAtThePlayheadAndHasTheWidthAskedFor) {
  open_red_mover();
  EXPECT_TRUE(is_reddish(pixel({-0.1, 0})));
  EXPECT_FALSE(is_reddish(pixel({-0.1, 0}) + QPointF(0, 5)));
  set_view(view_key::trail_width, 14.0);
  EXPECT_TRUE(is_reddish(pixel({-0.1, 0}) + QPointF(0, 5)));
  seek(1);
  EXPECT_FALSE(is_reddish(pixel({-0.1, 0})));
  set_view(view_key::trails, false);
  EXPECT_FALSE(is_reddish(pixel({-2, 0})));
  set_view(view_key::strobe, true);
  EXPECT_TRUE(is_reddish(pixel({-3, 0})));
}

TEST_F(Drawing, ABodyCanPointAlongItsVelocityAndScaleWithTheZoom) {
  open_red_mover(R"("headings": true, "zoom_markers": true, "trails": false)");
  const double radius = view().current_scene().discs[0].radius;
  EXPECT_TRUE(is_reddish(centre_of(0) + QPointF(1.25 * radius, 0)));
  EXPECT_FALSE(is_reddish(centre_of(0) - QPointF(1.25 * radius, 0)));
  view().zoom(2, centre_of(0));
  EXPECT_DOUBLE_EQ(view().current_scene().discs[0].radius, 2 * radius);
}

TEST_F(Drawing, LinesStandOutOnADarkBackgroundInTheLightTheme) {
  open_with(R"("tracks": [{"y": "0", "kind": "wire"}])", R"("background": "#101820", "grid": false)");
  EXPECT_EQ(color_at(pixel({0, 1})), QColor(0x10, 0x18, 0x20));
  EXPECT_GT(color_at(pixel({0, 0}) - QPointF(0, 0.5)).lightness(), 110);
}

TEST_F(Drawing, TheCulpritOfAFailureIsDrawnInRed) {
  open_with(R"("bodies": [{"name": "A"}], "constraints": [{"type": "rod", "between": [[-3, 0], "A"], "length": 1},
      {"type": "rod", "between": [[3, 0], "A"], "length": 1}])",
            R"("grid": false)");
  ASSERT_NE(playback().stop(), nullptr);
  EXPECT_EQ(color_at(pixel({-2, 0})), theme().danger);
}

TEST_F(Drawing, ACrowdOfDiscsAndSpringsIsAllThere) {
  World lattice =
      parse_world(R"({"freebody": 1, "gravity": 0, "view": {"x": [-1, 20], "y": [-1, 10], "grid": false}})");
  for (int row = 0; row < 10; ++row) {
    for (int column = 0; column < 20; ++column) {
      const Vec2 at{static_cast<double>(column), static_cast<double>(row)};
      const PartRef added =
          add_part(lattice, Part(body_kind()).set(body_key::position, to_point(at)).set(body_key::color, "#ff0000"));
      add_part(lattice, Part(*find_kind(Section::Forces, "spring"))
                            .set(key::between, Ends{lattice.part(added).name(), to_point(at + Vec2{0.8, 0})})
                            .set(key::stiffness, 1.0));
    }
  }
  window.files().open_copy(lattice);
  settle();
  EXPECT_EQ(color_at(pixel({7, 4})), QColor(Qt::red));
  EXPECT_NE(color_at(pixel({7.5, 4}) - QPointF(0.5, 0.5)), theme().canvas);
  EXPECT_EQ(color_at(pixel({7.5, 4.5})), theme().canvas);
}

TEST_F(Drawing, ASlackCableSagsBelowItsChord) {
  open_with(R"("bodies": [{"name": "A", "position": [2, 1], "fixed": true}],
      "constraints": [{"type": "cable", "through": [[-2, 1], "A"], "length": 4.5}])",
            R"("grid": false)");
  const QImage image = picture();
  QPoint at = (pixel({0, 1}) * image.devicePixelRatio()).toPoint();
  while (at.y() < image.height() - 1 && image.pixelColor(at) == theme().canvas) ++at.ry();
  // A catenary 4.5 m long over 4 m sags by 0.90 m.
  EXPECT_NEAR(view().camera().to_world(QPointF(at) / image.devicePixelRatio()).y, 1 - 0.9, 0.05);
}

}  // namespace
}  // namespace fb
