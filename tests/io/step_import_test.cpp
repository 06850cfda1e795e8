#include "io/step/step_import.h"

#include <map>

#include "engine/support/trial.h"
#include "formula/input_error.h"
#include "io/files.h"
#include "io/scratch_folder.h"

namespace fb {
namespace {

using Properties = std::map<std::string, std::string>;

std::string item(const std::string& kind, int id, Properties properties, Properties defaults = {}) {
  properties.merge(defaults);
  std::string xml = "<item class=\"" + kind + "\" id=\"" + std::to_string(id) + "\">";
  for (const auto& [key, value] : properties) xml.append("<" + key + ">").append(value).append("</" + key + ">");
  return xml + "</item>\n";
}

std::string step_body(const std::string& kind, int id, const Properties& properties) {
  return item(kind, id, properties,
              {{"position", "(0,0)"},
               {"velocity", "(0,0)"},
               {"mass", "1"},
               {"angle", "0"},
               {"angularVelocity", "0"},
               {"inertia", "1"}});
}

std::string step_link(const std::string& kind, int id, const Properties& properties) {
  return item(kind, id, properties,
              {{"body1", "0"},
               {"body2", "2"},
               {"localPosition1", "(0,0)"},
               {"localPosition2", "(0,0)"},
               {"restLength", "1"},
               {"stiffness", "4"},
               {"damping", "0"}});
}

std::string step_file(const std::string& items, const std::string& scheme = "http") {
  return "<?xml version=\"1.0\"?><!DOCTYPE StepCoreXML><world xmlns=\"" + scheme +
         "://edu.kde.org/step/StepCoreXML\" id=\"1\"><time>0</time><timeScale>1</timeScale>\n" + items +
         R"(<collisionSolver class="GJKCollisionSolver" id="99"/></world>)";
}

World imported(const std::string& items) { return parse_step(step_file(items)).world; }

void expect_step_refusal(const std::string& xml, const std::string& words) {
  try {
    parse_step(xml);
    ADD_FAILURE() << "accepted; expected " << words;
  } catch (const InputError& error) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, words, error.what());
  }
}

std::string oscillator() {
  return step_link("Spring", 3, {{"name", "S"}, {"localPosition1", "(-1,0)"}}) +
         step_body("Particle", 2, {{"name", "A"}, {"position", "(0.5,0)"}});
}

TEST(StepImport, LinksPointForwardAndToTheBackgroundUnderEitherNamespace) {
  for (const std::string scheme : {"http", "https"})
    EXPECT_CLOSE(Trial(parse_step(step_file(oscillator(), scheme)).world).until(1)("A.x"), 0.5 * std::cos(2));
}

TEST(StepImport, StickAndWeightMakeAPendulum) {
  Trial run(
      imported(step_body("Particle", 2, {{"name", "A"}, {"position", "(0,-1)"}, {"velocity", "(3,0)"}, {"mass", "2"}}) +
               step_link("Stick", 3, {{"name", "R"}}) + item("WeightForce", 4, {{"weightConst", "1.6"}})));
  EXPECT_CLOSE(run("R.tension"), 2 * (1.6 + 3 * 3));
}

TEST(StepImport, ChargesAndMassesAttractButADiskDoesNotGravitate) {
  const std::string pair = step_body("ChargedParticle", 2, {{"name", "A"}, {"charge", "2"}}) +
                           step_body("ChargedParticle", 3, {{"position", "(2,0)"}, {"charge", "-3"}, {"mass", "5"}}) +
                           item("CoulombForce", 4, {{"coulombConst", "10"}}) +
                           item("GravitationForce", 5, {{"gravitationConst", "7"}});
  EXPECT_CLOSE(Trial(imported(pair))("A.ax"), (10 * 2 * 3 + 7 * 5) / 4.0);
  const Trial with_disk(
      imported(pair + step_body("Disk", 6, {{"name", "D"}, {"position", "(-3,0)"}, {"radius", "1"}})));
  EXPECT_CLOSE(with_disk("A.ax"), (10 * 2 * 3 + 7 * 5) / 4.0);
  EXPECT_EQ(with_disk("D.ax"), 0);
}

TEST(StepImport, ASoftBodyIsItsParticlesAndSprings) {
  Trial run(imported(R"(<item class="SoftBody" id="9">)" + step_body("SoftBodyParticle", 2, {{"name", "A"}}) +
                     step_body("SoftBodyParticle", 3, {{"position", "(2,0)"}, {"velocity", "(1,0)"}}) +
                     step_link("SoftBodySpring", 4, {{"body1", "3"}, {"damping", "0.5"}}) + "</item>"));
  EXPECT_CLOSE(run("A.ax"), 4 * 1 + 0.5 * 1);
}

