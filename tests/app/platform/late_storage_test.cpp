#include "app/support/panel_test.h"
#include "io/world_file.h"

namespace fb {
namespace {

/// Nothing is stored or fetched until the test says so.
class LateStorage : public PanelTest {
 protected:
  LateStorage() {
    open(dropped_ball);
    set_mass(3);
    storage.be_late();
    prompts.choose(path);
  }

  void set_mass(double mass) {
    EXPECT_FALSE(document().edit({}, [mass](World& changed) { changed.bodies[0].set(body_key::mass, mass); }));
  }
  Scalar stored_mass() { return load_world(path.toStdString()).bodies.at(0).get(body_key::mass); }
  void from_menu(const QString& item) {
    tap_button("Menu");
    choose(item);
  }

  const QString path = folder.filePath("ball.freebody");
};

TEST_F(LateStorage, AWorldIsSavedOnlyOnceItIsStored) {
  window.files().save();
  EXPECT_TRUE(document().is_modified());
  storage.catch_up();
  EXPECT_FALSE(document().is_modified());
  EXPECT_EQ(document().path(), path);
  EXPECT_EQ(stored_mass(), Scalar(3.0));
}

TEST_F(LateStorage, AnEditMadeDuringASaveIsStillUnsaved) {
  window.files().save();
  set_mass(4);
  storage.catch_up();
  EXPECT_EQ(stored_mass(), Scalar(3.0));
  EXPECT_TRUE(document().is_modified());
}

TEST_F(LateStorage, AWorldOpenedDuringASaveDoesNotTakeItsFile) {
  window.files().save();
  window.files().open_copy({});
  storage.catch_up();
  EXPECT_EQ(stored_mass(), Scalar(3.0));
  EXPECT_EQ(document().path(), "");
}

TEST_F(LateStorage, TheWindowClosesOnlyOnceItsLastEditIsStored) {
  prompts.answer = "Save";
  EXPECT_FALSE(window.close());
  set_mass(4);
  storage.catch_up();
  EXPECT_FALSE(window.isVisible());
  EXPECT_EQ(stored_mass(), Scalar(4.0));
}

TEST_F(LateStorage, TheShelfKeepsAWorldThoughItsPanelHasClosed) {
  const World shelved = world();
  from_menu("Shelf…");
  tap_button("Put this world on the shelf");
  tap({20, 20});
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  storage.catch_up();
  open(R"({"freebody": 1})");
  from_menu("Shelf…");
  storage.catch_up();
  tap_button("Bring the top one back");
  storage.catch_up();
  EXPECT_EQ(world(), shelved);
  EXPECT_TRUE(storage.folder(DataFolder::Shelf).isEmpty());
}

TEST_F(LateStorage, TheLibraryFillsInAndOpens) {
  const World kept = world();
  from_menu("Save a copy to my library");
  storage.catch_up();
  tap_button("Gallery");
  EXPECT_EQ(button("Untitled"), nullptr);
  storage.catch_up();
  let_window_catch_up();
  tap_button("Untitled");
  storage.catch_up();
  EXPECT_EQ(world().bodies, kept.bodies);
  EXPECT_EQ(document().path(), storage.path_in(DataFolder::Library, "Untitled.freebody"));
}

}  // namespace
}  // namespace fb
