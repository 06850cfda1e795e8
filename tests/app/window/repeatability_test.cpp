#include "app/support/window_test.h"
#include "compile/compile.h"
#include "engine/run/run.h"

namespace fb {
namespace {

using Repeatability = WindowTest;

TEST_F(Repeatability, AChaoticRunEndsOnTheSameBitsAtAnyRateAndWithPauses) {
  for (const int rate : {15, 200}) {
    open(
        R"({"freebody": 1, "bodies": [{"position": [0.6, 0.8]}, {"position": [1.6, 0.8]}], "halts": [{"when": "t = 20"}],
             "constraints": [{"type": "rod", "between": [[0, 0], "A"]}, {"type": "rod", "between": ["A", "B"]}],
             "view": {"rate": )" +
        std::to_string(rate) + "}}");
    int frames = 0;
    ASSERT_TRUE(eventually([&] {
      if (playback().stop() != nullptr) return true;
      if (++frames % 7 == 0) playback().pause();
      if (frames % 7 == 1 && playback().is_settled()) playback().play();
      return false;
    }));
    Simulation unbroken(compile(world()));
    run_to_end(unbroken, std::nullopt);
    EXPECT_EQ(playback().time(), 20);
    EXPECT_EQ(playback().snapshot().bodies[1].position, unbroken.snapshot().bodies[1].position) << rate;
  }
}

}  // namespace
}  // namespace fb