TEST(StepImport, AnchorsAndInfiniteMassesIgnoreForces) {
  Trial run(imported(oscillator() + item("Anchor", 4, {{"body", "2"}}) +
                     step_body("Particle", 5, {{"name", "B"}, {"mass", "inf"}, {"velocity", "(-2,1)"}}) +
                     step_link("Spring", 6, {{"body1", "5"}})));
  EXPECT_CLOSE(run.until(3)("A.x"), 0.5);
  EXPECT_CLOSE(run("B.x"), -6);
}

TEST(StepImport, DisksBounceOffEachOtherAndOffWallsOfEitherWinding) {
  const std::string disks = step_body("Disk", 2, {{"name", "A"}, {"radius", "0.5"}, {"velocity", "(1,0)"}}) +
                            step_body("Disk", 3, {{"name", "B"}, {"radius", "0.5"}, {"position", "(2,0)"}});
  const std::string box =
      step_body("Box", 4, {{"position", "(5,0)"}, {"size", "(8,1)"}, {"angle", "1.5707963267948966"}}) +
      item("Anchor", 5, {{"body", "4"}});
  const std::string polygon =
      step_body("Polygon", 4, {{"mass", "inf"}, {"inertia", "inf"}, {"vertexes", "(4.5,-1),(6,0),(4.5,1)"}});
  for (const std::string& wall : {box, polygon}) {
    Trial run(imported(disks + wall));
    EXPECT_CLOSE(run.until(4)("A.x"), 1);
    EXPECT_CLOSE(run("B.x"), 3);
  }
}

TEST(StepImport, AMotorPushesAndItsControllerIsASlider) {
  const World world = imported(
      step_body("Particle", 2, {{"name", "A"}, {"mass", "2"}}) +
      item("LinearMotor", 3, {{"body", "2"}, {"forceValue", "(6,-2)"}}) +
      item("Controller", 4, {{"object", "3"}, {"property", "forceValue"}, {"index", "0"}, {"limits", "(-10,10)"}}));
  EXPECT_EQ(world.parameters, (std::vector<Parameter>{{"forceValue_x", 6.0, -10.0, 10.0}}));
  EXPECT_CLOSE(Trial(world)("A.ax"), 3);
  EXPECT_CLOSE(Trial(world)("A.ay"), -1);
}

TEST(StepImport, KeepsGraphsAndNotesAndNamesWhatItCannot) {
  const Properties against_time{{"objectX", "1"}, {"propertyX", "time"}, {"objectY", "2"}, {"indexY", "1"}};
  const StepImport result =
      parse_step(step_file(oscillator() + item("Graph", 4, {{"propertyY", "velocity"}}, against_time) +
                           item("Graph", 5, {{"name", "doubt"}, {"propertyY", "positionVariance"}}, against_time) +
                           item("Note", 6,
                                {{"text",
                                  "<![CDATA[<html><head><style>p {}</style></head><body><p>k &lt; "
                                  "<b>5</b></p>\n<p>Größe</p></body></html>]]>"}}) +
                           item("NoteImage", 7, {{"name", "img:0"}})));
  ASSERT_EQ(result.world.graphs.size(), 1);
  EXPECT_EQ(result.world.graphs[0].get(graph_key::y), Texts{"A.vy"});
  EXPECT_EQ(result.world.settings.get(settings_key::description), "k < 5\nGröße");
  ASSERT_EQ(result.left_out.size(), 2);
  EXPECT_TRUE(result.left_out[0].starts_with("Graph \"doubt\""));
  EXPECT_TRUE(result.left_out[1].starts_with("NoteImage \"img:0\""));
}

TEST(StepImport, MakesNamesValidAndDistinct) {
  std::string items;
  int id = 2;
  for (const std::string name : {"left ball", "left-ball", "2nd", "sin", "Земля", ""})
    items += step_body("Particle", id++, {{"name", name}});
  Texts names;
  const World world = imported(items + step_link("Spring", 20, {{"name", "speed"}}));
  for (const Part& body : world.bodies) names.push_back(body.name());
  EXPECT_EQ(names, (Texts{"left_ball", "left_ball_2", "_2nd", "_sin", "Земля", "Particle7"}));
}

