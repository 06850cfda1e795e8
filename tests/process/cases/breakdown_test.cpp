#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <csignal>
#include <fstream>

#include "breakdowns/worlds.h"
#include "process/cases/process_test.h"

namespace fb {
namespace {

class CommandLineBreakdown : public ProcessTest {
 protected:
  void start(const std::filesystem::path& world) {
    start_program(cli, FREEBODY_CLI,
                  {"run", world.c_str(), "--until", "3", "--json", "--report", "A.x", "--report", "A.speed", "--csv",
                   "table.csv", "--column", "A.speed", "--column", "A.acceleration", "--column", "world.energy"},
                  where);
  }

  QJsonObject finite_answer(int status) {
    EXPECT_TRUE(cli.waitForFinished(60'000));
    EXPECT_EQ(cli.exitCode(), status);
    QJsonObject answer = QJsonDocument::fromJson(cli.readAllStandardOutput()).object();
    for (const char* name : {"A.x", "A.speed"}) EXPECT_TRUE(answer.value("values")[name].isDouble()) << name;
    EXPECT_LT(answer.value("t").toDouble(3), 3);
    return answer;
  }

  bool listens_for_ctrl_c() {
    std::ifstream status("/proc/" + std::to_string(cli.processId()) + "/status");
    std::string word;
    while (status >> word && word != "SigCgt:") {
    }
    unsigned long long caught = 0;
    status >> std::hex >> caught;
    return (caught >> (SIGINT - 1) & 1) != 0;
  }

  QProcess cli;
};

TEST_F(CommandLineBreakdown, StopsAtAFiniteStateAndSaysWhy) {
  for (const std::filesystem::path& path : breakdown_worlds("stops")) {
    SCOPED_TRACE(path);
    start(path);
    const QString error = finite_answer(1).value("error").toString();
    const QRegularExpression expected(load_world(path).settings.get(settings_key::description).c_str());
    EXPECT_TRUE(error.contains(expected)) << error.toStdString();
    const QString table = QString::fromStdString(read_file(home / "table.csv"));
    EXPECT_FALSE(table.contains(QRegularExpression("nan|inf", QRegularExpression::CaseInsensitiveOption)));
  }
}

TEST_F(CommandLineBreakdown, ACrawlAnswersCtrlC) {
  for (const std::filesystem::path& path : breakdown_worlds("crawls")) {
    SCOPED_TRACE(path);
    start(path);
    ASSERT_TRUE(comes_true([this] { return listens_for_ctrl_c(); }));
    ASSERT_FALSE(cli.waitForFinished(300));
    kill(static_cast<pid_t>(cli.processId()), SIGINT);
    finite_answer(130);
  }
}

TEST_F(CommandLineBreakdown, ARodOfNoLengthIsRefusedByName) {
  write_file(home / "rod", R"({"freebody": 1, "bodies": [{}, {}],
                               "constraints": [{"type": "rod", "name": "stub", "between": ["A", "B"]}]})");
  EXPECT_NE(run_cli(where, "run rod --until 1 --json").find("rod stub: Its ends start at the same point"),
            std::string::npos);
}

}  // namespace
}  // namespace fb
