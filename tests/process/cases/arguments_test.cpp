#include "io/link.h"
#include "process/cases/process_test.h"

namespace fb {
namespace {

class Arguments : public ProcessTest {
 protected:
  const QString drop_link = QString::fromStdString(make_link("https://school.example/", drop_text));
};

TEST_F(Arguments, ALinkOpensItsWorld) {
  RunningApp app(where, {drop_link});
  EXPECT_TRUE(app.comes_to_see("title: Drop"));
}

TEST_F(Arguments, ALinkThatIsCutShortSaysSoOnTheConsoleOrInTheWindow) {
  QProcess process;
  start_program(process, FREEBODY_APP, {drop_link.chopped(20)}, where);
  process.waitForFinished(-1);
  EXPECT_EQ(process.exitCode(), 2);
  EXPECT_TRUE(process.readAllStandardError().contains("cut short"));
  RunningApp app(where, {"--errors-in-window", drop_link.chopped(20)});
  EXPECT_TRUE(app.comes_to_see("cut short"));
}

TEST_F(Arguments, TheFlagsOfQtAreLeftToIt) {
  RunningApp app(where, {"-platform", "offscreen", "-style=fusion", "drop.freebody", "--qwindowgeometry", "900x700"});
  EXPECT_TRUE(app.comes_to_see("title: Drop"));
}

}  // namespace
}  // namespace fb
