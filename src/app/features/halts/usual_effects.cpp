#include "app/features/halts/usual_effects.h"

#include "app/features/halts/stop_when.h"
#include "app/forms/quantity_picker.h"
#include "app/input/new_parts.h"
#include "app/style/label.h"
#include "document/document.h"
#include "document/round_numbers.h"
#include "elements/catalog.h"
#include "model/edits.h"

namespace fb {
namespace {

/// Any other can be chosen in the action's form.
constexpr std::size_t most_links_offered = 6;

void add_switchings(const Document& document, std::vector<UsualEffect>& effects) {
  const World& world = document.world();
  std::vector<PartRef> links;
  for (const Section section : {Section::Constraints, Section::Forces}) {
    for (std::size_t index = 0; index < world.list(section).size(); ++index) {
      const PartRef ref{section, index};
      if (index < most_links_offered || ref == document.selection())
        links.insert(ref == document.selection() ? links.begin() : links.end(), ref);
    }
  }
  for (const PartRef link : links) {
    const std::string name = world.part(link).name();
    const bool is_on = world.part(link).get(key::enabled);
    const QString cut = link.section == Section::Constraints || !ends_of(world.part(link)).empty()
                            ? StopWhen::tr("Cut %1")
                            : StopWhen::tr("Switch off %1");
    if (is_on)
      effects.push_back({cut.arg(to_qt(name)), "cut",
                         [name](World& /*world*/, Part& action) { action.set(action_key::cut, {name}); }});
    if (is_on && link.section == Section::Constraints) continue;
    effects.push_back(
        {StopWhen::tr("Switch on %1").arg(to_qt(name)), "switch", [name, link](World& edited, Part& action) {
           action.set(action_key::join, {name});
           edited.part(link).set(key::enabled, false);
         }});
  }
}

void add_blows(const Document& document, std::size_t body, std::vector<UsualEffect>& effects) {
  using namespace action_key;
  const World& world = document.world();
  const std::string name = world.bodies[body].name();
  const double mass = round_down(document.start().bodies[body].mass);
  effects.push_back({StopWhen::tr("Kick %1…").arg(to_qt(name)), "kick",
                     [=](World& /*world*/, Part& action) {
                       action.set(kick_body, name).set(kick_impulse, {mass, 0.0});
                     },
                     true});
  effects.push_back({StopWhen::tr("Stop %1").arg(to_qt(name)), "stop", [=](World& /*world*/, Part& action) {
                       action.set(set, {{name + ".vx", "0"}, {name + ".vy", "0"}});
                     }});
  for (const Part& other : world.bodies) {
    if (other.name() == name || !moves_freely(other) || world.bodies.size() > 4) continue;
    const Ends pair{name, other.name()};
    effects.push_back(
        {StopWhen::tr("Lock %1 to %2").arg(to_qt(name), to_qt(other.name())), "lock",
         [pair](World& edited, Part& action) {
           const PartRef weld = add_part(
               edited, Part(*find_kind(Section::Constraints, "weld")).set(key::between, pair).set(key::enabled, false));
           action.set(join, {edited.part(weld).name()});
         }});
    effects.push_back({StopWhen::tr("Burst %1 and %2 apart…").arg(to_qt(name), to_qt(other.name())), "burst",
                       [=](World& edited, Part& action) {
                         action.set(burst_between, pair).set(burst_energy, mass);
                         Texts holding;
                         for (const Part& link : edited.constraints) {
                           if (is_tied_to(link, name) && is_tied_to(link, body_at(pair.back())))
                             holding.push_back(link.name());
                         }
                         if (!holding.empty()) action.set(cut, holding);
                       },
                       true});
  }
}

}  // namespace

std::vector<UsualEffect> usual_effects(const Document& document) {
  std::vector<UsualEffect> effects;
  add_switchings(document, effects);
  if (const std::optional<PartRef> body = body_of_interest(document);
      body && moves_freely(document.world().part(*body)))
    add_blows(document, body->index, effects);
  effects.push_back({StopWhen::tr("Something else…"), "moment", [](World& /*world*/, Part& /*action*/) {}, true});
  return effects;
}

PartRef add_action_at(World& world, const Part& moment, const UsualEffect& effect) {
  Part action = Part(action_kind()).set(key::name, noun_name(world, effect.noun)).set(halt_key::count, 1.0);
  moment.for_each_given([&](const Field& field, const Value& value) { action.set_value(field.key, value); });
  effect.give(world, action);
  return add_part(world, action);
}

}  // namespace fb
