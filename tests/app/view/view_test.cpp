#include <QAbstractButton>
#include <filesystem>

#include "app/style/card.h"
#include "app/style/theme.h"
#include "app/support/window_test.h"
#include "app/view/diagram.h"
#include "app/view/label_placer.h"
#include "io/world_file.h"

namespace fb {
namespace {

constexpr const char* thrown_ball = R"({"freebody": 1, "halts": [{"when": "A.y = 0"}], "graphs": [{"y": ["A.y"]}],
    "bodies": [{"name": "A", "position": [0, 1], "velocity": [30, 40]}]})";

using View = WindowTest;

TEST_F(View, FramesTheWholeComingRun) {
  open(thrown_ball);
  const QRectF viewport = view().camera().viewport();
  const Vec2 apex{30 * 40 / 9.81, 1 + 40 * 40 / (2 * 9.81)};
  for (const Vec2 point : {Vec2{0, 1}, apex, Vec2{2 * apex.x, 0}}) EXPECT_TRUE(viewport.contains(pixel(point)));
  EXPECT_GT(2 * apex.x * view().camera().scale(), viewport.width() / 2);
}

constexpr const char* block_on_a_table = R"({"freebody": 1, "tracks": [{"points": [[0, 3], [2, 3]]}],
    "bodies": [{"name": "A", "mass": 3, "position": [0.2, 3], "friction": {"kinetic": 0.25}},
               {"name": "B", "mass": 2, "position": [2.5, 1]}],
    "constraints": [{"type": "cable", "through": ["A", [2.5, 3], "B"]}], "halts": [{"when": "B.path = 1.5"}]})";

TEST_F(View, LeavesRoomForTheNormalForceOnTheHighestBody) {
  open(block_on_a_table);
  const std::vector<Arrow> arrows = arrows_in(view().current_scene());
  const auto normal = std::ranges::find(arrows, "normal 29.4 N", &Arrow::label);
  ASSERT_NE(normal, arrows.end());
  EXPECT_GT(normal->line.y2(), 0);
}

TEST_F(View, NoBodyOfAnExampleStartsUnderACard) {
  for (const auto& file : std::filesystem::directory_iterator("examples")) {
    if (file.path().extension() != ".freebody") continue;
    window.files().open_copy(load_world(file.path()));
    for (const QSize size : {QSize(1280, 800), QSize(600, 800)}) {
      window.resize(size);
      settle();
      const Scene scene = view().current_scene();
      for (const Card* card : view().parentWidget()->findChildren<Card*>(Qt::FindDirectChildrenOnly)) {
        if (card->isHidden()) continue;
        for (const Disc& disc : scene.discs)
          EXPECT_FALSE(card->geometry().contains(disc.centre.toPoint())) << file.path() << " at " << size.width();
      }
    }
  }
}

TEST_F(View, DrawsABodyFarFromTheOriginAtExtremeZoom) {
  open(R"({"freebody": 1, "gravity": 0, "bodies": [{"position": [1e6, 0], "color": "#ff0000"}],
      "view": {"x": ["1e6 - 0.01", "1e6 + 0.01"], "y": [-0.01, 0.01]}})");
  const QImage picture = view().viewport()->grab().toImage();
  EXPECT_EQ(picture.pixelColor(((pixel({1e6, 0}) + QPointF(10, 0)) * picture.devicePixelRatio()).toPoint()),
            QColor(Qt::red));
}

TEST_F(View, TheDiagramOfABlockAtRestOnASlopeIsToScale) {
  open(R"({"freebody": 1, "gravity": 10, "bodies": [{"name": "A", "mass": 2}],
      "tracks": [{"y": "0.75 x", "friction": {"kinetic": 1}}]})");
  const std::vector<Arrow> arrows = arrows_in(view().current_scene());
  ASSERT_EQ(arrows.size(), 3U);
  EXPECT_EQ(arrows[0].label, "weight 20.0 N");
  EXPECT_EQ(arrows[1].label, "normal 16.0 N");
  EXPECT_EQ(arrows[2].label, "friction 12.0 N");
  QPointF sum;
  for (const Arrow& arrow : arrows) sum += arrow.line.p2() - arrow.line.p1();
  EXPECT_LT(length_of(sum), 1e-6);
}

TEST_F(View, ControlsFitAFingerAndTheWindowAtEverySize) {
  open(thrown_ball);
  for (const QSize size : {QSize(600, 800), QSize(1024, 600), QSize(1440, 900), QSize(3840, 2160)}) {
    window.resize(size);
    for (const char* name :
         {"Gallery", "Undo", "World", "Export", "Help", "Menu", "Select", "Force", "Zoom in", "Play"}) {
      const QAbstractButton* control = button(name);
      ASSERT_NE(control, nullptr) << name;
      const QRect seen = control->visibleRegion().boundingRect();
      EXPECT_GE(std::min(seen.width(), seen.height()), touch_target) << name << " at " << size.width();
    }
  }
}

TEST(Labels, ThoseAtOneSpotStayInBoundsAndApart) {
  const QRectF bounds(0, 0, 400, 300);
  LabelPlacer placer(bounds);
  std::vector<QRectF> placed;
  for (int label = 0; label < 4; ++label) {
    const QRectF box = placer.place({90, 17}, {380, 150}, {1, 0}, 7).value_or(QRectF());
    EXPECT_TRUE(bounds.contains(box)) << label;
    for (const QRectF& other : placed) EXPECT_FALSE(box.intersects(other));
    placed.push_back(box);
  }
}

}  // namespace
}  // namespace fb
