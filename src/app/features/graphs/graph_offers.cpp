#include "app/features/graphs/graph_offers.h"

#include <algorithm>
#include <iterator>

#include "app/features/graphs/graph_area.h"
#include "app/forms/quantity_picker.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "document/document.h"
#include "engine/observe/quantity.h"
#include "io/report.h"
#include "model/edits.h"

namespace fb {
namespace {

Part plot_of(Texts formulas) { return Part(plot_kind()).set(graph_key::y, std::move(formulas)); }

GraphOffers offers_for_body(const Document& document, PartRef body) {
  const std::string& name = document.world().part(body).name();
  const QString shown = to_qt(name);
  GraphOffers offers{{GraphArea::tr("Position of %1").arg(shown), plot_of({name + ".x", name + ".y"})},
                     {GraphArea::tr("Velocity of %1").arg(shown), plot_of({name + ".vx", name + ".vy"})},
                     {GraphArea::tr("Speed of %1").arg(shown), plot_of({name + ".speed"})},
                     {GraphArea::tr("Acceleration of %1").arg(shown), plot_of({name + ".ax", name + ".ay"})},
                     {GraphArea::tr("Momentum of %1").arg(shown), plot_of({name + ".px", name + ".py"})},
                     {GraphArea::tr("Path of %1").arg(shown), plot_of({name + ".y"}).set(graph_key::x, name + ".x")}};
  Texts works = quantity_names(*document.system(), body);
  if (std::ranges::count(works, name + ".omega") > 0) {
    offers.emplace_back(GraphArea::tr("Angle of %1").arg(shown), plot_of({name + ".angle"}));
    offers.emplace_back(GraphArea::tr("Angular velocity of %1").arg(shown), plot_of({name + ".omega"}));
  }
  std::erase_if(works, [&name](const std::string& formula) {
    return !formula.ends_with(".work") || std::ranges::count(formula, '.') != 2 || formula == name + ".net.work";
  });
  if (!works.empty()) offers.emplace_back(GraphArea::tr("Work on %1").arg(shown), plot_of(works));
  return offers;
}

/// Graphs that are read together.
struct GraphPreset {
  QString name;
  std::vector<Texts> graphs;
};

std::vector<GraphPreset> presets_for(const World& world, std::optional<PartRef> body) {
  if (!body) return {};
  const std::string& name = world.part(*body).name();
  std::vector<GraphPreset> presets{
      {GraphArea::tr("Motion of %1: x, v and a").arg(to_qt(name)),
       {{name + ".x", name + ".y"}, {name + ".vx", name + ".vy"}, {name + ".ax", name + ".ay"}}}};
  GraphPreset& momentum = presets.emplace_back(GraphPreset{GraphArea::tr("Momentum of each and of all"), {}});
  for (const std::string member : {".px", ".py"}) {
    Texts& curves = momentum.graphs.emplace_back();
    for (const std::string& each : first_moving_bodies(world, 4)) curves.push_back(each + member);
    curves.push_back("world" + member);
  }
  return presets;
}

std::optional<InputError> add_graph(Document& document, const Part& graph) {
  return document.edit(GraphArea::tr("Add graph"), [&graph](World& world) { add_part(world, graph); });
}

}  // namespace

GraphOffers graphs_of(const Document& document, PartRef part) {
  if (part.section == Section::Bodies) return offers_for_body(document, part);
  if (part.section != Section::Forces && part.section != Section::Constraints) return {};
  const std::string& name = document.world().part(part).name();
  const Texts known = quantity_names(*document.system(), part);
  GraphOffers offers;
  for (const auto& [member, title] : {std::pair(".tension", GraphArea::tr("Tension in %1")),
                                      std::pair(".extension", GraphArea::tr("Extension of %1")),
                                      std::pair(".compression", GraphArea::tr("Compression of %1")),
                                      std::pair(".energy", GraphArea::tr("Energy in %1"))}) {
    if (std::ranges::count(known, name + member) > 0)
      offers.emplace_back(title.arg(to_qt(name)), plot_of({name + member}));
  }
  return offers;
}

void offer_graphs(QWidget& anchor, Document& document) {
  const auto selected = document.selection();
  const auto body = body_of_interest(document);
  GraphOffers offers = selected ? graphs_of(document, *selected) : GraphOffers();
  if (body && body != selected) std::ranges::move(graphs_of(document, *body), std::back_inserter(offers));
  offers.emplace_back(GraphArea::tr("Energy"), plot_of({"world.kinetic", "world.potential", "world.energy"}));
  if (!document.world().constraints.empty() || !document.world().tracks.empty())
    offers.emplace_back(GraphArea::tr("Constraint tracker"), Part(constraint_tracker_kind()));

  QStringList names;
  for (const auto& offer : offers) names.append(offer.first);
  const std::vector<GraphPreset> presets = presets_for(document.world(), body);
  for (const GraphPreset& preset : presets) names.append(preset.name);
  names.append(GraphArea::tr("Another quantity…"));
  offer_choices(anchor, names, -1, [&anchor, &document, offers, presets](int index) {
    if (const auto chosen = static_cast<std::size_t>(index); chosen < offers.size()) {
      add_graph(document, offers[chosen].second);
      return;
    }
    if (const std::size_t chosen = static_cast<std::size_t>(index) - offers.size(); chosen < presets.size()) {
      document.edit(presets[chosen].name, [&](World& world) {
        for (const Texts& curves : presets[chosen].graphs) add_part(world, plot_of(curves));
      });
      return;
    }
    offer_quantities(anchor, document, GraphArea::tr("Add graph"),
                     [&document](const std::string& formula) { return add_graph(document, plot_of({formula})); });
  });
}

}  // namespace fb
