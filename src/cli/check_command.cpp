#include "cli/commands.h"
#include "compile/compile.h"
#include "engine/run/simulation.h"
#include "io/world_file.h"

namespace fb {

Outcome check_command(const std::string& path) {
  const Simulation start(compile(load_world(path)));
  if (const std::optional<Failure>& failure = start.failure()) {
    return {.verdict = Verdict::Failed, .detail = failure->message, .warnings = start.warnings()};
  }
  return {.verdict = Verdict::Valid, .detail = path + " is a valid world.", .warnings = start.warnings()};
}

}  // namespace fb
