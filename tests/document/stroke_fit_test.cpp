#include "document/stroke_fit.h"

#include <gtest/gtest.h>

#include "support/strokes.h"

namespace fb {
namespace {

/// Out of a hundred wobbles.
int times_taken_for(StrokeKind kind, const Turtle& path, std::size_t segments = 0) {
  int count = 0;
  for (unsigned seed = 0; seed < 100; ++seed) {
    const StrokeShape shape = fit_stroke(wobbled(path.points(), seed));
    count += shape.kind == kind && (segments == 0 || shape.segments.size() == segments) ? 1 : 0;
  }
  return count;
}

TEST(StrokeFit, FindsLinesAndCorners) {
  EXPECT_EQ(times_taken_for(StrokeKind::Line, Turtle({}, 30).line(400)), 100);
  EXPECT_EQ(times_taken_for(StrokeKind::Line, Turtle({}, -70).line(90)), 100);
  EXPECT_EQ(times_taken_for(StrokeKind::Corners, Turtle({}, -90).line(250).corner(90).line(350), 2), 100);
  EXPECT_EQ(times_taken_for(StrokeKind::Corners, Turtle({}, 0).line(150).corner(-90).line(200).corner(90).line(450), 3),
            100);
  EXPECT_EQ(times_taken_for(StrokeKind::Corners,
                            Turtle({}, 0).line(400).corner(90).line(250).corner(90).line(400).corner(90).line(245), 4),
            100);
}

TEST(StrokeFit, FindsArcsAndCurves) {
  EXPECT_EQ(times_taken_for(StrokeKind::Arc, Turtle({}, -80).bend(170, 160)), 100);
  EXPECT_EQ(times_taken_for(StrokeKind::Arc, Turtle({}, 90).bend(140, -180)), 100);
  EXPECT_EQ(times_taken_for(StrokeKind::Arc, Turtle({}, 0).bend(130, 90).bend(90, 90).bend(130, 90).bend(90, 85)), 100);
  EXPECT_EQ(times_taken_for(StrokeKind::Bends, Turtle({}, -90).line(150).bend(80, 90).line(220), 3), 100);
  EXPECT_EQ(times_taken_for(StrokeKind::Curve, Turtle({}, -50).bend(120, 100).bend(90, -100).bend(130, 80)), 100);
}

// The bend passes 9 pixels inside the corner, and the finger strays by up to 5.
TEST(StrokeFit, UsuallyTellsASlightCornerFromABend) {
  EXPECT_GT(times_taken_for(StrokeKind::Corners, Turtle({}, -35).line(280).corner(35).line(280)), 70);
  EXPECT_GT(times_taken_for(StrokeKind::Bends, Turtle({}, -35).line(220).bend(180, 35).line(220)), 70);
}

TEST(StrokeFit, MakesALoopWholeAndWithoutAKink) {
  for (const Turtle& path : {Turtle({}, -45).line(300).bend(100, 45).line(110).bend(65, 360).line(160),
                             Turtle({}, -40).line(330).corner(40).line(150).bend(65, 290),
                             Turtle({}, 225).line(300).bend(100, -45).line(110).bend(65, -360).line(160),
                             Turtle({}, -70).bend(330, 70).bend(65, 360).line(100)}) {
    for (unsigned seed = 0; seed < 50; ++seed) {
      const StrokeShape shape = fit_stroke(wobbled(path.points(), seed));
      ASSERT_EQ(shape.kind, StrokeKind::Loop) << seed;
      int loops = 0;
      for (std::size_t index = 1; index < shape.segments.size(); ++index) {
        const LaidSegment& each = shape.segments[index];
        EXPECT_EQ(each.from, shape.segments[index - 1].to);
        loops += std::abs(std::abs(each.to - each.from) - 2 * std::numbers::pi) < 1e-12 && std::abs(each.size - 65) < 6
                     ? 1
                     : 0;
      }
      EXPECT_EQ(loops, 1) << seed;
    }
  }
}

TEST(StrokeFit, GivesFiniteSegmentsForAnyScribble) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    std::mt19937 random(seed);
    Turtle path({}, 0);
    for (unsigned piece = 0; piece <= seed % 6; ++piece)
      path.corner(static_cast<double>(random() % 3) * 90)
          .line(static_cast<double>(random() % 120) + 1)
          .bend(static_cast<double>(random() % 90) + 1, static_cast<double>(random() % 700) - 349.5);
    for (const auto fit : {fit_stroke, fit_sides}) {
      for (const LaidSegment& each : fit(wobbled(path.points(), seed)).segments)
        EXPECT_TRUE(is_finite(each.end())) << seed;
    }
  }
  EXPECT_TRUE(fit_stroke(std::vector<Vec2>(3, {1, 1})).segments.empty());
}

}  // namespace
}  // namespace fb
