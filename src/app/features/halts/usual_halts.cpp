#include "app/features/halts/usual_halts.h"

#include <algorithm>

#include "app/features/halts/stop_when.h"
#include "app/forms/quantity_picker.h"
#include "app/input/new_parts.h"
#include "app/style/label.h"
#include "document/document.h"
#include "document/pair_edits.h"
#include "elements/catalog.h"
#include "engine/core/system.h"
#include "model/edits.h"

namespace fb {

namespace {

// Each finish is a moment of its own, and the run goes on until the last.
void complete_race(World& world, const Texts& racers) {
  Part& halt = world.halts.back();
  const std::string goal = halt.get(halt_key::when).substr(halt.get(halt_key::when).find(' '));
  std::string paths;
  Texts report;
  for (const std::string& racer : racers) {
    const std::string moment = noun_name(world, racer + "_finishes");
    world.actions.push_back(Part(action_kind())
                                .set(key::name, moment)
                                .set(halt_key::when, racer + ".path" + goal)
                                .set(halt_key::count, 1.0));
    report.push_back("at(" + moment + ", t)");
    paths += (paths.empty() ? "" : ", ") + racer + ".path";
  }
  halt.set(halt_key::when, "min(" + paths + ")" + goal);
  world.settings.set(settings_key::report, report);
}

void add_questions_on_two_bodies(const Document& document, std::vector<UsualHalt>& halts) {
  const World& world = document.world();
  Texts names;
  for (const Part& body : world.bodies) {
    if (moves_freely(body)) names.push_back(body.name());
  }
  if (names.size() < 2 || names.size() > 4 || !world.constraints.empty()) return;
  halts.push_back({StopWhen::tr("Race over a distance…"), names.front() + ".path",
                   [names](World& edited) { complete_race(edited, names); }});
  const auto has_size = [&](const std::string& name) {
    return document.system()->nodes[document.system()->names.at(name).index].reach > 0;
  };
  if (names.size() > 2 || !std::ranges::all_of(names, has_size) || passes_through(world, names[0], names[1])) return;
  halts.push_back(
      {StopWhen::tr("%1 and %2 stick together").arg(to_qt(names[0]), to_qt(names[1])),
       Part(halt_kind()).set(halt_key::on, "collide").set(halt_key::of, names[0]),
       [names, start = document.start()](World& edited) {
         set_pair_rule(edited, {.first = names[0], .second = names[1], .sticks = true});
         const bool is_level = std::ranges::all_of(start.bodies, [](const BodyState& body) {
           return std::abs(body.velocity.y) <= 1e-12 * norm(body.velocity);
         });
         const std::string motion = is_level ? ".vx" : ".speed";
         edited.settings.set(settings_key::report, {names[0] + motion, names[1] + motion, "world.impact_loss"});
       }});
}

}  // namespace

std::vector<UsualHalt> usual_halts(const Document& document) {
  const World& world = document.world();
  std::vector<UsualHalt> halts{{StopWhen::tr("After a time…"), "t"}};
  const std::optional<PartRef> body = body_of_interest(document);
  if (!body) return halts;
  const std::string& name = world.part(*body).name();
  const auto offer = [&](const QString& text, std::variant<Part, std::string> halt) {
    halts.push_back({text.arg(to_qt(name)), std::move(halt)});
  };
  const auto on = [&name](EventKind kind) {
    return Part(halt_kind()).set(halt_key::on, std::string(event_key(kind))).set(halt_key::of, name);
  };
  const auto when = [&name](const char* condition) { return Part(halt_kind()).set(halt_key::when, name + condition); };
  offer(StopWhen::tr("%1 has travelled…"), name + ".path");
  if (world.tracks.empty()) {
    offer(StopWhen::tr("%1 is at height…"), name + ".y");
  } else {
    offer(StopWhen::tr("%1 lands"), on(EventKind::Land));
    offer(StopWhen::tr("%1 leaves the track"), on(EventKind::LiftOff));
  }
  if (const Particle& shape = document.system()->nodes[body->index]; shape.turning) {
    offer(StopWhen::tr("%1 is at an angle…"), name + ".angle");
    if (!world.tracks.empty() && shape.outline) offer(StopWhen::tr("%1 tips"), on(EventKind::Tip));
    if (!world.tracks.empty() && !shape.outline) offer(StopWhen::tr("%1 starts to roll"), on(EventKind::Stick));
  }
  if (document.start().bodies.at(body->index).velocity.y > 0) offer(StopWhen::tr("%1 is at the top"), when(".vy = 0"));
  if (std::ranges::any_of(world.constraints, [&](const Part& link) { return is_tied_to(link, name); }) ||
      !world.tracks.empty() || !world.forces.empty())
    offer(StopWhen::tr("%1 is at the bottom"), when(".vy > 0"));
  offer(StopWhen::tr("%1 comes to rest"), when(".speed = 0"));
  const auto holds_it = [&](const Part& link) { return is_tied_to(link, name); };
  const bool can_swing =
      std::ranges::any_of(world.forces, holds_it) || std::ranges::any_of(world.constraints, holds_it);
  if (can_swing && document.start().bodies.at(body->index).velocity == Vec2{})
    offer(StopWhen::tr("%1 has swung there and back"), when(".speed = 0").set(halt_key::count, 2.0));
  if (world.settings.get(settings_key::collisions) && world.bodies.size() > 1)
    offer(StopWhen::tr("%1 collides"), on(EventKind::Collide));
  add_questions_on_two_bodies(document, halts);
  const auto cable = std::ranges::find_if(
      world.constraints, [&](const Part& link) { return can_go_slack(link) && is_tied_to(link, name); });
  if (cable != world.constraints.end()) {
    halts.push_back({StopWhen::tr("%1 goes slack").arg(to_qt(cable->name())),
                     on(EventKind::Slack).set(halt_key::of, cable->name())});
  }
  return halts;
}

}  // namespace fb
