#include "cli/world_options.h"

#include "formula/characters.h"
#include "formula/text.h"
#include "io/json_values.h"
#include "io/world_file.h"
#include "model/parameters.h"

namespace fb {
namespace {

void assign(World& world, std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos)
    throw InputError("Expected NAME=FORMULA, but found " + in_quotes(assignment) + ".");
  std::string name(assignment.substr(0, equals).substr(space_length(assignment)));
  name.erase(name.find_last_not_of(' ') + 1);
  set_parameter(world, name, std::string(assignment.substr(equals + 1)));
}

void set_positive(World& world, Key<Scalar> key, const std::string& flag, const std::optional<std::string>& text) {
  const std::optional<double> value = flag_value(world, flag, text);
  if (!value) return;
  if (*value <= 0) throw InputError("It must be positive.").within(flag);
  world.settings.set(key, *value);
}

}  // namespace

World configured_world(const WorldOptions& options) {
  World world = load_world(options.path);
  at_place("--set", [&] {
    for (const std::string& assignment : options.assignments) assign(world, assignment);
    return ParameterValues(world);
  });
  if (options.integrator) {
    const Field& field = *settings_kind().field(settings_key::integrator.name);
    world.settings.set_value(field.key,
                             at_place("--integrator", [&] { return read_value(*options.integrator, field); }));
  }
  set_positive(world, settings_key::dt, "--dt", options.dt);
  set_positive(world, settings_key::tolerance, "--tolerance", options.tolerance);
  return world;
}

std::optional<double> flag_value(const World& world, const std::string& flag, const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  return at_place(flag, [&] { return ParameterValues(world).evaluate(Scalar(*text)); });
}

}  // namespace fb
