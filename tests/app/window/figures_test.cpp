// Textbook figures, from an empty world to the answer card, by fingers that wobble.
#include <numbers>

#include "app/style/slider.h"
#include "app/support/task_test.h"
#include "model/edits.h"
#include "model/segments.h"

namespace fb {
namespace {

constexpr double earth_g = 9.81;
constexpr double one_degree = std::numbers::pi / 180;
constexpr unsigned stroke_seeds = 8;

class Figure : public TaskTest {
 protected:
  /// FREEBODY_STROKES sets how many there are.
  template <class Attempt>
  void for_each_seed(const Attempt& attempt) {
    const unsigned seeds = qEnvironmentVariableIsSet("FREEBODY_STROKES")
                               ? static_cast<unsigned>(qEnvironmentVariableIntValue("FREEBODY_STROKES"))
                               : stroke_seeds;
    for (unsigned seed = 0; seed < seeds && !HasFailure(); ++seed) {
      SCOPED_TRACE(seed);
      start_afresh();
      attempt(seed);
    }
  }

  double parameter(const std::string& name) { return ParameterValues(world()).find(name).value_or(std::nan("")); }
  std::size_t body_named(const std::string& name) { return world().find(name).value_or(PartRef{.index = 999}).index; }

  void slide_the_angle(double fraction) {
    auto& slider = shown<Slider>("θ slider");
    act_along({reach(slider, slider.point_at(slider.fraction())), reach(slider, slider.point_at(fraction))});
  }

  // With μ = 0.2, 2 kg on the slope and 3 kg hanging: a = g (3 − 2 sin θ − 0.4 cos θ)/5 and T = 3 (g − a).
  void expect_pulled_up(const QString& block, const QString& rope, double angle) {
    const double acceleration = earth_g * (3 - 2 * std::sin(angle) - 0.4 * std::cos(angle)) / 5;
    EXPECT_NEAR(on_card(block + ".acceleration"), acceleration, 1e-7);
    EXPECT_NEAR(on_card(rope + ".tension"), 3 * (earth_g - acceleration), 1e-6);
  }

