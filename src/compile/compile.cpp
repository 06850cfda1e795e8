#include "compile/compile.h"

#include <algorithm>

#include <tuple>
#include "compile/actions.h"
#include "compile/equilibrium.h"
#include "compile/groups.h"
#include "compile/materials.h"
#include "compile/placing.h"
#include "compile/shapes.h"
#include "compile/slips.h"
#include "compile/tracks.h"
#include "compile/triggers.h"
#include "compile/world_parts.h"
#include "elements/forces/gravity.h"
#include "engine/observe/quantity.h"
#include "formula/text.h"
#include "model/edits.h"
#include "model/given_values.h"
#include "model/lesson_kinds.h"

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

void check_annotation(const PartReader& reader) {
  const Part& part = reader.part();
  at_place(std::string(key_of_ends(part).name), [&] {
    if (&part.kind() == &protractor_kind() && ends_of(part).size() != 3)
      throw InputError("It needs exactly three ends.");
    for (const End& end : ends_of(part)) {
      if (std::holds_alternative<Rim>(end)) throw InputError("Only a cable can go round a rim.");
      if (const auto* name = std::get_if<std::string>(&end)) std::ignore = reader.anchor_named(*name);
      if (const auto* point = std::get_if<Point>(&end))
        std::ignore = reader.system().parameters.evaluate(*point, dimension::length);
    }
  });
}

void check_slider(const System& system, const Parameter& parameter) {
  const auto bound = [&](const std::optional<Scalar>& scalar, const std::string& place, double fallback) {
    return scalar ? at_place(place, [&] { return system.parameters.evaluate_as(parameter.name, *scalar); }) : fallback;
  };
  if (bound(parameter.min, "min", -infinity) > bound(parameter.max, "max", infinity)) {
    throw InputError("Its min is greater than its max.");
  }
  at_place("step", [&] { return steps_of(system.world, system.parameters, parameter); });
}

void check_lesson_sliders(const World& world) {
  for (const std::string& name : world.settings.get(lesson_key::sliders)) {
    const auto slider = std::ranges::find(world.parameters, name, &Parameter::name);
    if (slider == world.parameters.end()) {
      Texts names;
      for (const Parameter& parameter : world.parameters) names.push_back(parameter.name);
      throw InputError("There is no parameter " + in_quotes(name) + "." + did_you_mean(name, names));
    }
    if (!slider->min || !slider->max)
      throw InputError("The parameter " + name + " needs a min and a max to be a slider.");
  }
}

/// What every later system of a world takes from the first, so that a run's state fits them all.
struct FirstSystem {
  World world;
  std::vector<const ElementKind*> kinds;
  Motion drawn;  ///< of the bodies and their angles, from which lengths that are not given are measured
  Motion start;  ///< the same, unless the world starts in equilibrium
  std::vector<Neighbourhood> places;
};

void copy_bodies(const Motion& from, std::size_t count, Motion& to) {
  to.time = from.time;
  std::copy_n(from.phase.begin(), 2 * count, to.phase.begin());
}

/// The stages of compiling, in their order.
class Stages {
 public:
  Stages(System& system, std::span<const ElementKind* const> kinds)
      : system_(system), kinds_(kinds), builder_(system) {}

  void add_names() {
    system_.names.reserve(system_.world.bodies.size() + system_.world.forces.size() + system_.world.constraints.size());
    for (const Section section : list_sections) {
      for_each(section, [&](PartRef ref) {
        if (system_.world.part(ref).has(key::name)) at_place("name", [&] { register_name(system_, ref); });
      });
    }
    system_.live_parameters = live_parameters_of(system_);
  }

  void add_bodies() {
    const PartReader settings(system_, {Section::Settings});
    read_settings(settings, system_);
    for_each(Section::Bodies, [&](PartRef ref) { read_body({system_, ref}, system_); });
    for_each(Section::Bodies, [&](PartRef ref) {
      PartReader reader(system_, ref);
      read_shape(reader, system_);
      read_path(reader, system_);
    });
    read_pair_exceptions(settings, system_);
  }

  // A constraint that an action has joined is built on the bodies as they were then.
  void add_elements() {
    const Motion drawn = system_.start;
    for (const auto stage : {&ElementKind::prepare, &ElementKind::build}) {
      for (const Section section : {Section::Forces, Section::Constraints}) {
        for_each(section, [&](PartRef ref) {
          const auto joined = system_.alterations.joined_in.find(ref);
          const bool is_joined = joined != system_.alterations.joined_in.end();
          if (is_joined) copy_bodies(*joined->second, drawn.size(), system_.start);
          run_kind(ref, stage);
          if (is_joined) copy_bodies(drawn, drawn.size(), system_.start);
        });
      }
    }
    if (system_.parameters.gravity() != 0) builder_.add_force({uniform_gravity(system_), {ForceKind::Weight}});
    if (system_.world.settings.get(settings_key::gravitation))
      builder_.add_force({mutual_gravitation(system_), {ForceKind::Gravitation}});
    measure_nodes(system_);
    system_.nodes.shrink_to_fit();
    system_.chords.shrink_to_fit();
  }

