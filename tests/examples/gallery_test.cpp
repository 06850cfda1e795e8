// What every example must have to stand in the gallery.
#include <gtest/gtest.h>

#include <freebody/freebody.h>
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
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

void expect_a_clean_run(const std::string& path, const std::string& parameter, double value, double duration) {
  SCOPED_TRACE(path + " with " + parameter + " = " + std::to_string(value));
  auto world = freebody::World::load(path);
  world.set(parameter, value);
  const freebody::Result end = world.run(duration);
  EXPECT_EQ(end.error(), "");
  EXPECT_EQ(end.warnings(), std::vector<std::string>());
}

TEST(Gallery, EveryExampleRunsAtBothEndsOfEverySlider) {
  for (const std::string& name : example_files()) {
    const World world = load_world("examples/" + name);
    const ParameterValues values(world);
    const double duration =
        world.view.has(view_key::duration) ? values.evaluate(world.view.get(view_key::duration)) : 5;
    for (const Parameter& parameter : world.parameters) {
      for (const std::optional<Scalar>& end : {parameter.min, parameter.max}) {
        if (end) expect_a_clean_run("examples/" + name, parameter.name, values.evaluate(*end), duration);
      }
    }
  }
}

}  // namespace
}  // namespace fb
