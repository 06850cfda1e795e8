#pragma once

#include <gtest/gtest.h>

#include "io/files.h"
#include "io/scratch_folder.h"
#include "io/world_file.h"
#include "process/cases/running_app.h"

namespace fb {

/// A home folder that holds drop.freebody, of a few kilobytes.
class ProcessTest : public testing::Test {
 protected:
  ProcessTest() {
    permissions(home.path(), std::filesystem::perms::owner_all);
    write_file(drop_path, drop_text);
  }

  static void type_mass(RunningApp& app, const std::string& mass) {
    if (!app.sees("[Mass]")) app.send("tap ball");
    for (const std::string& command : Texts{"tap Mass", "keys Ctrl+A", "type " + mass, "keys Return"})
      app.send(command);
  }

  Scalar saved_mass() { return load_world(drop_path).bodies.at(0).get(body_key::mass); }

  /// The standard output.
  static std::string run_cli(const Surroundings& surroundings, const QString& command) {
    QProcess cli;
    start_program(cli, FREEBODY_CLI, QProcess::splitCommand(command), surroundings);
    cli.waitForFinished(-1);
    return cli.readAllStandardOutput().toStdString();
  }

  const std::string drop_text = R"({"freebody": 1, "title": "Drop", "gravity": 10,
      "bodies": [{"name": "ball", "mass": 1.5, "position": [0.25, 1.25]}], "halts": [{"when": "ball.y = 0"}],
      "view": {"padding": ")" + std::string(4000, '.') +
                                "\"}}";
  ScratchFolder home;
  const std::filesystem::path drop_path = home / "drop.freebody";
  Surroundings where{home.path()};
};

}  // namespace fb
