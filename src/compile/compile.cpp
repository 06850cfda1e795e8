#include "compile/compile.h"

#include <algorithm>

#include "compile/groups.h"
#include "compile/materials.h"
#include "compile/shapes.h"
#include "compile/slips.h"
#include "compile/world_parts.h"
#include "elements/forces/gravity.h"
#include "engine/observe/quantity.h"
#include "formula/text.h"

namespace fb {
namespace {

bool join_batch(System& system, const AppliedForce& force) {
  if (force.from > -infinity || force.until < infinity || force.switches.count > 0) return false;
  if (std::ranges::any_of(system.batches, [&](const auto& batch) { return batch->take(*force.law); })) return true;
  std::unique_ptr<ForceBatch> batch = force.law->new_batch();
  if (!batch || !batch->take(*force.law)) return false;
  system.batches.push_back(std::move(batch));
  return true;
}

void order_forces(System& system) {
  std::vector<std::size_t> alone;
  for (std::size_t index = 0; index < system.forces.size(); ++index) {
    (join_batch(system, system.forces[index]) ? system.force_order : alone).push_back(index);
  }
  system.batched_count = system.force_order.size();
  std::stable_partition(alone.begin(), alone.end(),
                        [&](std::size_t index) { return !system.forces[index].law->follows_other_forces(); });
  system.force_order.insert(system.force_order.end(), alone.begin(), alone.end());
}

void register_name(System& system, PartRef ref) {
  const std::string& name = system.name_of(ref);
  if (!is_valid_name(name)) throw InputError("A name is made of letters, digits and _, and starts with a letter.");
  if (name == "world") throw InputError("Formulas already use the name \"world\". Choose another.");
  if (const auto [other, added] = system.names.emplace(name, ref); !added) {
    throw InputError("Another " + std::string(system.world.part(other->second).kind().key) + " has this name too.");
  }
}

void check_quantities(const PartReader& reader) {
  for (const Field& field : reader.part().kind().fields) {
    const Value* value = reader.part().given(field.key);
    if (value == nullptr || (field.type != FieldType::Quantity && field.type != FieldType::Quantities)) continue;
    const Texts formulas =
        field.type == FieldType::Quantity ? Texts{std::get<std::string>(*value)} : std::get<Texts>(*value);
    for (const std::string& formula : formulas) {
      at_place(std::string(field.key), [&] { return Quantity(reader.system(), formula); });
    }
  }
}

void check_slider(const System& system, const Parameter& parameter) {
  const auto bound = [&](const std::optional<Scalar>& scalar, const std::string& place, double fallback) {
    return scalar ? at_place(place, [&] { return system.parameters.evaluate(*scalar); }) : fallback;
  };
  if (bound(parameter.min, "min", -infinity) > bound(parameter.max, "max", infinity)) {
    throw InputError("Its min is greater than its max.");
  }
}

}  // namespace

std::shared_ptr<const System> compile(const World& world) { return compile(world, element_kinds()); }

std::shared_ptr<const System> compile(const World& world, std::span<const ElementKind* const> kinds) {
  const auto built = std::make_shared<System>(world);
  System& system = *built;
  name_unnamed_parts(system.world);
  SystemBuilder builder(system);
  const auto for_each = [&](Section section, auto&& action) {
    for (std::size_t index = 0; index < world.list(section).size(); ++index) {
      const PartRef ref{section, index};
      at_place(place_of(system.world, ref), [&] { action(ref); });
    }
  };
  const auto run_kind = [&](PartRef ref, auto ElementKind::*stage) {
    const auto is_its_kind = [&](const ElementKind* kind) {
      return &kind->descriptor == &system.world.part(ref).kind();
    };
    const auto action = (*std::ranges::find_if(kinds, is_its_kind))->*stage;
    if (action == nullptr) return;
    PartReader reader(system, ref);
    action(reader, builder);
  };

  for (const Parameter& parameter : world.parameters) {
    at_place("parameter " + parameter.name, [&] { check_slider(system, parameter); });
  }
  for (const Section section : named_sections) {
    for_each(section, [&](PartRef ref) { at_place("name", [&] { register_name(system, ref); }); });
  }
  const PartReader settings(system, {Section::Settings});
  read_settings(settings, system);
  for_each(Section::Bodies, [&](PartRef ref) { read_body({system, ref}, system); });
  for_each(Section::Bodies, [&](PartRef ref) {
    PartReader reader(system, ref);
    read_shape(reader, system);
    read_path(reader, system);
  });
  read_pair_exceptions(settings, system);
  for (const auto stage : {&ElementKind::prepare, &ElementKind::build}) {
    for (const Section section : {Section::Forces, Section::Constraints})
      for_each(section, [&](PartRef ref) { run_kind(ref, stage); });
  }
  if (system.parameters.gravity() != 0) builder.add_force({uniform_gravity(system), {ForceKind::Weight}});
  if (world.settings.get(settings_key::gravitation)) {
    builder.add_force({mutual_gravitation(system), {ForceKind::Gravitation}});
  }
  measure_nodes(system);
  for_each(Section::Tracks, [&](PartRef ref) { read_track({system, ref}, system); });
  order_forces(system);
  for_each(Section::Halts, [&](PartRef ref) { read_halt({system, ref}, system); });
  for_each(Section::Graphs, [&](PartRef ref) { check_quantities({system, ref}); });
  check_quantities(settings);
  at_place("view", [&] { return PartReader(system, {Section::View}); });
  system.warnings = likely_slips(system);
  return built;
}

}  // namespace fb
