// Nothing covers the thing being watched, moves under a finger, or overprints.
#include "app/features/energy/energy_bars.h"
#include "app/features/graphs/graph_card.h"
#include "app/forms/entry.h"
#include "app/style/slider.h"
#include "app/support/task_test.h"
#include "io/world_file.h"
#include "model/display_kinds.h"

namespace fb {
namespace {

class ClearView : public TaskTest {
 protected:
  void open_example(const std::string& name) {
    document().open(load_world("examples/" + name + ".freebody"));
    settle();
  }
  /// Once the camera has come to rest.
  bool keeps_clear(const QWidget& card) {
    return eventually([&] {
      return std::ranges::none_of(view().current_scene().discs,
                                  [&](const Disc& disc) { return card.geometry().contains(disc.centre.toPoint()); });
    });
  }
  QString bar(const QString& name) {
    for (const EnergyBars::Bar& each : window.findChild<EnergyBars*>()->bars()) {
      if (each.name == name) return each.reading;
    }
    return {};
  }
};

TEST_F(ClearView, InPortraitTheQuestionAndSlidersShowAndTheCardHidesNoBody) {
  window.resize(600, 900);
  for (const char* example : {"incline", "projectile", "skid"}) {
    open_example(example);
    EXPECT_TRUE(says(QString::fromStdString(world().settings.get(settings_key::description))));
    const QList<Slider*> sliders = all_shown<Slider>();
    EXPECT_GE(std::ranges::count_if(sliders,
                                    [](const Slider* slider) {
                                      return !slider->visibleRegion().isEmpty() &&
                                             slider->accessibleName().endsWith("slider");
                                    }),
              2)
        << example;
    playback().seek(playback().end_time());
    settle();
    EXPECT_TRUE(keeps_clear(shown<AnswerCard>("Answer"))) << example;
  }
}

TEST_F(ClearView, AHighThrowIsFramedBelowTheEnergyBars) {
  open(R"({"freebody": 2, "bodies": [{"name": "A", "velocity": [1, 20]}], "halts": [{"when": "A.y = 0"}]})");
  seek(20 / 9.81);
  EXPECT_GT(centre_of(0).y(), shown<EnergyBars>("Energy bars").geometry().bottom());
}

TEST_F(ClearView, ASkidEndsAtRestWithNoFrictionAndAllItsEnergyThermal) {
  open_example("skid");
  play();
  EXPECT_LT(norm(playback().snapshot().bodies.at(0).acceleration), 1e-9);
  EXPECT_EQ(bar("Potential") + bar("Thermal") + bar("Total"), "0 J180 J180 J");
}

TEST_F(ClearView, TheZeroOfEnergyStartsOnTheLowestFloorAndCanBeDragged) {
  open_with(
      R"("gravity": 10, "tracks": [{"y": "-2"}, {"points": [[-1, 0], [1, 0]]}], "bodies": [{"name": "A", "mass": 2, "position": [0, 1]}])");
  EXPECT_EQ(bar("Potential"), "60.0 J");
  const QPointF tab = view().current_scene().zero_tab().value_or(QRectF()).center();
  act_along({tab, {tab.x(), pixel({0, 0}).y()}});
  EXPECT_EQ(bar("Potential"), "20.0 J");
}

TEST_F(ClearView, AKindOfEnergyHasOneColourInBarsAndGraphs) {
  open_with(R"("bodies": [{"name": "A"}], "graphs": [{"y": ["world.potential", "A.kinetic"]}])");
  const std::vector<EnergyBars::Bar> bars = window.findChild<EnergyBars*>()->bars();
  EXPECT_EQ(all_shown<GraphCard>().first()->legend().colors, (std::vector{bars.at(1).color, bars.at(0).color}));
}

TEST_F(ClearView, TheFormStaysStillWhenASpeedAndAnAngleAreEntered) {
  open_ball();
  act_at(centre_of(0));
  const auto place_of_shape = [this] { return shown<QAbstractButton>("Shape").mapTo(&window, QPoint()); };
  const QPoint before = place_of_shape();
  fill("Speed at the start", {"1", "2"});
  fill("Direction", {"3", "7"});
  EXPECT_EQ(place_of_shape(), before);
}

TEST_F(ClearView, AnErrorGoesAsSoonAsItsFieldIsCorrected) {
  open_ball();
  act_at(centre_of(0));
  type_into("Mass", "-2");
  ASSERT_TRUE(shown<Entry>("Mass").is_refused());
  const auto has_error = [this] {
    return std::ranges::any_of(all_shown<QLabel>(),
                               [](const QLabel* label) { return label->property("tone") == "danger"; });
  };
  EXPECT_TRUE(has_error());
  shown<Entry>("Mass").selectAll();
  tap_keys({"2"});
  EXPECT_FALSE(has_error());
}

TEST_F(ClearView, TheTrackerHasTheTracks) {
  open_with(
      R"("bodies": [{"name": "A", "position": [1, 1]}], "tracks": [{"name": "bowl", "y": "x^2"}], "halts": [{"when": "t = 2"}],
      "solver": {"integrator": "euler", "dt": 0.01, "projection": false}, "graphs": [{"type": "constraints"}])");
  const Series& error = playback().recording().graphs.at(0).y.at(0);
  EXPECT_EQ(error.formula, "bowl.error");
  EXPECT_GT(std::ranges::max(error.values), 1e-4);
}

TEST_F(ClearView, TheRangeOfALiveFrequencyIsChosenOnItsCard) {
  open_with(
      R"("gravity": 0, "bodies": [{"name": "A"}], "forces": [{"type": "periodic", "body": "A", "amplitude": [1, 0], "frequency": 1}])");
  act_on({"Range of the live sweep"});
  type_into("Live sweep from", "0.9");
  type_into("Live sweep to", "1.1");
  act_at(spot(0.5, 0.9));
  auto& slider = shown<Slider>("Live frequency");
  act_at(reach(slider, slider.point_at(0.75)));
  EXPECT_NEAR(playback().input_log().frequency_at(0, 1).value_or(0), 1.05, 0.003);
}

}  // namespace
}  // namespace fb
