#include "compile/world_parts.h"
#include <algorithm>
#include "compile/materials.h"
#include "numerics/tolerances.h"

namespace fb {

void read_settings(const PartReader& reader, System& system) {
  using namespace settings_key;
  system.start.time = reader.number(settings_key::time);
  system.has_smooth_corners = reader.part().get(corners) == "smooth";
  const std::optional<Material> material = collision_material(system);
  if (reader.part().get(bodies_collide)) system.body_contact = material;

  SolverSettings& solver = system.solver;
  solver.method = reader.choice<Method>(integrator);
  solver.corrector = reader.choice<Corrector>(corrector_mode);
  solver.dt = reader.number(dt);
  solver.projection = reader.part().get(projection);
  const std::optional<double> asked = reader.optional_number(settings_key::tolerance);
  if (solver.method == Method::Auto || solver.method == Method::Radau || (solver.method == Method::Rkf45 && asked)) {
    solver.tolerance = std::max(asked.value_or(tolerance::default_step_error), tolerance::finest_step_error);
  }
  if (system.is_held_still) solver = {.dt = solver.dt, .tolerance = tolerance::default_step_error};
}

void read_body(const PartReader& reader, System& system) {
  using namespace body_key;
  const Part& part = reader.part();
  Particle body{.mass = reader.number(mass),
                .radius = reader.number(radius),
                .thrust = reader.number(steerable),
                .feels_gravity = part.get(gravity),
                .friction = read_friction(reader)};
  body.reach = body.radius;
  body.owner = reader.ref();
  system.inverse_mass.push_back(part.get(fixed) ? 0 : 1 / body.mass);
  system.start.phase.insert(system.start.phase.end(),
                            {reader.vector(position), part.get(fixed) ? Vec2{} : reader.vector(velocity)});
  system.nodes.push_back(std::move(body));
}

}  // namespace fb
