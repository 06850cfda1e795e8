#include <gtest/gtest.h>

#include <QXmlStreamReader>
#include <cmath>
#include <random>
#include <set>

#include "analysis/marking.h"
#include "io/worksheet_files.h"
#include "io/world_file.h"
#include "model/edits.h"
#include "model/given_values.h"
#include "model/kinds.h"
#include "model/lesson_kinds.h"
#include "model/parameter_edits.h"
#include "model/parameters.h"

namespace fb {
namespace {

// Thrown up from the ground with g = 10, it passes 5 m only if v0 > 10 m/s.
World thrown_up(const std::string& v0 = R"({"value": 15, "min": 6, "max": 20, "step": 1, "unit": "m/s"})",
                const std::string& more = "") {
  return parse_world(R"({"freebody": 2, "gravity": 10, "description": "At {v0}.", "parameters": {"v0": )" + v0 + R"(},
    "bodies": [{"name": "A", "velocity": [0, "v0"]}], "halts": [{"when": "A.y > 5.1"}, {"when": "A.y = 0"}],
    "questions": [{"ask": "How fast?", "answer": "A.vy in km/h", "tolerance": 0.01, "hint": "Less than {v0}."}])" +
                     more + "}");
}

Worksheet sheet_of(const World& world, std::size_t count, std::uint64_t seed = 1, unsigned threads = 0) {
  Monitor monitor(nullptr, threads);
  return draw_worksheet(world, count, seed, {}, monitor);
}

template <class Action>
std::string refusal_of(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "It was accepted.";
}

#define EXPECT_REFUSED_FOR(action, words)                                                                          \
  EXPECT_PRED2([](const std::string& said, const char* wanted) { return said.find(wanted) != std::string::npos; }, \
               refusal_of([&] { action; }), words)

TEST(Worksheets, DrawAgainWhereTheRunEndsOtherwise) {
  std::set<double> speeds;
  for (const std::vector<double>& row : key_table(sheet_of(thrown_up(), 10)).rows) {
    speeds.insert(row[1]);
    EXPECT_NEAR(row[2], 3.6 * std::sqrt(row[1] * row[1] - 102), 1e-8);
  }
  EXPECT_EQ(speeds, (std::set<double>{11, 12, 13, 14, 15, 16, 17, 18, 19, 20}));
  EXPECT_REFUSED_FOR(sheet_of(thrown_up(), 11), "only 10 of the 15 sets");
  EXPECT_REFUSED_FOR(sheet_of(thrown_up(), 16), "only 15 sets of numbers");
  EXPECT_REFUSED_FOR(sheet_of(thrown_up("15"), 2), "no parameter has a step");
}

TEST(Worksheets, DependOnTheSeedAlone) {
  const World world = thrown_up(R"({"value": 15, "min": 11, "max": 20.9, "step": 0.1})");
  const Table table = key_table(sheet_of(world, 8, 7, 1));
  EXPECT_EQ(key_table(sheet_of(world, 8, 7, 4)).rows, table.rows);
  EXPECT_EQ(key_table(sheet_of(world, 3, 7)).rows.back(), table.rows[2]);
  EXPECT_NE(key_table(sheet_of(world, 8, 8)).rows, table.rows);
  EXPECT_NEAR(table.rows[0][1], 11 + static_cast<double>(std::mt19937_64(7)() % 100) / 10, 1e-12);
}

TEST(Worksheets, GiveNumbersInTheTeachersUnit) {
  for (const char* v0 : {R"({"value": 54, "min": 50, "max": 70, "step": 10, "unit": "km/h"})",
                         R"({"value": "54 km/h", "min": "50 km/h", "max": "70 km/h", "step": "10 km/h"})"}) {
    std::set<std::string> texts;
    for (const ProblemVersion& version : sheet_of(thrown_up(v0), 3).versions) texts.insert(problem_text(version.world));
    EXPECT_EQ(texts, (std::set<std::string>{"At 50 km/h.", "At 60 km/h.", "At 70 km/h."}));
  }
  World silent = thrown_up();
  silent.settings.set(settings_key::description, "Up {it} goes {1, 2}.");
  EXPECT_EQ(problem_text(silent), "Up {it} goes {1, 2}.\nv0 = 15 m/s, g = 10 m/s²");
  EXPECT_EQ(sheet_of(silent, 1).warnings, Texts{"No parameter is called it, so {it} is printed as it stands."});
}

TEST(Worksheets, GiveAQuestionThatStandsAloneAllItsNumbers) {
  World world = thrown_up();
  world.settings.set(settings_key::description, "Up.");
  world.questions.push_back(Part(world.questions[0]).set(question_key::ask, "And from {v0}?"));
  EXPECT_EQ(problem_text(world), "Up.");
  EXPECT_EQ(problem_text(world, 0), "Up.\nv0 = 15 m/s, g = 10 m/s²");
}

TEST(Worksheets, KnowZeroFromRoundingErrorAndFromATinyAnswer) {
  World upright = load_world("examples/projectile.freebody");
  set_parameter(upright, "θ", "90°");
  upright.questions = {Part(question_kind()).set(question_key::ask, "?").set(question_key::answer, "ball.x")};
  const Worksheet sheet = sheet_of(upright, 1);
  EXPECT_EQ(sheet.versions[0].answers[0].value, 0);
  EXPECT_EQ(sheet.warnings, Texts());
  const World recoil = parse_world(R"({"freebody": 2, "gravity": 0, "halts": [{"when": "t = 1"}],
    "bodies": [{"name": "ball", "position": [1, 0]}, {"name": "Earth", "mass": 6e24}],
    "forces": [{"type": "custom", "body": "ball", "x": "3"}, {"type": "custom", "body": "Earth", "x": "-3"}],
    "questions": [{"ask": "?", "answer": "Earth.vx"}]})");
  EXPECT_NEAR(sheet_of(recoil, 1).versions[0].answers[0].value, -5e-25, 1e-33);
}

