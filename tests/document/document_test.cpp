#include "document/document.h"

#include <gtest/gtest.h>

#include "io/world_file.h"
#include "model/edits.h"
#include "model/size_limit.h"

namespace fb {
namespace {

void set_time(Document& document, double time) {
  EXPECT_FALSE(document.edit("Time", [time](World& world) { world.settings.set(settings_key::time, time); }));
}

TEST(UndoHistory, TheWorldIsUnmodifiedOnlyAtTheStepThatWasSaved) {
  Document document;
  set_time(document, 1);
  document.mark_saved(document.world(), {"one.freebody"});
  set_time(document, 2);
  int changes = 0;
  QObject::connect(&document, &Document::file_state_changed, [&changes] { ++changes; });
  document.history().undo();
  EXPECT_FALSE(document.is_modified());
  document.history().undo();
  EXPECT_TRUE(document.is_modified());
  EXPECT_EQ(changes, 2);

  // This takes the place of the step that was saved.
  set_time(document, 3);
  EXPECT_EQ(document.history().count(), 1U);
  EXPECT_FALSE(document.history().can_redo());
  EXPECT_TRUE(document.is_modified());
}

TEST(UndoHistory, ForgetsItsOldestStepsWhenTheyGrowLargeAndStaysModified) {
  Document document;
  World crowd;
  crowd.bodies.assign(2000, Part(body_kind()));
  ASSERT_FALSE(document.open(crowd));
  constexpr int edits = 40;
  for (int edit = 1; edit <= edits; ++edit) {
    document.edit("Masses", [edit](World& world) {
      for (Part& body : world.bodies) body.set(body_key::mass, static_cast<double>(edit));
    });
  }
  const auto kept = static_cast<int>(document.history().count());
  EXPECT_GT(kept, 5);
  EXPECT_LT(kept, edits);
  document.history().go_to(0);
  EXPECT_EQ(document.world().bodies[0].get(body_key::mass), Scalar(static_cast<double>(edits - kept)));
  EXPECT_TRUE(document.is_modified());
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
