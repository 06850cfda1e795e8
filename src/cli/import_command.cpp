#include "cli/commands.h"
#include "formula/input_error.h"
#include "io/step/step_import.h"
#include "io/world_file.h"

namespace fb {

Outcome import_command(const std::string& step_path, const std::string& world_path) {
  const StepImport imported = import_step(step_path);
  std::error_code absent;
  if (is_step_file(world_path) || std::filesystem::equivalent(step_path, world_path, absent))
    throw InputError("The world would take the place of a Step file. Give it a name that ends in .freebody.")
        .within(world_path);
  save_world(imported.world, world_path);
  Outcome outcome{.verdict = Verdict::Valid, .detail = "Wrote " + world_path + "."};
  for (const std::string& line : imported.left_out) outcome.warnings.push_back("Left out " + line);
  return outcome;
}

}  // namespace fb
