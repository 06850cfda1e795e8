#include "elements/system_builder.h"

#include "elements/stand_ins.h"
#include "numerics/tolerances.h"

namespace fb {

std::optional<Material> collision_material(const System& system) {
  using namespace settings_key;
  const Part& settings = system.world.settings;
  if (!settings.get(collisions)) return std::nullopt;
  const auto value = [&](Key<Scalar> key) { return system.parameters.evaluate(settings, key); };
  Material material{{value(collision_friction), value(collision_friction), !settings.has(collision_friction)},
                    value(collision_restitution)};
  if (settings.has(collision_static_friction)) material.friction.at_rest = value(collision_static_friction);
  if (material.friction.at_rest < material.friction.kinetic)
    throw InputError("Static friction cannot be less than kinetic friction.").within("collisions.friction.static");
  if (settings.get(collision_model) == "soft") {
    if (!settings.has(collision_stiffness)) throw InputError("The soft model needs it.").within("collisions.stiffness");
    material.stiffness = value(collision_stiffness);
    material.damping = value(collision_damping);
  }
  return material;
}

void SystemBuilder::add_force(AppliedForce force) {
  System& system = *system_;
  if (const double now = system.start.time; system.is_held_still) {
    force.law = held_still(std::move(force.law), now);
    force.from = force.from <= now && now < force.until ? -infinity : infinity;
    force.until = infinity;
  }
  force.window = system.switch_count++;
  force.switches = {system.switch_count, force.law->switch_count()};
  system.switch_count += force.switches.count;
  system.forces.push_back(std::move(force));
}

void SystemBuilder::add_force(const PartReader& reader, ForceKind kind, std::unique_ptr<const Force> law) {
  AppliedForce force{std::move(law), {kind, reader.ref()}};
  force.from = reader.optional_number(key::from).value_or(-infinity);
  force.until = reader.optional_number(key::until).value_or(infinity);
  if (!system_->acts(reader.ref())) force.from = infinity;
  force.nodes = reader.mentioned();
  add_force(std::move(force));
}

void SystemBuilder::add_burn(std::size_t body, const Burn& burn) {
  if (system_->is_held_still) return;
  Particle& node = system_->nodes[body];
  if (node.burns.empty()) system_->burning.push_back(body);
  node.burns.push_back(burn);
  if (node.mass_at(infinity) <= tolerance::typed_digits * node.mass) {
    throw InputError("The fuel is part of the mass of " + system_->name_of(node.owner) +
                     ", so it must be less than that.")
        .within("fuel");
  }
}

void SystemBuilder::add_constraint(const PartReader& reader, std::unique_ptr<const Constraint> law) {
  if (!system_->acts(reader.ref())) law = released(std::move(law));
  std::vector<RowLaw> rows = law->rows();
  system_->constraints.push_back(
      {std::move(law), reader.ref(), std::move(rows), system_->constraint_row_count(), reader.mentioned()});
}

void SystemBuilder::add_chord(const PartReader& reader, const Anchor& from, const Anchor& to) {
  std::vector<Chord>& chords = system_->chords;
  chords.insert(std::ranges::upper_bound(chords, reader.ref(), {}, &Chord::part), {reader.ref(), from, to});
}

void SystemBuilder::add_solid(const PartReader& reader, const Anchor& from, const Anchor& to) {
  std::optional<Material> material = collision_material(*system_);
  // Contacts know a link by its place in the list, so one that an action may change keeps it.
  const bool is_there = system_->acts(reader.ref());
  if (!reader.part().get(key::solid) || !material || (!is_there && system_->world.actions.empty())) return;
  material->restitution = reader.optional_number(key::contact_restitution).value_or(material->restitution);
  material->damping = reader.optional_number(key::contact_damping).value_or(material->damping);
  if (const auto friction = reader.optional_number(key::contact_friction)) material->friction = {*friction, *friction};
  if (is_there) system_->nodes[from.node].solids.push_back(system_->solids.size());
  if (is_there && to.node != from.node) system_->nodes[to.node].solids.push_back(system_->solids.size());
  system_->solids.push_back({reader.ref(), from, to, *material, is_there});
}

void SystemBuilder::let_overlap(const PartReader& reader, const Anchor& first, const Anchor& second) {
  if (!system_->acts(reader.ref()) || std::max(first.node, second.node) >= system_->body_count()) return;
  system_->exceptions[std::minmax({body_ref(first.node), body_ref(second.node)})].collides = false;
}

}  // namespace fb
