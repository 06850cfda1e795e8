#include "app/features/halts/usual_halts.h"

#include <algorithm>

#include "app/features/halts/stop_when.h"
#include "app/forms/quantity_picker.h"
#include "app/style/label.h"
#include "document/document.h"
#include "elements/catalog.h"
#include "engine/core/system.h"
#include "model/edits.h"

namespace fb {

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
    offer(StopWhen::tr("%1 leaves the track"), on(world.tracks.size() > 1 ? EventKind::LiftOff : EventKind::Leave));
  }
  if (const Particle& shape = document.system()->nodes[body->index]; shape.turning) {
    offer(StopWhen::tr("%1 is at an angle…"), name + ".angle");
    if (!world.tracks.empty() && shape.outline) offer(StopWhen::tr("%1 tips"), on(EventKind::Tip));
    if (!world.tracks.empty() && !shape.outline) offer(StopWhen::tr("%1 starts to roll"), on(EventKind::Stick));
  }
  if (document.start().bodies.at(body->index).velocity.y > 0) offer(StopWhen::tr("%1 is at the top"), when(".vy = 0"));
  offer(StopWhen::tr("%1 comes to rest"), when(".speed = 0"));
  if (world.settings.get(settings_key::collisions)) offer(StopWhen::tr("%1 collides"), on(EventKind::Collide));
  const auto cable = std::ranges::find_if(
      world.constraints, [&](const Part& link) { return can_go_slack(link) && is_tied_to(link, name); });
  if (cable != world.constraints.end()) {
    halts.push_back({StopWhen::tr("%1 goes slack").arg(to_qt(cable->name())),
                     on(EventKind::Slack).set(halt_key::of, cable->name())});
  }
  return halts;
}

}  // namespace fb