TEST(Worksheets, RefuseBadInputByItsPlace) {
  EXPECT_REFUSED_FOR(thrown_up(R"({"value": 15, "min": 6, "max": 20, "step": 0})"), "parameter v0, step");
  EXPECT_REFUSED_FOR(thrown_up(R"({"value": 15, "step": 1})"), "a min and a max");
  EXPECT_REFUSED_FOR(thrown_up(R"({"value": "15°", "min": "6°", "max": "20°", "step": 5})"), "longer than the way");
  EXPECT_REFUSED_FOR(thrown_up("15", R"(, "lesson": {"sliders": ["vo"]})"), "no parameter \"vo\"");
  EXPECT_REFUSED_FOR(thrown_up("15", R"(, "lesson": {"sliders": ["v0"]})"), "needs a min and a max");
  EXPECT_REFUSED_FOR(parse_world(R"({"freebody": 2, "questions": [{"ask": "?", "answer": "A.x"}]})"),
                     "question 1, answer");
  EXPECT_REFUSED_FOR(sheet_of(parse_world(R"({"freebody": 2, "questions": [{"ask": "?", "answer": "t"}]})"), 1),
                     "Add a halt");
  EXPECT_REFUSED_FOR(sheet_of(parse_world(R"({"freebody": 2})"), 1), "no questions");
}

TEST(Worksheets, WarnOfAKeyThatChaosMakesWorthless) {
  World world = load_world("examples/double-pendulum.freebody");
  world.halts = {Part(halt_kind()).set(halt_key::when, "t = 60")};
  world.questions = {Part(question_kind())
                         .set(question_key::ask, "Where?")
                         .set(question_key::answer, world.bodies.back().name() + ".x")};
  const Worksheet sheet = sheet_of(world, 1);
  EXPECT_NE(sheet.versions.front().answers.front().value, 0);
  ASSERT_FALSE(sheet.warnings.empty());
  EXPECT_TRUE(sheet.warnings.back().ends_with("too sensitive to be marked within its tolerance."));
}

TEST(Worksheets, AreMoodleXmlInWhichTextStaysText) {
  World world = thrown_up();
  world.settings.set(settings_key::title, "Up/down <b>")
      .set(settings_key::description, "<script>x & y</script>]]>\x01 at {v0}");
  const Worksheet sheet = sheet_of(world, 2);
  QXmlStreamReader xml(QByteArray::fromStdString(moodle_text(sheet)));
  std::map<QString, QStringList> texts;
  for (QStringList path; !xml.atEnd(); xml.readNext()) {
    if (xml.isStartElement()) path << xml.name().toString();
    if (xml.isEndElement()) path.removeLast();
    if (xml.isCharacters() && !xml.isWhitespace()) texts[path.join(u'/')] << xml.text().toString();
  }
  ASSERT_FALSE(xml.hasError());
  EXPECT_EQ(texts["quiz/question/category/text"], QStringList("$course$/Up∕down ‹b›/Question 1"));
  EXPECT_TRUE(texts["quiz/question/questiontext/text"].at(1).startsWith(
      "<p>&lt;script&gt;x &amp; y&lt;/script&gt;]]&gt; at 1"));
  const double answer = sheet.versions.front().answers.front().value;
  EXPECT_EQ(texts["quiz/question/answer/text"].at(0).toDouble(), answer);
  EXPECT_DOUBLE_EQ(texts["quiz/question/answer/tolerance"].at(0).toDouble(), answer / 100);
  EXPECT_EQ(texts["quiz/question/answer/text"].at(1), "*");
  EXPECT_TRUE(texts["quiz/question/answer/feedback/text"].at(0).startsWith("<p>Less than 1"));
  EXPECT_EQ(texts["quiz/question/units/unit/unit_name"].at(0), "km/h");
}

