#include "app/features/shelf/shelf_store.h"
#include "app/platform/data_folder.h"
#include "app/support/window_test.h"
#include "io/files.h"
#include "io/scratch_folder.h"
#include "io/world_file.h"
#include "model/edits.h"
#include "model/size_limit.h"

namespace fb {
namespace {

World world_at_time(double time) {
  World world;
  world.settings.set(settings_key::time, time);
  return world;
}

TEST(ShelfStore, IsAStackThatWindowsShare) {
  ShelfStore one;
  ShelfStore other;
  for (int time = 1; time <= 11; ++time) (time % 2 == 0 ? one : other).put(world_at_time(time));
  EXPECT_EQ(one.top(), world_at_time(11));
  other.put(world_at_time(12));
  one.drop_top();
  const std::vector<World> left = ShelfStore().worlds();
  ASSERT_EQ(left.size(), 11U);
  EXPECT_EQ(left[0], world_at_time(12));
  EXPECT_EQ(left[1], world_at_time(10));
  other.clear();
  EXPECT_EQ(one.top(), std::nullopt);
}

TEST(ShelfStore, LeavesWhatANewerReleaseHasWritten) {
  for (const char* folder : {"shelf", "unsaved"}) {
    const QFileInfo file(data_folder(folder), "1.freebody");
    write_file(file.filesystemFilePath(), R"({"freebody": 2})");
    EXPECT_TRUE(ShelfStore().worlds().empty());
    ShelfStore().clear();
    EXPECT_TRUE(find_abandoned_work().empty());
    EXPECT_TRUE(file.exists());
  }
}

TEST(Autosave, KeepsTheLastEditIfTheWindowGoesWithoutAsking) {
  Document document;
  {
    const Autosave autosave(document);
    for (int time = 1; time <= 3; ++time) document.edit({}, [time](World& world) { world = world_at_time(time); });
  }
  const std::vector<AbandonedWork> found = find_abandoned_work();
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].work.world, world_at_time(3));
}

TEST(Autosave, KeepsNothingOnceTheEditsAreUndone) {
  Document document;
  {
    const Autosave autosave(document);
    document.edit({}, [](World& world) { world = world_at_time(1); });
    document.history().undo();
  }
  EXPECT_TRUE(data_folder("unsaved").isEmpty());
}

// Otherwise a crash just after saving would offer the saved work as unsaved.
TEST(Autosave, KeepsNothingOnceASaveReturns) {
  const ScratchFolder folder;
  Document document;
  const Autosave autosave(document);
  // Its backup is still being written while the small world is saved.
  document.edit({}, [](World& world) { world.settings.set(settings_key::description, std::string(5'000'000, '.')); });
  ASSERT_TRUE(eventually([] { return !data_folder("unsaved").isEmpty(); }));
  document.edit({}, [](World& world) { world = world_at_time(1); });
  ASSERT_FALSE(document.save_as(QString::fromStdString((folder / "small.freebody").string())));
  EXPECT_TRUE(data_folder("unsaved").isEmpty());
}

TEST(DocumentLimits, NoEditMakesAWorldThatCouldNotBeOpenedAgain) {
  Document document;
  EXPECT_TRUE(document.edit({}, [](World& world) { world.bodies.assign(max_parts_in_a_list + 1, Part(body_kind())); }));
  EXPECT_TRUE(document.world().bodies.empty());
}

TEST(DocumentLimits, UndoSharesThePartsThatAnEditLeavesAlone) {
  const World before = parse_world(R"({"freebody": 1, "bodies": [{}, {"position": [1, 2]}]})");
  World after = before;
  rename_part(after, {Section::Bodies, 0}, "ball");
  restore_start(after, before);
  EXPECT_EQ(after.bodies[1].given("position"), before.bodies[1].given("position"));
}

}  // namespace
}  // namespace fb
