#include "model/edits.h"

#include <gtest/gtest.h>

#include "compile/compile.h"
#include "engine/run/simulation.h"
#include "formula/input_error.h"
#include "io/world_file.h"

namespace fb {
namespace {

World tangled_world() {
  return parse_world(R"json({"freebody": 1, "report": ["S.tension", "distance(A, B)", "B.x"],
      "bodies": [{"name": "A"}, {"name": "B", "position": [1, 0]}],
      "forces": [{"type": "spring", "name": "S", "between": ["A", "B"], "stiffness": 1},
                 {"type": "custom", "name": "chase", "body": "B", "x": "A.x - x"},
                 {"type": "drag", "name": "air", "body": "B", "linear": 1}],
      "graphs": [{"y": ["A.x", "B.x"]}, {"y": ["B.S.work"]}],
      "halts": [{"when": "A.y = -1"}, {"on": "land", "of": "A"}, {"when": "t = 2"}]})json");
}

TEST(Edits, RemovingABodyRemovesWhatDependsOnItAndNothingElse) {
  World world = tangled_world();
  remove_part(world, {Section::Bodies, 0});
  ASSERT_EQ(world.forces.size(), 1U);
  EXPECT_EQ(world.forces[0].name(), "air");
  ASSERT_EQ(world.graphs.size(), 1U);
  EXPECT_EQ(world.graphs[0].get(graph_key::y), Texts{"B.x"});
  EXPECT_EQ(world.halts.size(), 1U);
  EXPECT_EQ(world.settings.get(settings_key::report), Texts{"B.x"});
  EXPECT_NO_THROW(compile(world));
}

TEST(Edits, RemovingTheOnlyBodyOfASurfaceDoesNotLetItCatchTheOthers) {
  World world = parse_world(
      R"({"freebody": 1, "bodies": [{"name": "A"}, {"name": "B"}], "tracks": [{"y": "0", "bodies": ["A"]}]})");
  remove_part(world, {Section::Bodies, 0});
  Simulation simulation(compile(world));
  EXPECT_DOUBLE_EQ(simulation.snapshot().bodies.at(0).acceleration.y, -9.81);
}

TEST(Edits, RenamingUpdatesEveryMention) {
  World world = tangled_world();
  rename_part(world, {Section::Bodies, 0}, "cart");
  EXPECT_EQ(world.settings.get(settings_key::report).at(1), "distance(cart, B)");
  EXPECT_EQ(ends_of(world.forces[0]), (Ends{"cart", "B"}));
  EXPECT_EQ(world.halts[1].get(halt_key::of), "cart");
  EXPECT_NO_THROW(compile(world));
  rename_part(world, {Section::Bodies, 0}, "A");
  EXPECT_EQ(world, tangled_world());
}

TEST(Edits, ATakenOrMalformedNameIsRefused) {
  World world = tangled_world();
  for (const char* name : {"S", "2nd", "a b", ""})
    EXPECT_THROW(rename_part(world, {Section::Bodies, 0}, name), InputError) << name;
}

}  // namespace
}  // namespace fb
