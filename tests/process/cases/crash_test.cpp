#include <algorithm>

#include "process/cases/process_test.h"

namespace fb {
namespace {

const std::string recovery_offer = "[Recover unsaved work?]";

class Crash : public ProcessTest {
 protected:
  std::vector<std::filesystem::path> backups(const std::string& extension = ".freebody") {
    std::vector<std::filesystem::path> paths;
    for (const auto& entry : std::filesystem::directory_iterator(home / "Freebody/freebody/unsaved")) {
      if (entry.path().extension() == extension) paths.push_back(entry.path());
    }
    return paths;
  }

  bool comes_to_back_up(const std::string& text) {
    return comes_true([&] {
      return std::ranges::any_of(backups(), [&](const auto& path) { return read_file(path).find(text) != text.npos; });
    });
  }

  void edit_until_backed_up(RunningApp& app, const std::string& digit) {
    type_mass(app, digit);
    ASSERT_TRUE(comes_to_back_up("\"mass\": " + digit));
  }

  void expect_recovery_of_mass(double mass) {
    RunningApp app(where);
    ASSERT_TRUE(app.comes_to_see(recovery_offer));
    app.send("tap Recover");
    ASSERT_TRUE(app.comes_to_see("[title: Drop •"));
    app.send("keys Ctrl+S");
    EXPECT_EQ(saved_mass(), Scalar(mass));
    EXPECT_TRUE(comes_true([&] { return backups().empty(); }));
  }
};

TEST_F(Crash, AnUntitledWorldKilledInMidDragIsOfferedUntilItIsDiscarded) {
  RunningApp first(where);
  for (const char* command : {"keys Ctrl+N", "tap Body", "press 500 300", "release 500 300"}) first.send(command);
  ASSERT_TRUE(comes_to_back_up(R"("name": "A")"));
  for (const char* command : {"tap Select", "press 500 300", "move 560 320", "move 600 340"}) first.send(command);
  first.kill();

  RunningApp second(where);
  ASSERT_TRUE(second.comes_to_see(recovery_offer));
  second.send("tap Recover");
  ASSERT_TRUE(second.comes_to_see("[title: Untitled •"));
  EXPECT_TRUE(second.sees("[A]"));
  second.kill();

  RunningApp third(where);
  ASSERT_TRUE(third.comes_to_see(recovery_offer));
  third.send("tap Decide later");
  third.send("close");
  EXPECT_EQ(third.end(), QProcess::NormalExit);

  RunningApp fourth(where);
  ASSERT_TRUE(fourth.comes_to_see(recovery_offer));
  for (const char* command : {"tap Discard", "tap Keep it", "tap Discard"}) fourth.send(command);
  EXPECT_EQ(backups().size(), 1U);
  fourth.send("tap Done");
  EXPECT_TRUE(comes_true([&] { return backups().empty() && !fourth.sees(recovery_offer); }));
}

TEST_F(Crash, TheLatestOfManyEditsComesBackWithItsFile) {
  RunningApp app(where, {"drop.freebody"});
  for (const char* digit : {"2", "3", "4"}) type_mass(app, digit);
  edit_until_backed_up(app, "7");
  app.kill();
  EXPECT_EQ(read_file(drop_path), drop_text);
  expect_recovery_of_mass(7);
}

TEST_F(Crash, AWorldSurvivesOnTheShelfAndOnceTakenOffIt) {
  RunningApp first(where, {"drop.freebody"});
  for (const char* command : {"menu Shelf…", "tap Put this world on the shelf"}) first.send(command);
  first.kill();

  RunningApp second(where);
  for (const char* command : {"keys Ctrl+N", "menu Shelf…", "tap Bring the top one back"}) second.send(command);
  ASSERT_TRUE(comes_to_back_up("\"mass\": 1.5"));
  second.kill();

  RunningApp third(where);
  ASSERT_TRUE(third.comes_to_see(recovery_offer));
  third.send("tap Recover");
  EXPECT_TRUE(third.comes_to_see("[title: Drop •"));
}

TEST_F(Crash, InMidSaveLeavesTheOldFileAndTheBackup) {
  where.at_file_limit = AtFileLimit::Dies;
  RunningApp app(where, {"drop.freebody"});
  edit_until_backed_up(app, "7");
  app.limit_file_size(2000);
  app.send("keys Ctrl+S");
  ASSERT_EQ(app.end(), QProcess::CrashExit);
  EXPECT_EQ(read_file(drop_path), drop_text);
  expect_recovery_of_mass(7);
}

TEST_F(Crash, InMidBackupLeavesTheOneBefore) {
  where.at_file_limit = AtFileLimit::Dies;
  RunningApp app(where, {"drop.freebody"});
  edit_until_backed_up(app, "7");
  app.limit_file_size(2000);
  type_mass(app, "8");
  ASSERT_EQ(app.end(), QProcess::CrashExit);
  expect_recovery_of_mass(7);
}

TEST_F(Crash, OfTwoInstancesOnlyTheDeadOnesWorkIsOfferedAndOnlyOnce) {
  RunningApp living(where, {"drop.freebody"});
  edit_until_backed_up(living, "3");
  // However old its lock is.
  last_write_time(backups(".lock").at(0), std::filesystem::file_time_type::clock::now() - std::chrono::hours(48));
  RunningApp doomed(where, {"drop.freebody"});
  EXPECT_FALSE(doomed.sees(recovery_offer));
  edit_until_backed_up(doomed, "7");
  doomed.kill();

  RunningApp heir(where);
  ASSERT_TRUE(heir.comes_to_see(recovery_offer));
  EXPECT_FALSE(RunningApp(where).sees(recovery_offer));
  heir.send("tap Recover");
  ASSERT_TRUE(heir.comes_to_see("[title: Drop •"));
  heir.send("keys Ctrl+S");
  EXPECT_EQ(saved_mass(), Scalar(7.0));

  // The other's changes are to a file that is no longer there, even after a crash of its own.
  living.kill();
  RunningApp late(where);
  ASSERT_TRUE(late.comes_to_see(recovery_offer));
  late.send("tap Recover");
  ASSERT_TRUE(late.comes_to_see("[title: Drop •"));
  late.send("keys Ctrl+S");
  ASSERT_TRUE(late.comes_to_see("has changed since you opened it"));
  EXPECT_EQ(saved_mass(), Scalar(7.0));
  late.send("tap Replace");
  EXPECT_TRUE(comes_true([&] { return saved_mass() == Scalar(3.0); }));
}

TEST_F(Crash, ClosingAsksFirstAndLeavesNothingToRecover) {
  RunningApp app(where, {"drop.freebody"});
  edit_until_backed_up(app, "7");
  for (const char* refusal : {"tap Cancel", "keys Esc", "close"}) {
    app.send("close");
    ASSERT_TRUE(app.comes_to_see("[Save your changes to “Drop”?]"));
    app.send("keys Ctrl+Z");
    app.send(refusal);
    ASSERT_TRUE(comes_true([&] { return !app.sees("Save your changes"); }));
    ASSERT_TRUE(app.sees("[title: Drop •")) << refusal;
  }
  app.send("close");
  app.send("tap Discard");
  EXPECT_EQ(app.end(), QProcess::NormalExit);
  EXPECT_EQ(read_file(drop_path), drop_text);
  EXPECT_TRUE(backups().empty());
}

TEST_F(Crash, EnterSavesBeforeANewWorld) {
  RunningApp app(where, {"drop.freebody"});
  type_mass(app, "7");
  app.send("keys Ctrl+N");
  ASSERT_TRUE(app.comes_to_see("Save your changes"));
  app.send("keys Return");
  ASSERT_TRUE(app.comes_to_see("[title: Untitled –"));
  EXPECT_EQ(saved_mass(), Scalar(7.0));
}

TEST_F(Crash, AFullDiskIsReportedAndCostsNothing) {
  RunningApp app(where, {"drop.freebody"});
  app.limit_file_size(2000);
  type_mass(app, "7");
  EXPECT_TRUE(app.comes_to_see("No backup of your changes can be kept"));
  app.send("close");
  app.send("tap Save");
  EXPECT_TRUE(app.comes_to_see("drop.freebody: The file cannot be written"));
  EXPECT_TRUE(app.sees("[title: Drop •"));
  EXPECT_EQ(read_file(drop_path), drop_text);
}

TEST_F(Crash, TheCommandLineNeverLeavesHalfATable) {
  write_file(home / "table.csv", "old");
  where.largest_file = 2000;
  const QString command = "run drop.freebody --csv table.csv --json";
  EXPECT_NE(run_cli(where, command).find("The old file is unchanged."), std::string::npos);
  where.at_file_limit = AtFileLimit::Dies;
  EXPECT_EQ(run_cli(where, command), "");
  EXPECT_EQ(read_file(home / "table.csv"), "old");
}

}  // namespace
}  // namespace fb
