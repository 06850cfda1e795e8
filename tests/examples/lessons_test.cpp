// Every answer of every lesson, against its closed form, over the whole range of its numbers.
#include <filesystem>
#include <functional>
#include <map>
#include <set>

#include "analysis/worksheet.h"
#include "examples/example.h"
#include "io/world_file.h"
#include "model/given_values.h"
#include "model/kinds.h"
#include "model/lesson_kinds.h"
#include "model/parameters.h"

namespace fb {
namespace {

using examples::g;
using examples::pi;
using std::cos, std::sin, std::sqrt;

/// A parameter in the world's units.
using Given = std::function<double(const char*)>;
using ClosedForm = std::function<std::vector<double>(const Given&)>;
using Answers = std::vector<double>;

double squared(double value) { return value * value; }

std::map<std::string, ClosedForm> motion_and_forces() {
  return {
      {"there-and-back", [](const Given& p) { return Answers{3.6 * 2 / (1 / p("v1") + 1 / p("v2"))}; }},
      {"top-of-a-throw",
       [](const Given& p) {
         return Answers{-g, squared(p("v0")) / (2 * g)};
       }},
      {"braking", [](const Given& p) { return Answers{squared(p("v0")) / (2 * p("a"))}; }},
      {"off-a-table",
       [](const Given& p) {
         return Answers{sqrt(2 * p("h") / g), p("v0") * sqrt(2 * p("h") / g)};
       }},
      {"top-of-an-arc",
       [](const Given& p) {
         return Answers{p("v0") * cos(p("θ")), squared(p("v0") * sin(p("θ"))) / (2 * g)};
       }},
      {"slowing-lift", [](const Given& p) { return Answers{p("M") * (g - p("a"))}; }},
      {"atwood",
       [](const Given& p) {
         const double both = p("m1") + p("m2");
         return Answers{g * (p("m2") - p("m1")) / both, 2 * g * p("m1") * p("m2") / both};
       }},
      {"truck-and-car", [](const Given& p) { return Answers(2, p("F") * p("m2") / (p("m1") + p("m2"))); }},
      {"normal-on-a-slope",
       [](const Given& p) {
         return Answers{p("M") * g * cos(p("θ")), g * sin(p("θ"))};
       }},
      {"crate-that-stays", [](const Given& p) { return Answers{p("F")}; }},
      {"sledge",
       [](const Given& p) {
         const double friction = p("μ") * (p("M") * g - p("F") * sin(p("θ")));
         return Answers{friction, (p("F") * cos(p("θ")) - friction) / p("M")};
       }},
      {"cut-the-string",
       [](const Given& p) {
         return Answers{p("M") * squared(p("v0")) / p("R"), p("R")};
       }},
      {"bottom-of-a-swing", [](const Given& p) { return Answers{p("M") * g * (3 - 2 * cos(p("θ")))}; }},
      {"top-of-a-loop", [](const Given& p) { return Answers{p("M") * (squared(p("v0")) / p("R") - 5 * g)}; }},
  };
}

std::map<std::string, ClosedForm> conservation() {
  return {
      {"any-angle", [](const Given& p) { return Answers{sqrt(squared(p("v0")) + 2 * g * p("h"))}; }},
      {"spring-launcher",
       [](const Given& p) {
         return Answers{p("k") * squared(p("d")) / 2, p("d") * sqrt(p("k") / p("M"))};
       }},
      {"who-does-work",
       [](const Given& p) {
         return Answers{0, -p("μ") * p("M") * g * cos(p("θ")) * p("d")};
       }},
      {"sticking-carts",
       [](const Given& p) {
         const double both = p("m1") + p("m2");
         return Answers{p("m1") * p("v0") / both, p("m1") * p("m2") / both * squared(p("v0")) / 2};
       }},
      {"off-the-wall", [](const Given& p) { return Answers{-p("M") * (p("v1") + p("v2"))}; }},
      {"pushing-apart",
       [](const Given& p) {
         return Answers{0, -p("u") * p("m2") / (p("m1") + p("m2"))};
       }},
  };
}

std::map<std::string, ClosedForm> turning_and_orbits() {
  return {
      {"rolling-down",
       [](const Given& p) {
         return Answers{2 * g * sin(p("θ")) / 3, p("M") * g * sin(p("θ")) / 3};
       }},
      {"heavy-windlass",
       [](const Given& p) {
         const double acceleration = g * p("m1") / (p("m1") + p("m2") / 2);
         return Answers{acceleration, p("m2") * acceleration / 2};
       }},
      {"faster-than-falling",
       [](const Given& p) {
         return Answers{1.5 * g, sqrt(3 * g * p("L"))};
       }},
      {"washing-line", [](const Given& p) { return Answers{p("M") * g / (2 * sin(p("θ")))}; }},
      {"loaded-shelf",
       [](const Given& p) {
         return Answers{(p("m1") * g + p("F") * p("d")) / 2, (p("m1") * g + p("F") * (2 - p("d"))) / 2};
       }},
      {"wider-swing",
       [](const Given& p) {
         return Answers{2 * pi * sqrt(p("M") / p("k")), p("A") * sqrt(p("k") / p("M"))};
       }},
      {"dropped-on-a-spring",
       [](const Given& p) {
         return Answers{-2 * p("M") * g / p("k"), g};
       }},
      {"not-weightless",
       [](const Given& p) {
         const double pull = 6.674e-11 * 5.972e24;
         const double radius = 6.371e6 + p("h");
         return Answers{pull / squared(radius), 2 * pi * radius * sqrt(radius / pull) / 60};
       }},
      {"far-end-of-an-orbit", [](const Given& p) { return Answers{8 * pi * pi / (p("r1") * p("v1")) - p("v1")}; }},
  };
}

/// By name, without the number that gives the order.
std::map<std::string, World> course() {
  std::map<std::string, World> lessons;
  for (const auto& entry : std::filesystem::directory_iterator("examples/lessons"))
    lessons[entry.path().stem().string().substr(3)] = load_world(entry.path());
  return lessons;
}

void expect_the_closed_form(const ProblemVersion& version, const ClosedForm& closed_form) {
  SCOPED_TRACE(problem_text(version.world));
  const ParameterValues values(version.world);
  const Answers expected = closed_form([&](const char* name) { return values.find(name).value_or(no_value); });
  ASSERT_EQ(version.answers.size(), expected.size());
  for (std::size_t index = 0; index < expected.size(); ++index)
    EXPECT_NEAR(version.answers[index].value, expected[index], 1e-8 * std::abs(expected[index]));
  EXPECT_EQ(version.warnings, Texts());
}

/// Each parameter at each of its steps, and all of them at their ends in every way.
std::vector<World> over_the_whole_range(const World& lesson) {
  const ParameterValues values(lesson);
  std::vector<World> corners{lesson};
  std::vector<World> all;
  for (std::size_t index = 0; index < lesson.parameters.size(); ++index) {
    const std::optional<ParameterSteps> steps = steps_of(lesson, values, lesson.parameters[index]);
    if (!steps) continue;
    const auto at_step = [&](World world, std::uint64_t step) {
      world.parameters[index].value = steps->unit.typed(steps->at(step));
      return world;
    };
    for (std::uint64_t step = 0; step < steps->count; ++step) all.push_back(at_step(lesson, step));
    for (const World& corner : std::exchange(corners, {}))
      corners.insert(corners.end(), {at_step(corner, 0), at_step(corner, steps->count - 1)});
  }
  all.insert(all.end(), corners.begin(), corners.end());
  return all;
}

TEST(Course, EveryAnswerIsItsClosedFormOverTheWholeRange) {
  std::map<std::string, ClosedForm> forms = motion_and_forces();
  forms.merge(conservation());
  forms.merge(turning_and_orbits());
  const std::map<std::string, World> lessons = course();
  ASSERT_EQ(lessons.size(), forms.size());
  for (const auto& [name, lesson] : lessons) {
    SCOPED_TRACE(name);
    Monitor monitor;
    for (const World& world : over_the_whole_range(lesson))
      expect_the_closed_form(answered(world, {}, monitor), forms.at(name));
    const Worksheet sheet = draw_worksheet(lesson, 12, 5, {}, monitor);
    for (const ProblemVersion& version : sheet.versions) expect_the_closed_form(version, forms.at(name));
    EXPECT_EQ(sheet.warnings, Texts());
  }
}

TEST(Course, HasTwoDozenLessonsThatStateTheirNumbersAndHaveHints) {
  std::set<std::string> topics;
  const std::map<std::string, World> lessons = course();
  EXPECT_GE(lessons.size(), 24U);
  for (const auto& [name, lesson] : lessons) {
    SCOPED_TRACE(name);
    topics.insert(lesson.settings.get(settings_key::topic));
    EXPECT_FALSE(lesson.settings.get(lesson_key::sliders).empty());
    EXPECT_EQ(problem_text(lesson), with_given_values(lesson, lesson.settings.get(settings_key::description)));
    for (const Part& question : lesson.questions) EXPECT_FALSE(question.get(question_key::hint).empty());
  }
  for (const char* topic : {"Kinematics", "Rotation", "Statics", "Oscillations", "Orbits"})
    EXPECT_TRUE(topics.contains(topic));
}

}  // namespace
}  // namespace fb
