#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "elements/catalog.h"
#include "formula/input_error.h"
#include "io/files.h"
#include "io/scratch_folder.h"
#include "io/world_file.h"
#include "model/version.h"

namespace fb {
namespace {

constexpr std::string_view every_key_fixture = "tests/io/fixtures/version-1.freebody";

void expect_uses_every_field(const Descriptor& kind, const std::vector<Part>& parts, int version) {
  const auto is_of_kind = [&](const Part& part) { return &part.kind() == &kind; };
  for (const Field& field : kind.fields) {
    if (std::max(kind.since, field.since) != version) continue;
    const auto gives_it = [&](const Part& part) { return is_of_kind(part) && part.given(field.key) != nullptr; };
    EXPECT_TRUE(std::ranges::any_of(parts, gives_it))
        << "version " << version << " lacks " << kind.key << " " << field.key;
  }
}

TEST(WorldWriter, TheFixtureOfEachVersionUsesEveryKeyThatItAdds) {
  for (int version = 1; version <= newest_version; ++version) {
    World world = load_world("tests/io/fixtures/version-" + std::to_string(version) + ".freebody");
    expect_uses_every_field(settings_kind(), {world.settings}, version);
    expect_uses_every_field(view_kind(), {world.view}, version);
    for (const Section section : list_sections) {
      for (const Descriptor* kind : kinds_in(section)) expect_uses_every_field(*kind, world.list(section), version);
    }
    world.version = 1;
    EXPECT_EQ(version_of(world), version);
  }
}

TEST(WorldWriter, AWorldKeepsItsVersionUntilItUsesSomethingNew) {
  World world = load_world(every_key_fixture);
  EXPECT_EQ(parse_world(world_text(world)).version, 1);
  world.bodies.front().set(body_key::inertia, 1.0);
  EXPECT_EQ(parse_world(world_text(world)).version, 2);
  EXPECT_EQ(parse_world(world_text(parse_world(R"({"freebody": 2})"))).version, 2);
}

TEST(WorldWriter, AUnitOfVersion1StaysALabelInVersion2) {
  const std::string members = R"("parameters": {"v0": {"value": 72, "unit": "km/h"}},
      "bodies": [{"shape": "disc", "radius": 1, "velocity": ["v0 / 3.6", 0]}]})";
  const World world = parse_world(R"({"freebody": 1, )" + members);
  EXPECT_NE(world_text(world).find(R"("label": "km/h")"), std::string::npos);
  EXPECT_EQ(parse_world(world_text(world)).parameters, world.parameters);
  EXPECT_NE(parse_world(R"({"freebody": 2, )" + members).parameters, world.parameters);
}

TEST(WorldWriter, EveryWorldUnderTestsSurvivesSaving) {
  const ScratchFolder folder;
  int count = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator("tests")) {
    // That one is there to be refused.
    if (entry.path().extension() != ".freebody" || entry.path().stem() == "wrong-kind-of-unit") continue;
    const World world = load_world(entry.path());
    save_world(world, folder / "copy.freebody");
    EXPECT_TRUE(load_world(folder / "copy.freebody") == world) << entry.path();
    ++count;
  }
  EXPECT_GT(count, 50);
}

TEST(WorldWriter, WritesAsAPersonWould) {
  const std::string text = R"json({
  "freebody": 1,
  "title": "=\"<b>Ω</b>\",\nnext",
  "gravitation": true,
  "collisions": {},
  "parameters": {"z": "2a", "a": {"value": 0.1, "min": 0, "max": "2 pi", "unit": "m"}},
  "bodies": [
    {"name": "A", "mass": 5.972e24, "position": ["z sin(30°)", -1], "friction": {"kinetic": 0.2}},
    {"name": "B", "path": {"x": "t", "y": "0"}}
  ],
  "constraints": [
    {"type": "rod", "name": "R", "between": ["A", [0, 2]]}
  ],
  "graphs": [
    {"y": ["A.x"]},
    {"type": "constraints"}
  ],
  "view": {"grid": false, "Future": {"b": [1, null], "a": 0.5}}
}
)json";
  EXPECT_EQ(world_text(parse_world(text)), text);
}

TEST(WorldWriter, ASwitchThatIsOffStaysOff) {
  World world;
  world.settings.set(settings_key::collision_restitution, 0.5);
  EXPECT_FALSE(parse_world(world_text(world)).settings.get(settings_key::collisions));
  world.settings.set(settings_key::collisions, false);
  EXPECT_FALSE(parse_world(world_text(world)).settings.get(settings_key::collisions));
}

TEST(WorldWriter, KeepsTheOldFileRatherThanWriteOneTooLargeToOpen) {
  const ScratchFolder folder;
  World world;
  save_world(world, folder / "world");
  world.settings.set(settings_key::description, std::string(max_file_bytes, 'x'));
  EXPECT_THROW(save_world(world, folder / "world"), InputError);
  EXPECT_EQ(load_world(folder / "world"), World{});
}

TEST(WorldWriter, NeverWritesNan) {
  World world;
  world.settings.set(settings_key::time, std::numeric_limits<double>::quiet_NaN());
  EXPECT_THROW(world_text(world), InputError);
}

}  // namespace
}  // namespace fb
