#include <gtest/gtest.h>

#include "formula/input_error.h"
#include "io/world_file.h"

namespace fb {
namespace {

constexpr std::string_view clean_file = R"({"freebody": 1, "parameters": {"k": {"value": 2}},
  "bodies": [{"name": "A", "mass": 2.5, "fixed": true}], "solver": {"integrator": "rk4"},
  "forces": [{"type": "drag", "body": "A", "linear": "k"}], "graphs": [{"y": ["A.x"]}]})";

std::string reader_complaint(const std::string& text) {
  try {
    parse_world(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

void expect_complaint(const std::string& members, std::initializer_list<std::string_view> phrases) {
  const std::string message = reader_complaint("{\"freebody\": 1,\n" + members + "}");
  for (const std::string_view phrase : phrases) EXPECT_NE(message.find(phrase), std::string::npos) << message;
}

TEST(WorldReader, ReadsValuesAndNamesParts) {
  const World world = parse_world(clean_file);
  EXPECT_EQ(world.bodies.at(0).get(body_key::mass), Scalar(2.5));
  EXPECT_EQ(world.settings.get(settings_key::integrator), "rk4");
  EXPECT_EQ(world.forces.at(0).name(), "drag1");
  EXPECT_EQ(&world.graphs.at(0).kind(), &plot_kind());
}

TEST(WorldReader, ForgivesCaseCommentsQuotesAndLineEnds) {
  EXPECT_EQ(parse_world("// A test\r{\"Freebody\": \"1\", /* k */ \"PARAMETERS\": {\"k\": {\"Value\": \"2\"}},\r\n"
                        R"("Bodies": [{"Name": "A", "MASS": "2.5", "fixed": "True"}], "Solver": {"Integrator": "RK4"},
                           "forces": [{"Type": "Drag", "body": "A", "linear": "k"}], "graphs": [{"Y": "A.x"}]})"),
            parse_world(clean_file));
}

TEST(WorldReader, FollowsAByteOrderMark) {
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char letter : clean_file) {
    little += {letter, '\0'};
    big += {'\0', letter};
  }
  for (const std::string& bytes : {little, big, "\xEF\xBB\xBF" + std::string(clean_file)}) {
    EXPECT_EQ(parse_world(bytes), parse_world(clean_file));
  }
}

TEST(WorldReader, PointsAtSlipsOfSyntax) {
  expect_complaint(R"("bodies": [{},])", {"line 2, column 15", "comma"});
  expect_complaint(R"("title": “Fall”)", {"line 2, column 10", "curly"});
  expect_complaint(R"("gravity": 9,81)", {"line 2", "point"});
  expect_complaint(R"("time": 1 "gravity": 2)", {"line 2", "missing comma"});
  expect_complaint(R"("time": pi)", {"line 2, column 9", "in quotes"});
  expect_complaint("\"title\": \"Fall,\n\"time\": 1", {"line 2", "not closed"});
  expect_complaint(R"("time": 1, "time": 2)", {"line 2", "\"time\" appears twice"});
  expect_complaint("\"time\":\u00A01", {"line 2, column 8", "invisible character (U+00A0)"});
  expect_complaint({"\"\0t\0", 4}, {"line 2, column 2", "UTF-8"});
  expect_complaint(R"("bodies": [{}, /* more? */])", {"line 2", "Remove the comma"});
  expect_complaint("# note", {"line 2, column 1", "with //"});
  expect_complaint(R"("title": "\alpha")", {"line 2", "backslash twice"});
  expect_complaint(R"("time": 1e999)", {"line 2", "1e999"});
  expect_complaint(R"("title": "Fall)", {"ends too soon"});
  expect_complaint("\"title\": \"caf\xE9\"", {"line 2", "UTF-8"});
}

TEST(WorldReader, NamesThePartAndKeyAtFault) {
  expect_complaint(R"("gravty": 1)", {"\"gravty\"", "\"gravity\"?", "newer release"});
  expect_complaint(R"("bodies": [{"mas": 1, "name": "ball"}])", {"body ball", "\"mass\"?"});
  expect_complaint(R"("bodies": [{"friction": {"kinetik": 1}}])", {"body 1, friction", "\"kinetic\"?"});
  expect_complaint(R"("bodies": [{"mass": 1, "Mass": 2}])", {"body 1", "twice"});
  expect_complaint(R"("bodies": [{"position": [1,5, 2]}])", {"body 1, position", "two numbers"});
  expect_complaint(R"("bodies": [{"mass": null}])", {"mass", "found null"});
  expect_complaint(R"("bodies": {"mass": 1})", {"bodies", "list"});
  expect_complaint(R"("forces": [{"type": "sprng"}])", {"forces, item 1, type", "\"spring\"?"});
  expect_complaint(R"("forces": [{"tpye": "drag"}])", {"forces, item 1", "\"tpye\". Did you mean \"type\"?"});
  expect_complaint(R"("tracks": [{"y": 0, "friction": 0.3}])", {"track 1, friction", "such as {\"static\""});
  expect_complaint(R"("forces": [{}])", {"forces, item 1", "\"type\""});
  expect_complaint(R"("solver": {"integrator": "rk5"})", {"solver, integrator", "verlet"});
  expect_complaint(R"("parameters": {"m": {"min": 1}})", {"parameter m", "\"value\""});
}

TEST(WorldReader, ChecksTheMeaningToo) {
  expect_complaint(R"("bodies": [{"mass": 0}])", {"body A", "mass"});
  expect_complaint(R"("bodies": [{"mass": "500 cm"}])", {"body A", "mass", "length"});
  expect_complaint(R"("bodies": [{"name": "twin"}, {"name": "twin"}])", {"twin"});
  expect_complaint(R"("parameters": {"a": "b", "b": "a"})", {"a → b → a"});
  expect_complaint(R"("bodies": [{}], "graphs": [{"y": "A.sped"}])", {"graph 1", "speed\"?"});
}

TEST(WorldReader, RefusesOtherFilesAndNewerFormats) {
  EXPECT_NE(reader_complaint(R"({"new": 1, "freebody": 3})").find("format 3"), std::string::npos);
  EXPECT_NE(reader_complaint(R"({"name": "x"})").find("not a Freebody world"), std::string::npos);
  EXPECT_NE(reader_complaint(R"({"freebdy": 1})").find("Did you mean"), std::string::npos);
  EXPECT_NE(reader_complaint(R"({\rtf1\ansi)").find("rich text"), std::string::npos);
  EXPECT_NE(reader_complaint("Dear class, {}").find("another kind of file"), std::string::npos);
  EXPECT_NE(reader_complaint(" \n").find("empty"), std::string::npos);
}

TEST(WorldReader, StatesItsLimits) {
  expect_complaint(R"("view": {"a": )" + std::string(100'000, '['), {"at most 64"});
  std::string bodies = "{}";
  for (int count = 0; count < 100'000; ++count) bodies += ",{}";
  expect_complaint(R"("bodies": [)" + bodies + "]", {"at most 100000 bodies"});
  std::string zeros;
  for (int count = 0; count < 1'000'000; ++count) zeros += "0,";
  expect_complaint(R"("view": {"a": [)" + zeros + "0]}", {"line 2", "at most 1000000 items"});
}

}  // namespace
}  // namespace fb
