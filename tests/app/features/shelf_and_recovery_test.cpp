#include "app/features/recovery/recovery_file.h"
#include "app/features/shelf/shelf_store.h"
#include "app/support/window_test.h"
#include "io/files.h"

namespace fb {
namespace {

World world_at_time(double time) {
  World world;
  world.settings.set(settings_key::time, time);
  return world;
}

std::vector<ShelvedWorld> worlds_on(const ShelfStore& shelf) {
  return answer_to<std::vector<ShelvedWorld>>([&shelf](const auto& reply) { shelf.list(reply); });
}

void put_on(const ShelfStore& shelf, const World& world) {
  EXPECT_EQ(answer_to<Fallible<FileInfo>>([&](const auto& reply) { shelf.put(world, reply); }).error(), nullptr);
}

void clear(const ShelfStore& shelf) {
  shelf.clear({qApp, [] {}});
}

std::vector<AbandonedWork> abandoned_in(Storage& storage) {
  return answer_to<std::vector<AbandonedWork>>([&storage](const auto& reply) { find_abandoned_work(storage, reply); });
}

TEST(ShelfStore, IsAStackThatWindowsShare) {
  TestStorage storage;
  TestStorage other_storage;
  const ShelfStore one(storage);
  const ShelfStore other(other_storage);
  for (int time = 1; time <= 11; ++time) put_on(time % 2 == 0 ? one : other, world_at_time(time));
  const ShelvedWorld top = worlds_on(one).at(0);
  EXPECT_EQ(top.world, world_at_time(11));
  put_on(other, world_at_time(12));
  one.drop(top);
  const std::vector<ShelvedWorld> left = worlds_on(other);
  ASSERT_EQ(left.size(), 11U);
  EXPECT_EQ(left[0].world, world_at_time(12));
  EXPECT_EQ(left[1].world, world_at_time(10));
  clear(other);
  EXPECT_TRUE(worlds_on(one).empty());
}

TEST(ShelfStore, LeavesWhatANewerReleaseHasWritten) {
  TestStorage storage;
  const ShelfStore shelf(storage);
  for (const DataFolder folder : {DataFolder::Shelf, DataFolder::Unsaved}) {
    const QFileInfo file(storage.path_in(folder, "1.freebody"));
    write_file(file.filesystemFilePath(), R"({"freebody": 3})");
    EXPECT_TRUE(worlds_on(shelf).empty());
    clear(shelf);
    EXPECT_TRUE(abandoned_in(storage).empty());
    EXPECT_TRUE(file.exists());
  }
}

TEST(Autosave, KeepsTheLastEditIfTheWindowGoesWithoutAsking) {
  TestStorage storage;
  Document document;
  {
    const Autosave autosave(document, storage);
    for (int time = 1; time <= 3; ++time) document.edit({}, [time](World& world) { world = world_at_time(time); });
  }
  const std::vector<AbandonedWork> found = abandoned_in(storage);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].work.world, world_at_time(3));
}

TEST(Autosave, KeepsNothingOnceTheEditsAreUndone) {
  TestStorage storage;
  Document document;
  {
    const Autosave autosave(document, storage);
    document.edit({}, [](World& world) { world = world_at_time(1); });
    document.history().undo();
  }
  EXPECT_TRUE(storage.folder(DataFolder::Unsaved).isEmpty());
}

// Otherwise a crash just after saving would offer the saved work as unsaved.
TEST(Autosave, KeepsNothingOnceASaveReturns) {
  TestStorage storage;
  Document document;
  const Autosave autosave(document, storage);
  // Its backup is still being written while the small world is saved.
  document.edit({}, [](World& world) { world.settings.set(settings_key::description, std::string(5'000'000, '.')); });
  ASSERT_TRUE(eventually([&storage] { return !storage.folder(DataFolder::Unsaved).isEmpty(); }));
  document.edit({}, [](World& world) { world = world_at_time(1); });
  document.mark_saved(document.world(), {"small.freebody"});
  EXPECT_TRUE(storage.folder(DataFolder::Unsaved).isEmpty());
}

}  // namespace
}  // namespace fb
