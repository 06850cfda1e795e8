#include <cmath>
#include <optional>

#include "elements/catalog.h"
#include "engine/simulation.h"
#include "formula/input_error.h"
#include "fuzz/fuzzer.h"
#include "io/world_file.h"

namespace fb {

// What opening a file does, and then saving it.
void try_input(std::string_view bytes) {
  std::optional<World> world;
  try {
    world = parse_world(bytes);
  } catch (const InputError&) {
    return;
  }
  const std::string saved = world_text(*world);
  require(world_text(parse_world(saved)) == saved, "a saved world reads back the same");
  for (const BodyState& body : Simulation(compile(*world)).snapshot().bodies) {
    require(is_finite(body.position) && is_finite(body.velocity), "the start is finite");
  }
}

}  // namespace fb