TEST(Lessons, FollowRenamingAndRemoving) {
  World world =
      thrown_up(R"({"value": 15, "min": 6, "max": 20, "step": 1, "unit": "m/s"})",
                R"(, "lesson": {"sliders": ["v0"]}, "report": ["t", {"label": "Share", "formula": "A.vy/v0"}])");
  rename_parameter(world, 0, "u");
  rename_part(world, {Section::Bodies, 0}, "ball");
  EXPECT_EQ(parse_world(world_text(world)), world);
  EXPECT_EQ(world.report_labels.at("ball.vy/u"), "Share");
  EXPECT_EQ(world.settings.get(lesson_key::sliders), Texts{"u"});
  EXPECT_EQ(world.questions[0].get(question_key::answer), "ball.vy in km/h");
  remove_parameter(world, 0);
  EXPECT_EQ(parse_world(world_text(world)).questions[0].get(question_key::hint), "Less than 15 m/s.");
}

TEST(Marking, UnderstandsCommasAndOtherUnits) {
  const KeyAnswer key{12.5, "m/s", 0.02};
  for (const char* typed :
       {"12.5", " 12,5 ", "12,5 m/s", "12.5m/s", "45 km/h", "1250 cm/s", "25/2", "1.25×10^1", "12.75"})
    EXPECT_EQ(mark(value_of_prediction(typed, key), key), Marking::Right) << typed;
  EXPECT_EQ(mark(value_of_prediction("−12,5", key), key), Marking::WrongSign);
  EXPECT_EQ(mark(value_of_prediction("45", key), key), Marking::WrongUnit);
  EXPECT_EQ(mark(value_of_prediction("12.8", key), key), Marking::Wrong);
  EXPECT_NEAR(value_of_prediction("30°", {0, "rad"}), std::asin(0.5), 1e-15);
  EXPECT_NEAR(value_of_prediction("0,5 rad", {0, "deg"}), 28.6478897565, 1e-9);
  EXPECT_NEAR(value_of_prediction("500 g", {0, "kg"}), 0.5, 1e-15);
  EXPECT_REFUSED_FOR(value_of_prediction("12 kg", key), "measured in m/s");
  EXPECT_REFUSED_FOR(value_of_prediction("1,250", key), "decimals or thousands");
  for (const char* typed : {"A.vy", "v0", "", "fast"})
    EXPECT_REFUSED_FOR(value_of_prediction(typed, key), "Type a number");
}

TEST(Marking, TellsALineFromAParabolaAtAnyScale) {
  std::vector<double> line;
  std::vector<double> parabola;
  std::vector<double> shaky;
  std::vector<double> falling;
  for (int column = 0; column < 48; ++column) {
    line.push_back(column / 48.0);
    parabola.push_back(70.0 * column * column);
    shaky.push_back(0.7 * line.back() * line.back() + 0.03 * std::sin(column));
    falling.push_back(-shaky.back());
  }
  EXPECT_EQ(mark_sketch(shaky, parabola), Marking::Right);
  EXPECT_EQ(mark_sketch(line, parabola), Marking::Wrong);
  std::vector<double> dipping = line;
  for (double& time : dipping) time = std::hypot(7.7, 9.2 - 20 * time);
  const std::vector<double> flat(48, 0.6);
  EXPECT_EQ(mark_sketch(flat, dipping), Marking::Wrong);
  EXPECT_EQ(mark_sketch(dipping, flat), Marking::Wrong);
  EXPECT_EQ(mark_sketch(dipping, dipping), Marking::Right);
  EXPECT_EQ(mark_sketch(falling, parabola), Marking::WrongSign);
  EXPECT_EQ(mark_sketch(line, std::vector<double>(48)), Marking::Wrong);
}

}  // namespace
}  // namespace fb