  void add_tracks(const std::vector<Neighbourhood>& places) {
    for_each(Section::Tracks, [&](PartRef ref) { read_track({system_, ref}, places, system_); });
    order_forces(system_);
  }

  void add_triggers() {
    for_each(Section::Annotations, [&](PartRef ref) { check_annotation({system_, ref}); });
    for_each(Section::Halts, [&](PartRef ref) { system_.halts.push_back(read_trigger({system_, ref})); });
    for_each(Section::Actions, [&](PartRef ref) { system_.actions.push_back(read_action({system_, ref})); });
  }

  void check_the_rest() {
    for_each(Section::Graphs, [&](PartRef ref) { check_quantities({system_, ref}); });
    check_quantities({system_, {Section::Settings}});
    for_each(Section::Questions, [&](PartRef ref) { check_quantities({system_, ref}); });
    at_place("lesson", [&] { at_place("sliders", [&] { check_lesson_sliders(system_.world); }); });
    at_place("view", [&] { return PartReader(system_, {Section::View}); });
    std::ranges::move(likely_slips(system_), std::back_inserter(system_.warnings));
    std::ranges::move(check_live_parameters(system_), std::back_inserter(system_.warnings));
  }

 private:
  template <class Step>
  void for_each(Section section, const Step& step) {
    for (std::size_t index = 0; index < system_.world.list(section).size(); ++index) {
      const PartRef ref{section, index};
      at_place(place_of(system_.world, ref), [&] { step(ref); });
    }
  }

  void run_kind(PartRef ref, void (*ElementKind::*stage)(PartReader&, SystemBuilder&)) {
    const auto is_its_kind = [&](const ElementKind* kind) {
      return &kind->descriptor == &system_.world.part(ref).kind();
    };
    const auto step = (*std::ranges::find_if(kinds_, is_its_kind))->*stage;
    if (step == nullptr) return;
    PartReader reader(system_, ref);
    step(reader, builder_);
  }

  System& system_;
  std::span<const ElementKind* const> kinds_;
  SystemBuilder builder_;
};

void build_again(const FirstSystem& first, System& system) {
  Stages stages(system, first.kinds);
  stages.add_names();
  stages.add_bodies();
  copy_bodies(first.drawn, first.drawn.size(), system.start);
  stages.add_elements();
  stages.add_tracks(first.places);
  if (system.is_held_still) {
    for (std::size_t node = 0; node < system.start.size(); ++node) system.start.velocity(node) = {};
    return;
  }
  stages.add_triggers();
  copy_bodies(first.start, first.drawn.size(), system.start);
}

void allow_alterations(const std::shared_ptr<const FirstSystem>& first, System& system) {
  system.altered = [first](Alterations alterations) {
    auto later = std::make_shared<System>(first->world, std::move(alterations));
    build_again(*first, *later);
    allow_alterations(first, *later);
    return later;
  };
}

}  // namespace

std::shared_ptr<const System> compile(const World& world) { return compile(world, element_kinds()); }

std::shared_ptr<const System> compile(const World& world, std::span<const ElementKind* const> kinds) {
  const auto built = std::make_shared<System>(world);
  System& system = *built;
  name_unnamed_parts(system.world);
  for (const Parameter& parameter : world.parameters)
    at_place("parameter " + parameter.name, [&] { check_slider(system, parameter); });
  Stages stages(system, kinds);
  stages.add_names();
  stages.add_bodies();
  place_bodies(system);
  const Motion drawn = system.start;
  stages.add_elements();
  const std::vector<Neighbourhood> places = starting_places(system);
  stages.add_tracks(places);
  stages.add_triggers();
  stages.check_the_rest();
  const bool settles = world.settings.get(settings_key::start) == "equilibrium";
  if (!settles && world.actions.empty()) return built;
  const auto first =
      std::make_shared<FirstSystem>(FirstSystem{system.world, {kinds.begin(), kinds.end()}, drawn, {}, places});
  if (settles) {
    System still(system.world);
    still.is_held_still = true;
    build_again(*first, still);
    start_in_equilibrium(still, system);
  }
  first->start = system.start;
  allow_alterations(first, system);
  return built;
}

}  // namespace fb
