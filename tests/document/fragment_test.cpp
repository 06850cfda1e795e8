#include "document/fragment.h"

#include <gtest/gtest.h>

#include "compile/compile.h"
#include "engine/run/simulation.h"
#include "io/world_file.h"

namespace fb {
namespace {

TEST(Fragments, AShiftedWorldMovesAlikeElsewhere) {
  const World world = parse_world(R"json({"freebody": 1, "parameters": {"a": 1},
      "bodies": [{"name": "A", "position": ["a", 2]}, {"name": "hand", "path": {"x": "t > 9 ? 0 : t", "y": "5"}}],
      "forces": [{"type": "spring", "between": ["A", "hand"], "stiffness": 1},
                 {"type": "spring", "between": ["A", [0, 4]], "stiffness": 2}],
      "tracks": [{"y": "exp(x)/4", "range": [-3, 1.5]}]})json");
  World shifted = world;
  shift_parts(shifted, {7, -3});
  Simulation here(compile(world));
  Simulation there(compile(shifted));
  here.advance(1.5);
  there.advance(1.5);
  EXPECT_FALSE(here.take_events().empty());
  EXPECT_LT(norm(there.snapshot().bodies[0].position - here.snapshot().bodies[0].position - Vec2{7, -3}), 1e-8);
}

}  // namespace
}  // namespace fb
