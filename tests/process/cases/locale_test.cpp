#include "process/cases/process_test.h"

namespace fb {
namespace {

class DecimalCommaLocale : public ProcessTest {
 protected:
  Surroundings german{home.path(), "de_DE.UTF-8"};
};

TEST_F(DecimalCommaLocale, IsReallyInForce) {
  QProcess printer;
  start_program(printer, "printf", {"%.1f", "3"}, german);
  printer.waitForFinished(-1);
  EXPECT_EQ(printer.readAllStandardOutput(), "3,0");
}

TEST_F(DecimalCommaLocale, ChangesNoByteFromTheCommandLine) {
  for (const QString flags :
       {"", "--json --report 0.2ball.x --report ball.x", "--csv -", "--csv - --decimal-comma --every 0.125"}) {
    const std::string plain = run_cli(where, "run drop.freebody " + flags);
    EXPECT_NE(plain.find("25"), std::string::npos) << plain;
    EXPECT_EQ(run_cli(german, "run drop.freebody " + flags), plain);
  }
}

TEST_F(DecimalCommaLocale, ChangesNoByteOfASavedWorld) {
  World expected = load_world(drop_path);
  expected.bodies[0].set(body_key::mass, "1.5*2.5");
  for (const Surroundings& surroundings : {where, german}) {
    write_file(drop_path, drop_text);
    RunningApp app(surroundings, {"drop.freebody"});
    type_mass(app, "1.5*2.5");
    app.send("keys Ctrl+S");
    EXPECT_EQ(read_file(drop_path), world_text(expected));
  }
}

TEST_F(DecimalCommaLocale, TheAppReadsPointsAndOffersCommasForSpreadsheets) {
  RunningApp app(german, {"drop.freebody"});
  app.send("keys Ctrl+E");
  app.send("tap Copy table");
  EXPECT_TRUE(app.comes_to_see(" 0\t0,25\t1,25\t"));
}

}  // namespace
}  // namespace fb
