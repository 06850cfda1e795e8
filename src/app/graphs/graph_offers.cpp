#include "app/graphs/graph_offers.h"

#include <algorithm>

#include "app/document/document.h"
#include "app/graphs/graph_area.h"
#include "app/panels/quantity_picker.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "engine/quantity.h"
#include "model/edits.h"

namespace fb {
namespace {

using GraphOffers = std::vector<std::pair<QString, Part>>;

Part plot_of(Texts formulas) { return Part(plot_kind()).set(graph_key::y, std::move(formulas)); }

/// The selected body, else the first that moves.
std::optional<PartRef> body_of_interest(const Document& document) {
  if (const auto selected = document.selection(); selected && selected->section == Section::Bodies) return selected;
  const auto& bodies = document.world().bodies;
  const auto moving = std::ranges::find_if(bodies, [](const Part& body) { return !body.get(body_key::fixed); });
  return moving != bodies.end() ? document.world().find(moving->name()) : std::nullopt;
}

GraphOffers offers_for_body(const Document& document, PartRef body) {
  const std::string& name = document.world().part(body).name();
  const QString shown = to_qt(name);
  GraphOffers offers{{GraphArea::tr("Position of %1").arg(shown), plot_of({name + ".x", name + ".y"})},
                     {GraphArea::tr("Velocity of %1").arg(shown), plot_of({name + ".vx", name + ".vy"})},
                     {GraphArea::tr("Acceleration of %1").arg(shown), plot_of({name + ".ax", name + ".ay"})},
                     {GraphArea::tr("Path of %1").arg(shown), plot_of({name + ".y"}).set(graph_key::x, name + ".x")}};
  Texts works = quantity_names(*document.system(), body);
  std::erase_if(works, [&name](const std::string& formula) {
    return !formula.ends_with(".work") || std::ranges::count(formula, '.') != 2 || formula == name + ".net.work";
  });
  if (!works.empty()) offers.emplace_back(GraphArea::tr("Work on %1").arg(shown), plot_of(works));
  return offers;
}

std::optional<InputError> add_graph(Document& document, const Part& graph) {
  return document.edit(GraphArea::tr("Add graph"), [&graph](World& world) { add_part(world, graph); });
}

}  // namespace

void offer_graphs(QWidget& anchor, Document& document) {
  const auto body = body_of_interest(document);
  GraphOffers offers = body ? offers_for_body(document, *body) : GraphOffers();
  offers.emplace_back(GraphArea::tr("Energy"), plot_of({"world.kinetic", "world.potential", "world.energy"}));
  if (!document.world().constraints.empty())
    offers.emplace_back(GraphArea::tr("Constraint tracker"), Part(constraint_tracker_kind()));

  QStringList names;
  for (const auto& offer : offers) names.append(offer.first);
  names.append(GraphArea::tr("Another quantity…"));
  offer_choices(anchor, names, -1, [&anchor, &document, offers](int index) {
    if (const auto chosen = static_cast<std::size_t>(index); chosen < offers.size()) {
      add_graph(document, offers[chosen].second);
      return;
    }
    offer_quantities(anchor, document, GraphArea::tr("Add graph"),
                     [&document](const std::string& formula) { return add_graph(document, plot_of({formula})); });
  });
}

}  // namespace fb
