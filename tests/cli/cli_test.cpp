#include <gtest/gtest.h>

#include <QProcess>
#include <cmath>
#include <csignal>
#include <nlohmann/json.hpp>

#include "io/files.h"
#include "io/run_table.h"
#include "io/scratch_folder.h"
#include "io/world_file.h"

namespace fb {
namespace {

struct Reply {
  int status = -1;
  std::string out;
  std::string err;

  [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(out); }
};

// Runs the real program in a folder that holds "drop": y = h − 5t², so it lands at t = 1 s and 10 m/s.
class Cli : public testing::Test {
 protected:
  Cli() {
    add_world("drop", R"("gravity": 10, "parameters": {"h": 5}, "bodies": [{"position": [0, "h"]}],
                         "halts": [{"when": "A.y = 0"}], "graphs": [{"y": "A.vy"}])");
    process.setWorkingDirectory(QString::fromStdString(path_text(folder.path())));
  }

  void add_world(const std::string& name, const std::string& members) {
    write_file(folder / name, "{\"freebody\": 1, " + members + "}");
  }

  void start(const QString& command) { process.start(FREEBODY_CLI, QProcess::splitCommand(command)); }

  Reply reply(int milliseconds = 60'000) {
    if (!process.waitForFinished(milliseconds) || process.exitStatus() != QProcess::NormalExit) return {};
    return {process.exitCode(), process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
  }

  Reply run(const QString& command) {
    start(command);
    return reply();
  }

  ScratchFolder folder;
  QProcess process;
};

TEST_F(Cli, PrintsAReadableAnswer) {
  const Reply reply = run("run drop");
  EXPECT_EQ(reply.status, 0);
  EXPECT_EQ(reply.out, "Halted at t = 1 s (A.y = 0)\n  A.speed = 10 m/s\n  A.x     = 0 m\n  A.vy    = -10 m/s\n");
  EXPECT_EQ(reply.err, "");
}

TEST_F(Cli, WritesAWorksheetsKeyAndNeverOverTheWorld) {
  add_world("sheet", R"("gravity": 10, "parameters": {"h": {"value": 5, "min": 1, "max": 9, "step": 0.5}},
                        "bodies": [{"position": [0, "h"]}], "halts": [{"when": "A.y = 0"}],
                        "report": [{"label": "Fall", "formula": "A.dy"}],
                        "questions": [{"ask": "When?", "answer": "t in ms"}])");
  const nlohmann::json values =
      run("worksheet sheet --count 17 --seed 3 --json --csv key.csv --moodle q.xml").json()["values"];
  ASSERT_EQ(values["h"].size(), 17U);
  for (std::size_t index = 0; index < 17; ++index)
    EXPECT_NEAR(values["t in ms"][index].get<double>(), 1000 * std::sqrt(values["h"][index].get<double>() / 5), 1e-7);
  EXPECT_TRUE(read_file(folder / "key.csv").starts_with("version,h,t (ms)\n1,"));
  EXPECT_TRUE(read_file(folder / "q.xml").starts_with("<?xml"));
  for (const char* flags : {"--count 18", "--count 0", "--count 2 --moodle sheet", "--count 2 --csv sheet", "--seed x"})
    EXPECT_EQ(run(QString("worksheet sheet ") + flags).status, 2) << flags;
  EXPECT_EQ(run("run sheet").out, "Halted at t = 1 s (A.y = 0)\n  A.dy = -5 m  (Fall)\n");
}

TEST_F(Cli, ImportsAStepFileAndNeverWritesOverIt) {
  const std::string xml =
      R"xml(<world xmlns="http://edu.kde.org/step/StepCoreXML"><time>1</time><timeScale>1</timeScale>
    <item class="Particle"><name>A</name><position>(0,0)</position><velocity>(2,0)</velocity><mass>1</mass></item>
    <item class="NoteImage"><name>photo</name></item></world>)xml";
  write_file(folder / "a.step", xml);
  EXPECT_TRUE(run("import a.step --output a.freebody").err.starts_with("warning: Left out NoteImage \"photo\""));
  EXPECT_NEAR(run("run a.freebody --until 4 --report A.x --json").json()["values"]["A.x"].get<double>(), 6, 1e-12);
  EXPECT_EQ(run("import a.step --output a.step").status, 2);
  EXPECT_EQ(read_file(folder / "a.step"), xml);
}

TEST_F(Cli, TakesUnitsInFlagsAndGivesThemInColumns) {
  const Reply reply =
      run(R"(run drop --set "h=300 cm" --until "250 ms" --report A.y --json --column "A.speed in km/h" --csv out.csv)");
  EXPECT_NEAR(reply.json()["values"]["A.y"].get<double>(), 3 - 5.0 / 16, 1e-12);
  EXPECT_NE(read_file(folder / "out.csv").find("A.speed (km/h)"), std::string::npos);
  EXPECT_EQ(run(R"(run drop --until "2 kg")").status, 2);
}

TEST_F(Cli, BoundsTheErrorOfAReading) {
  const nlohmann::json answer =
      run("run drop --report integral(A.y) --errors --json --integrator euler --dt 0.001").json();
  const double miss = std::abs(answer["values"]["integral(A.y)"].get<double>() - 10.0 / 3);
  EXPECT_GE(answer["errors"]["integral(A.y)"].get<double>(), miss);
  EXPECT_LE(answer["errors"]["integral(A.y)"].get<double>(), 20 * miss);
}

TEST_F(Cli, WarnsOfAReadingWhoseMomentNeverCame) {
  const nlohmann::json answer = run("run drop --report at(3,A.y) --json").json();
  EXPECT_TRUE(answer["values"]["at(3,A.y)"].is_null());
  EXPECT_EQ(answer["warnings"].size(), 1U);
}

// v = g t and h = g t²/2.
TEST_F(Cli, SolvesForAsManyUnknownsAsTargets) {
  const QString unknowns = "solve drop --vary h=1:50 --vary g=1:20 --json --target t=2";
  const nlohmann::json found = run(unknowns + " --target A.speed=12").json()["solutions"];
  ASSERT_EQ(found.size(), 1U);
  EXPECT_NEAR(found[0][0].get<double>(), 12, 1e-8);
  EXPECT_NEAR(found[0][1].get<double>(), 6, 1e-8);
  EXPECT_EQ(run(unknowns).status, 2);
}

TEST_F(Cli, KeysJsonValuesAsTyped) {
  const nlohmann::json answer = run(R"cmd(run --report "-A.vy  / 2" --set "h = 2·5" drop --report h --json)cmd").json();
  EXPECT_EQ(answer["status"], "halted");
  EXPECT_NEAR(answer["t"].get<double>(), std::sqrt(2.0), 1e-11);
  EXPECT_NEAR(answer["values"]["-A.vy  / 2"].get<double>(), 5 * std::sqrt(2.0), 1e-10);
  EXPECT_EQ(answer["values"]["h"], 10);
  EXPECT_EQ(answer["warnings"], nlohmann::json::array());
}

TEST_F(Cli, UsesTheIntegratorAndStepAskedFor) {
  // Two Euler steps of 0.25 s: no fall in the first, 2.5 m/s × 0.25 s in the second.
  const nlohmann::json answer = run("run drop --until 1/2 --integrator euler --dt 0.25 --report A.y --json").json();
  EXPECT_EQ(answer["status"], "finished");
  EXPECT_NEAR(answer["values"]["A.y"].get<double>(), 5 - 0.625, 1e-12);
  EXPECT_NE(run("run drop --dt 0.25").err.find("no effect"), std::string::npos);
}

TEST_F(Cli, AnUndefinedValueIsNullWithAWarning) {
  const nlohmann::json answer = run("run drop --report sqrt(A.vy) --json").json();
  EXPECT_TRUE(answer["values"].at("sqrt(A.vy)").is_null());
  EXPECT_EQ(answer["warnings"].size(), 1U);
}

TEST_F(Cli, WarnsOfAnAngleThatLooksLikeDegrees) {
  add_world("aim", R"("parameters": {"a": {"value": 1, "unit": "rad"}})");
  EXPECT_NE(run("run aim --until 1 --set a=45").err.find("a = 45 is in radians"), std::string::npos);
  EXPECT_EQ(run("run aim --until 1 --set a=45deg").err, "");
}

TEST_F(Cli, WarnsOfDegreesInARangeOrAReport) {
  add_world("aim", R"x("parameters": {"a": 1}, "bodies": [{"name": "A", "velocity": ["cos(a)", 0]}])x");
  EXPECT_NE(run("sweep aim --until 1 --vary a=0:90:3").err.find("90°"), std::string::npos);
  EXPECT_NE(run("solve aim --until 1 --vary a=0:20 --target A.x=0.5").err.find("20°"), std::string::npos);
  EXPECT_NE(run("run aim --until 1 --report A.x/cos(30)").err.find("30°"), std::string::npos);
  EXPECT_EQ(run("sweep aim --until 1 --vary a=0:90deg:3").err, "");
}

TEST_F(Cli, SetsWhateverCanBeVaried) {
  const nlohmann::json answer = run("run drop --set g=2.5 --set A.velocity.x=h --report A.x --json").json();
  EXPECT_NEAR(answer["t"].get<double>(), 2, 1e-11);
  EXPECT_NEAR(answer["values"]["A.x"].get<double>(), 10, 1e-10);
}

TEST_F(Cli, RunsToAHaltOnTheClockHoweverManyStepsThatTakes) {
  add_world("long", R"("gravity": 0, "bodies": [{"name": "A", "velocity": [1, 0]}], "halts": [{"when": "t = 21"}],
                       "solver": {"integrator": "euler", "dt": 1e-5})");
  const nlohmann::json answer = run("run long --report A.x --json").json();
  EXPECT_EQ(answer["status"], "halted");
  EXPECT_NEAR(answer["values"]["A.x"].get<double>(), 21, 1e-7);
}

TEST_F(Cli, SuggestsTheQuantityThatASymbolStandsFor) {
  EXPECT_NE(run("run drop --report A.v").err.find("A.speed"), std::string::npos);
  EXPECT_EQ(run("run drop --report A.z").err.find("Did you mean"), std::string::npos);
}

TEST_F(Cli, SaysWhichColumnAndUnitAFitUsed) {
  write_file(folder / "lab.csv", "Time (s) Run #1,Position (cm) Run #1\n0,300\n0.2,280\n0.4,220\n");
  const QString command = "fit drop --data lab.csv --time Time --match A.y=Position --vary h=1:9";
  EXPECT_NE(run(command).out.find("\"Position (cm) Run #1\", read in cm"), std::string::npos);
  const nlohmann::json answer = run(command + " --json").json();
  EXPECT_NEAR(answer["values"]["h"].get<double>(), 3, 1e-9);
  EXPECT_EQ(answer["columns"][1]["column"], 2);
  EXPECT_EQ(answer["columns"][1]["unit"], "cm");
  EXPECT_EQ(answer["warnings"], nlohmann::json::array());
}

TEST_F(Cli, WarnsOfUniformGravityLeftOnInSpace) {
  add_world("space", R"("gravitation": true, "bodies": [{"name": "A"}])");
  EXPECT_NE(run("run space --until 1").err.find("set gravity to 0"), std::string::npos);
  add_world("meant", R"("gravitation": true, "gravity": 9.81, "bodies": [{"name": "A"}])");
  EXPECT_EQ(run("run meant --until 1").err, "");
}

TEST_F(Cli, SaysWhatTheWeightIsCalled) {
  EXPECT_NE(run("run drop --report A.weight").err.find("A.gravity"), std::string::npos);
}

TEST_F(Cli, WritesTheSameCsvAsTheLibrary) {
  EXPECT_EQ(run("run drop --csv out.csv --report A.path").status, 0);
  EXPECT_EQ(read_file(folder / "out.csv"), csv_text(sample_run(load_world(folder / "drop"), {}).table));
}

TEST_F(Cli, PrintsNothingButTheTableWhenItGoesToStandardOutput) {
  EXPECT_EQ(run("run drop --until 0.75 --csv - --every 0.5 --column A.mass/4 --decimal-comma").out,
            "t (s);A.mass/4 (kg)\n0;0,25\n0,5;0,25\n0,75;0,25\n");
}

TEST_F(Cli, BoundsErrorsAndWarnsOfACoarseStep) {
  const nlohmann::json fine = run("run drop --errors --report A.speed --json").json();
  EXPECT_GE(fine["errors"]["A.speed"].get<double>(), std::abs(fine["values"]["A.speed"].get<double>() - 10));
  EXPECT_LT(fine["errors"]["t"].get<double>(), 1e-10);
  const Reply coarse = run("run drop --errors --until 1/2 --integrator euler --dt 0.25 --report A.y");
  EXPECT_NE(coarse.out.find("A.y = 4 ± 1.3 m"), std::string::npos) << coarse.out;
  EXPECT_NE(coarse.err.find("too coarse"), std::string::npos);
}

TEST_F(Cli, SaysWhenItCannotVouchForErrors) {
  // The throw peaks at 5 m, and only Euler's method reaches the ceiling.
  write_file(folder / "throw", R"({"freebody": 1, "gravity": 10, "bodies": [{"name": "A", "velocity": [0, 10]}],
    "tracks": [{"y": "5.02", "flip": true}]})");
  const QString flags = " throw --until 1.5 --report A.y --errors";
  const QString coarse = flags + " --integrator euler --dt 0.01";
  EXPECT_EQ(run("run" + flags + " --json").json()["vouched"], true);
  EXPECT_EQ(run("run" + coarse + " --json").json()["vouched"], false);
  EXPECT_NE(run("run" + coarse).err.find("cannot vouch"), std::string::npos);
  EXPECT_NE(run("sweep" + coarse + " --vary g=10:12:2").err.find("cannot vouch for the errors of row 1:"),
            std::string::npos);
}

TEST_F(Cli, SolvesAndNamesEverySolution) {
  // (t − 2)² = 1 at t = 1 and t = 3, which are falls of 5 m and 45 m.
  const QString command = R"(solve drop --vary h=1:100 --target "(t - 2)^2 = 1" --report A.speed)";
  EXPECT_EQ(run(command).out, "Solution: h = 5\nAlso:     h = 45\nHalted at t = 1 s (A.y = 0)\n  A.speed = 10 m/s\n");
  const nlohmann::json answer = run(command + " --errors --json").json();
  EXPECT_NEAR(answer["solutions"][1].get<double>(), 45, 1e-9);
  EXPECT_NEAR(answer["values"]["h"].get<double>(), 5, answer["errors"]["h"].get<double>());
}

TEST_F(Cli, PrintsWhatItHasMaximized) {
  // h (10 − h) is greatest at h = 5.
  const std::string out = run(R"cmd(solve drop --vary h=1:8 --maximize "h (10 - h)")cmd").out;
  EXPECT_NE(out.find("\n  h (10 - h) = 25\n"), std::string::npos) << out;
}

TEST_F(Cli, GivesTheNearestRunWhenThereIsNoSolution) {
  const Reply reply = run("solve drop --vary h=1:20 --target t=3 --json");
  EXPECT_EQ(reply.status, 1);
  EXPECT_EQ(reply.json()["values"]["h"], 20);
  EXPECT_NE(reply.err.find("The nearest value is 2, at h = 20."), std::string::npos) << reply.err;
}

TEST_F(Cli, SweepsIntoATableCsvOrJson) {
  const QString command = "sweep drop --vary h=-10:20:3 --report A.speed";
  const Reply plain = run(command);
  EXPECT_EQ(plain.out, "  h  A.speed (m/s)\n-10              -\n  5             10\n 20             20\n");
  EXPECT_NE(plain.err.find("1 of 3 runs. At h = -10"), std::string::npos) << plain.err;
  EXPECT_TRUE(run(command + " --csv -").out.starts_with("h,A.speed (m/s)\n-10,\n5,"));
  const nlohmann::json answer = run(command + " --errors --json --threads 3").json();
  EXPECT_EQ(answer["statuses"], nlohmann::json({"failed", "halted", "halted"}));
  EXPECT_TRUE(answer["values"]["A.speed"][0].is_null());
  EXPECT_NEAR(answer["values"]["A.speed"][2].get<double>(), 20, answer["errors"]["A.speed"][2].get<double>());
}

TEST_F(Cli, FitsATable) {
  // y = 8 − 2t², on a clock that starts at 7 s.
  write_file(folder / "fall.csv", "A fall\nt (ms);y (cm)\n7000;800\n7500;750\n8000;600\n8500;\n9000;0\n");
  const QString command =
      "fit drop --data fall.csv --time t --match A.y=2 --vary h=1:20 --vary g=1:20 --from-first-row";
  const nlohmann::json answer = run(command + " --report A.vy --json").json();
  EXPECT_NEAR(answer["values"]["h"].get<double>(), 8, 1e-9);
  EXPECT_NEAR(answer["values"]["g"].get<double>(), 4, 1e-9);
  EXPECT_NEAR(answer["values"]["A.vy"].get<double>(), -8, 1e-9);
  EXPECT_LT(answer["standard_errors"]["g"].get<double>(), 1e-9);
  EXPECT_LT(answer["rms"].get<double>(), 1e-9);
  EXPECT_EQ(answer["warnings"].size(), 2);
  EXPECT_TRUE(run(command).out.starts_with("Fitted 4 points"));
  EXPECT_EQ(run(command + " --csv fall.csv").status, 2);
}

TEST_F(Cli, BadInputExitsWith2AndSaysWhere) {
  add_world("endless", R"("bodies": [{}])");
  add_world("misspelt", R"("bodies": [{"mas": 1}])");
  const std::vector<std::pair<QString, std::string>> mistakes{
      {"", "command"},
      {"rnu drop", "\"run\"?"},
      {"run", "WORLD"},
      {"run nowhere", "nowhere"},
      {"check misspelt", "misspelt, body 1"},
      {"run endless", "--until"},
      {"run drop --untill 1", "\"--until\"?"},
      {"run drop --until 1,5", "--until"},
      {"run drop --until -1", "before its start"},
      {"run drop --set H=1", "\"h\"?"},
      {"run drop --set h", "NAME=FORMULA"},
      {"run drop --report A.sped", "--report"},
      {"run drop --integrator rk5", "--integrator"},
      {"run drop --dt 0", "--dt"},
      {"run drop --every 1", "--csv"},
      {"run drop --csv drop", "overwrite"},
      {"solve drop --vary h=1:9", "--target"},
      {"solve drop --vary h=1:9 --maximize t --minimize t", "--target"},
      {"solve drop --vary h=1 --maximize t", "NAME=LOW:HIGH"},
      {"solve drop --vary h=9:1 --maximize t", "lower value"},
      {"solve drop --vary H=1:9 --maximize t", "\"h\"?"},
      {"solve drop --vary h=1:9 --target t", "equation"},
      {"solve endless --vary g=1:9 --target t=1", "--until"},
      {"sweep drop --vary h=1:9:2.5", "COUNT"},
      {"sweep drop --vary h=1:9:2 --vary h=1:9:2", "twice"},
      {"fit drop --data drop --time t --match A.y=y", "drop: No row"},
      {"run drop --csv no/folder.csv", "no/folder.csv"},
  };
  for (const auto& [command, phrase] : mistakes) {
    const Reply plain = run(command);
    EXPECT_EQ(plain.status, 2) << phrase;
    EXPECT_EQ(plain.out, "") << phrase;
    EXPECT_NE(plain.err.find(phrase), std::string::npos) << plain.err;
    EXPECT_EQ(run(command + " --json").json()["status"], "failed") << phrase;
  }
}

TEST_F(Cli, AFailedRunExitsWith1AtItsLastGoodState) {
  add_world("root", R"json("bodies": [{}], "forces": [{"type": "custom", "body": "A", "x": "sqrt(1 - t)"}])json");
  const Reply reply = run("run root --until 2 --json");
  EXPECT_EQ(reply.status, 1);
  EXPECT_EQ(reply.json()["status"], "failed");
  EXPECT_LE(reply.json()["t"].get<double>(), 1);
  EXPECT_NE(reply.err.find(reply.json()["error"].get<std::string>()), std::string::npos);
}

TEST_F(Cli, ChecksAWorldAndTellsItsVersion) {
  EXPECT_EQ(run("check drop").out, "drop is a valid world.\n");
  EXPECT_TRUE(run("--version").out.starts_with("freebody-cli 0."));
}

// Windows cannot send Ctrl-C to one process alone.
#ifndef _WIN32
TEST_F(Cli, AnswersCtrlCAtOnce) {
  start("run drop --set h=1e30 --integrator rk4 --until 1e9 --csv out.csv --json");
  ASSERT_FALSE(process.waitForFinished(1500));
  ASSERT_GT(process.processId(), 0);
  kill(static_cast<pid_t>(process.processId()), SIGINT);
  const Reply interrupted = reply(2000);
  ASSERT_EQ(interrupted.status, 130);
  EXPECT_EQ(interrupted.json()["status"], "failed");
  EXPECT_FALSE(std::filesystem::exists(folder / "out.csv"));
}

TEST_F(Cli, AnswersCtrlCDuringASweep) {
  start("sweep drop --vary h=1e30:2e30:9 --integrator rk4 --until 1e9 --csv out.csv");
  ASSERT_FALSE(process.waitForFinished(1500));
  kill(static_cast<pid_t>(process.processId()), SIGINT);
  EXPECT_EQ(reply().status, 130);
  EXPECT_FALSE(std::filesystem::exists(folder / "out.csv"));
}
#endif

}  // namespace
}  // namespace fb