  /// A point of the first track, this share of the way along its first straight stretch.
  QPointF up_the_slope(double share) { return pixel(segments_of(world(), 0).front().point_at(share)); }
};

TEST_F(Figure, InclineAndPulleyFromThePiece) {
  act_on({"Build", "Incline with pulley", "Add to the world"});
  play();
  expect_pulled_up("block", "rope", 30 * one_degree);
  slide_the_angle(0.7);
  EXPECT_GT(parameter("θ"), 40 * one_degree);
  expect_pulled_up("block", "rope", parameter("θ"));
  EXPECT_LE(actions, 10);
}

TEST_F(Figure, InclineAndPulleyByHand) {
  for_each_seed([this](unsigned seed) {
    act_on({"Track"});
    draw(Turtle(at(spot(0.22, 0.88)), 30).line(440).corner(-120).line(220), seed);
    fill("Kinetic friction", {"0", ".", "2"});
    act_on_tag("30°");
    act_on({"Make a parameter", "Body"});
    act_at(up_the_slope(0.4) - QPointF(4, 8));
    act_on_tag("1 kg");
    key_in({"2"});
    act_on({"Cable"});
    const Vec2 to_the_top = at(up_the_slope(1) + QPointF(20, -24) - centre_of(0));
    const double heading = std::atan2(to_the_top.y, to_the_top.x) / one_degree;
    draw(Turtle(at(centre_of(0)), heading).line(norm(to_the_top)).corner(-90 - heading).line(130), seed);
    act_on_tag("1 kg");
    key_in({"3"});
    act_on({"Stop when…", "After a time…"});
    key_in({"0", ".", "2"});
    play();
    expect_pulled_up("A", "cable1", 30 * one_degree);
    slide_the_angle(0.5);
    EXPECT_GT(parameter("θ"), 40 * one_degree);
    expect_pulled_up("A", "cable1", parameter("θ"));
    EXPECT_LE(actions, 20);
  });
}

// It falls h over a range d: with k = g d²/(2 v²), k tan²θ − d tan θ + k − h = 0.
TEST_F(Figure, TheAngleFromACliffThatHitsATarget) {
  for_each_seed([this](unsigned seed) {
    act_on({"Track"});
    draw(Turtle(at(spot(0.12, 0.5)), 0).line(130).corner(-90).line(170).corner(90).line(560), seed);
    act_on({"Body"});
    const QPointF edge = pixel(segments_of(world(), 0).front().end());
    act_along({edge - QPointF(2, 10), edge + QPointF(80, -70)});
    fill("Speed at the start", {"7"});
    act_on({"More", "Target"});
    act_at(pixel(segments_of(world(), world().tracks.size() - 1).back().point_at(0.55)) - QPointF(0, 5));
    solve("Angle that hits the target");
    EXPECT_LE(actions, 14);

    const Vec2 way = view().current_scene().place_of(ends_of(world().annotations.at(0)).front()) - start_of(0).position;
    const double k = earth_g * way.x * way.x / (2 * 49);
    const double root = std::sqrt(way.x * way.x - 4 * k * (k + way.y));
    EXPECT_NEAR(on_card("Angle that hits the target", ".* or "), std::atan((way.x + root) / (2 * k)) / one_degree,
                1e-6);
  });
}

TEST_F(Figure, TwoCartsStickTogether) {
  act_on({"Track"});
  act_at(spot(0.5, 0.7));
  act_on({"Body", "Cart"});
  act_along({spot(0.25, 0.67), spot(0.33, 0.675)});
  act_on({"Body"});
  act_at(spot(0.6, 0.68));
  act_on_tag("cart2");
  key_in({"3"});
  act_on({"Stop when…", "cart and cart2 stick together"});
  play();
  EXPECT_LE(actions, 12);

  // 1 kg meets 3 kg at rest: they keep a quarter of the speed and of the energy.
  const double speed = start_of(0).velocity.x;
  ASSERT_GT(speed, 0);
  EXPECT_NEAR(on_card("cart2.vx", ".* → "), speed / 4, 1e-7);
  EXPECT_NEAR(on_card("world.impact_loss", ".* → "), 0.75 * speed * speed / 2, 1e-7);
}

TEST_F(Figure, TheLeastHeightToGetRoundALoop) {
  for_each_seed([this](unsigned seed) {
    act_on({"Track"});
    draw(Turtle(at(spot(0.14, 0.22)), -50)
             .line(330)
             .bend(90, 50)
             .line(40.0 * (seed % 3))
             .bend(70, 100)
             .bend(58, 160)
             .bend(74, 100)
             .line(150),
         seed);
    const std::vector<Tag> tags = view().tags();
    const auto loop = std::ranges::find_if(tags, [&](const Tag& tag) {
      const LaidSegment each = segments_of(world(), 0).at(tag.dimension.value_or(TrackDimension{}).segment);
      return each.to - each.from > 6;
    });
    ASSERT_NE(loop, tags.end());
    act_at(loop->box.center());
    key_in({"0", ".", "7"});
    act_on({"Body"});
    act_at(up_the_slope(0.5));
    solve("Least height to get round");
    EXPECT_LE(actions, 14);
    EXPECT_NEAR(on_card("Least height to get round"), 2.5 * 0.7, 1e-7);
  });
}

// a = g sin θ / (1 + I/mr²), over 2 m.
TEST_F(Figure, AHoopAndADiscRace) {
  for_each_seed([this](unsigned seed) {
    act_on({"Track"});
    draw(Turtle(at(spot(0.2, 0.3)), -30).line(500), seed);
    act_on({"Body", "Hoop"});
    act_at(up_the_slope(0.15) - QPointF(0, 18));
    ASSERT_TRUE(eventually([this] { return button("Make it rough") != nullptr; }));
    act_on({"Make it rough", "Body", "Disc"});
    act_at(centre_of(0) + QPointF(3, -2));
    act_on({"Stop when…", "Race over a distance…"});
    key_in({"2"});
    play();
    EXPECT_LE(actions, 14);
    EXPECT_NEAR(on_card("at(hoop_finishes, t)"), std::sqrt(4 * 2 / (earth_g / 2)), 1e-7);
    EXPECT_NEAR(on_card("at(disc_finishes, t)"), std::sqrt(4 * 1.5 / (earth_g / 2)), 1e-7);
    EXPECT_TRUE(says("Time when the hoop finishes"));
  });
}

// About the foot, N_wall L sin θ = m g (L/2) cos θ, so μ = ½ cot θ.
TEST_F(Figure, TheLeastFrictionUnderALadder) {
  for_each_seed([this](unsigned seed) {
    act_on({"Track"});
    draw(Turtle(at(spot(0.3, 0.25)), -90).line(290).corner(90).line(380), seed);
    act_on({"Body", "Beam"});
    const QPointF corner = pixel(segments_of(world(), 0).front().end());
    draw(Turtle(at(corner + QPointF(130, -2)), 120).line(256), seed);
    solve("Least friction on the floor");
    EXPECT_LE(actions, 16);
    EXPECT_NEAR(parameter("θ"), 60 * one_degree, 5 * one_degree);
    EXPECT_NEAR(on_card("Least friction on the floor"), 0.5 / std::tan(parameter("θ")), 1e-8);
  });
}

// It leaves the bottom at √(2 g drop), and falls for √(2 h/g).
TEST_F(Figure, APendulumIsCutAtTheBottom) {
  for_each_seed([this](unsigned seed) {
    act_on({"Track"});
    act_at(spot(0.5, 0.88));
    act_on({"Cable"});
    draw(Turtle(at(spot(0.45, 0.25)), 210).line(170), seed);
    act_on({"When… then…", "A is at the bottom", "Cut cable1", "Stop when…", "A lands"});
    play();
    EXPECT_LE(actions, 14);

    const Vec2 pivot = document().start().links.at(0).points.front();
    const double bottom = pivot.y - norm(start_of(0).position - pivot);
    const double height = bottom - std::stod(world().tracks.at(0).get(track_key::y));
    EXPECT_NEAR(on_card("A.x"), pivot.x + 2 * std::sqrt((start_of(0).position.y - bottom) * height), 1e-7);
  });
}

}  // namespace
}  // namespace fb
