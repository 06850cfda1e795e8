// What every example must have to stand in the gallery.
#include <gtest/gtest.h>

#include <freebody/freebody.h>
#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <set>

#include "io/world_file.h"
#include "model/display_kinds.h"
#include "model/parameters.h"

namespace fb {
namespace {

std::set<std::string> example_files() {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator("examples")) {
    if (entry.path().extension() == ".freebody") names.insert(entry.path().filename().string());
  }
  return names;
}

TEST(Gallery, OrdersEveryExample) {
  std::ifstream order("resources/gallery.txt");
  EXPECT_EQ(std::set(std::istream_iterator<std::string>(order), {}), example_files());
}

TEST(Gallery, EveryExampleAsksAQuestionAndHasSlidersAndGraphs) {
  for (const std::string& name : example_files()) {
    SCOPED_TRACE(name);
    const World world = load_world("examples/" + name);
    EXPECT_FALSE(world.settings.get(settings_key::title).empty());
    EXPECT_FALSE(world.settings.get(settings_key::topic).empty());
    EXPECT_TRUE(world.settings.get(settings_key::description).ends_with('?'));
    EXPECT_TRUE(std::ranges::any_of(world.parameters, [](const Parameter& each) { return each.min && each.max; }));
    EXPECT_FALSE(world.graphs.empty());
  }
}

struct Slider {
  std::string name;
  double low = 0;  ///< in the parameter's own unit, as World::set takes it
  double high = 0;
};

/// An example, and what a user can do with its sliders.
class SliderRig {
 public:
  explicit SliderRig(const std::string& name)
      : name_(name), model_(load_world("examples/" + name)), world_(freebody::World::load("examples/" + name)) {
    const ParameterValues values(model_);
    for (const Parameter& each : model_.parameters) {
      if (!each.min || !each.max) continue;
      const double unit = values.evaluate_as(each.name, 1.0);
      sliders_.push_back({each.name, values.evaluate_as(each.name, *each.min) / unit,
                          values.evaluate_as(each.name, *each.max) / unit});
    }
    const auto of_view = [&](Key<Scalar> key, double usual) {
      return model_.view.has(key) ? values.evaluate(model_.view, key) : usual;
    };
    // The timeline's length, or else 40 seconds of playing.
    duration_ = of_view(view_key::duration, 40 * of_view(view_key::rate, 1));
  }

  [[nodiscard]] const std::vector<Slider>& sliders() const { return sliders_; }

  /// Each slider given is at that fraction of its travel. A body that starts inside another, behind a track or off a
  /// constraint gives a warning.
  void expect_a_clean_run(const std::vector<std::pair<Slider, double>>& fractions) const {
    freebody::World world = world_;
    std::string command = "examples/" + name_;
    for (const auto& [slider, fraction] : fractions) {
      const double value = std::lerp(slider.low, slider.high, fraction);
      command += " --set " + slider.name + "=" + std::to_string(value);
      ASSERT_NO_THROW(world.set(slider.name, value)) << command;
    }
    SCOPED_TRACE(command);
    const freebody::Result end = world.run(duration_);
    EXPECT_EQ(end.error(), "");
    EXPECT_EQ(end.warnings(), std::vector<std::string>());
    for (const std::string& formula : model_.settings.get(settings_key::report))
      EXPECT_TRUE(std::isfinite(end.value(formula))) << formula;
  }

 private:
  std::string name_;
  World model_;
  freebody::World world_;
  std::vector<Slider> sliders_;
  double duration_ = 0;
};

TEST(Gallery, EveryExampleRunsAllAlongEverySlider) {
  constexpr int steps = 6;
  for (const std::string& name : example_files()) {
    const SliderRig rig(name);
    for (const Slider& slider : rig.sliders()) {
      for (int step = 0; step <= steps; ++step) rig.expect_a_clean_run({{slider, static_cast<double>(step) / steps}});
    }
  }
}

TEST(Gallery, EveryExampleRunsWithItsSlidersAtTheirEndsInEveryWay) {
  for (const std::string& name : example_files()) {
    const SliderRig rig(name);
    for (unsigned corner = 0; corner < 1U << rig.sliders().size(); ++corner) {
      std::vector<std::pair<Slider, double>> fractions;
      for (const Slider& slider : rig.sliders()) fractions.emplace_back(slider, (corner >> fractions.size()) % 2);
      rig.expect_a_clean_run(fractions);
    }
  }
}

TEST(Gallery, EveryExampleRunsWithItsSlidersMovedTogether) {
  for (const std::string& name : example_files()) {
    const SliderRig rig(name);
    std::mt19937 random(1);
    for (int round = 0; round < 16; ++round) {
      std::vector<std::pair<Slider, double>> fractions;
      for (const Slider& slider : rig.sliders()) {
        // Faults gather at the ends, so a third of the draws land on one. mt19937 is the same on every system.
        const double draw = static_cast<double>(random()) / std::mt19937::max();
        fractions.emplace_back(slider, std::clamp(1.5 * draw - 0.25, 0.0, 1.0));
      }
      rig.expect_a_clean_run(fractions);
    }
  }
}

}  // namespace
}  // namespace fb
