#include "engine/system/system_builder.h"

#include <algorithm>

#include "engine/system/world_parts.h"
#include "formula/text.h"

namespace fb {
namespace {

void register_force(System& system, AppliedForce force) {
  force.window = system.switch_count++;
  force.switches = {system.switch_count, force.law->switch_count()};
  system.switch_count += force.switches.count;
  system.forces.push_back(std::move(force));
}

bool join_batch(System& system, const AppliedForce& force) {
  if (force.from > -infinity || force.until < infinity || force.switches.count > 0) return false;
  if (std::ranges::any_of(system.batches, [&](const auto& batch) { return batch->take(*force.law); })) return true;
  std::unique_ptr<ForceBatch> batch = force.law->new_batch();
  if (!batch) return false;
  return system.batches.emplace_back(std::move(batch))->take(*force.law);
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

// The reach of everything placed so far; for a lone body at the origin, of its flight.
double typical_size(const System& system) {
  double size = 0;
  double speed = 0;
  for (std::size_t node = 0; node < system.nodes.size(); ++node) {
    size = std::max(size, norm(system.start.position(node)) + system.nodes[node].radius);
    speed = std::max(speed, norm(system.start.velocity(node)));
  }
  for (const Tether& tether : system.tethers) size = std::max(size, tether.length);
  if (size > 0) return size;
  const double gravity = std::abs(system.parameters.gravity());
  if (speed > 0 && gravity > 0) return speed * speed / gravity;
  return speed + gravity > 0 ? speed + gravity : 1;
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

std::string list_names(const System& system, const std::vector<PartRef>& parts) {
  constexpr std::size_t most = 8;
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i == most) return text + " and " + std::to_string(parts.size() - most) + " more";
    if (i > 0) text += i + 1 == parts.size() ? " and " : ", ";
    text += system.name_of(parts[i]);
  }
  return text;
}

void SystemBuilder::add_force(const PartReader& reader, ForceKind kind, std::unique_ptr<const Force> law) {
  AppliedForce force{std::move(law), {kind, reader.ref()}};
  force.from = reader.optional_number(key::from).value_or(-infinity);
  force.until = reader.optional_number(key::until).value_or(infinity);
  if (!reader.part().get(key::enabled)) force.from = infinity;
  register_force(*system_, std::move(force));
}

void SystemBuilder::add_tether(Tether tether) {
  if (tether.length == 0)
    throw InputError("Its ends start at the same point, so it has no length. Move one, or give a length.");
  system_->tethers.push_back(std::move(tether));
}

void SystemBuilder::add_solid(const PartReader& reader, std::size_t from, std::size_t to) {
  std::optional<Material> material = collision_material(*system_);
  const bool* enabled = reader.part().find(key::enabled);
  if (!reader.part().get(key::solid) || !material || (enabled != nullptr && !*enabled)) return;
  material->restitution = reader.optional_number(key::contact_restitution).value_or(material->restitution);
  material->damping = reader.optional_number(key::contact_damping).value_or(material->damping);
  if (const auto friction = reader.optional_number(key::contact_friction)) material->friction = {*friction, *friction};
  for (const std::size_t end : {from, to}) system_->nodes[end].solids.push_back(system_->solids.size());
  system_->solids.push_back({reader.ref(), from, to, *material});
}

std::shared_ptr<const System> build_system(const World& world, std::span<const ElementKind* const> elements) {
  const auto built = std::make_shared<System>(world);
  System& system = *built;
  name_unnamed_parts(system.world);
  const auto for_each = [&](Section section, auto&& action) {
    for (std::size_t index = 0; index < world.list(section).size(); ++index) {
      const PartRef ref{section, index};
      at_place(place_of(system.world, ref), [&] { action(ref); });
    }
  };
  const auto build_element = [&](PartRef ref) {
    PartReader reader(system, ref);
    SystemBuilder builder(system);
    const auto is_its_kind = [&](const ElementKind* kind) { return &kind->descriptor == &reader.part().kind(); };
    (*std::ranges::find_if(elements, is_its_kind))->build(reader, builder);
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
  for_each(Section::Forces, build_element);
  for_each(Section::Constraints, build_element);
  if (system.parameters.gravity() != 0) register_force(system, {uniform_gravity(system), {ForceKind::Weight}});
  if (world.settings.get(settings_key::gravitation)) {
    register_force(system, {mutual_gravitation(system), {ForceKind::Gravitation}});
  }
  order_forces(system);
  system.size = typical_size(system);
  for_each(Section::Tracks, [&](PartRef ref) { read_track({system, ref}, system); });
  for_each(Section::Halts, [&](PartRef ref) { read_halt({system, ref}, system); });
  for_each(Section::Graphs, [&](PartRef ref) { check_quantities({system, ref}); });
  check_quantities(settings);
  at_place("view", [&] { return PartReader(system, {Section::View}); });
  return built;
}

}  // namespace fb