TEST(StepImport, ABoxSwingsOnAPinOffItsCentre) {
  const Trial run(imported(step_body("Box", 2, {{"name", "A"}, {"size", "(2,1)"}, {"mass", "3"}, {"inertia", "2"}}) +
                           item("Pin", 3, {{"body", "2"}, {"localPosition", "(-1,0)"}}) +
                           item("WeightForce", 4, {{"weightConst", "10"}})));
  EXPECT_CLOSE(run("A.alpha"), -3 * 10 / (2 + 3.0));
}

TEST(StepImport, MotorsAndSpringsTurnADisk) {
  const Trial run(
      imported(step_body("Disk", 2, {{"name", "D"}, {"radius", "1"}, {"inertia", "2"}}) +
               step_link("Spring", 3, {{"localPosition1", "(1,3)"}, {"localPosition2", "(1,0)"}}) +
               item("LinearMotor", 4, {{"body", "2"}, {"localPosition", "(0,1)"}, {"forceValue", "(5,0)"}}) +
               item("CircularMotor", 5, {{"body", "2"}, {"torqueValue", "7"}})));
  EXPECT_CLOSE(run("D.alpha"), (4 * 2 - 5 + 7) / 2.0);
  EXPECT_CLOSE(run("D.ay"), 4 * 2);
}

// The triangle's centroid is not at its position, about which it turns. Its left side is at x = −1.
TEST(StepImport, AMassOrAnInertiaMayBeInfiniteByItself) {
  const auto struck = [](const Properties& own) {
    Properties properties = own;
    properties.insert({{"name", "P"}, {"vertexes", "(-1,-2),(5,0),(-1,2)"}});
    return imported(step_body("Polygon", 2, properties) +
                    step_body("Particle", 3, {{"name", "A"}, {"position", "(-2,1)"}, {"velocity", "(1,0)"}}));
  };
  Trial hinged(struck({{"mass", "inf"}}));
  EXPECT_CLOSE(hinged.until(1.5)("P.angle"), -0.5);
  EXPECT_NEAR(hinged("P.x"), 0, 1e-12);
  Trial sliding(struck({{"inertia", "inf"}}));
  EXPECT_CLOSE(sliding.until(1.5)("P.x"), 0.5);
  EXPECT_EQ(sliding("P.angle"), 0);
  Trial driven(imported(step_body("Box", 2,
                                  {{"name", "B"},
                                   {"size", "(1,1)"},
                                   {"mass", "inf"},
                                   {"inertia", "inf"},
                                   {"velocity", "(2,0)"},
                                   {"angularVelocity", "3"}}) +
                        step_link("Spring", 3, {{"localPosition1", "(0,5)"}, {"localPosition2", "(0.5,0)"}})));
  EXPECT_CLOSE(driven.until(2)("B.x"), 4);
  EXPECT_CLOSE(driven("B.angle"), 6);
}

TEST(StepImport, RefusesWhatWouldMoveDifferently) {
  expect_step_refusal(step_file(step_body("Polygon", 2, {{"name", "bow"}, {"vertexes", "(0,0),(2,1),(2,0),(0,2)"}})),
                      "line 2, Polygon \"bow\"");
  expect_step_refusal(step_file(item("GasLJForce", 2, {})), "GasLJForce: Freebody has nothing of this kind");
}

TEST(StepImport, NamesTheDamageInAFile) {
  expect_step_refusal("ISO-10303-21;\nHEADER;", "CAD model");
  expect_step_refusal("<html/>", "not a file of KDE Step");
  expect_step_refusal(step_file(oscillator()).substr(0, 200), "The XML is damaged");
  expect_step_refusal(step_file(step_link("Spring", 3, {})), "nothing has that id");
  expect_step_refusal(step_file(oscillator() + oscillator()), "has the id \"3\" too");
  expect_step_refusal(step_file(step_body("Particle", 2, {{"mass", "1,5"}})), "Its mass is \"1,5\"");
  expect_step_refusal(step_file(step_body("Particle", 2, {{"position", "(1,5,2,5)"}})), "Its position is");
}

TEST(StepImport, TakesItsTitleFromTheFile) {
  const ScratchFolder folder;
  const std::filesystem::path path = folder.path() / u8"Schwingung ü.STEP";
  write_file(path, step_file(oscillator()));
  EXPECT_TRUE(is_step_file(path));
  EXPECT_EQ(import_step(path).world.settings.get(settings_key::title), "Schwingung ü");
}

}  // namespace
}  // namespace fb
