#include <QMenu>
#include <algorithm>
#include <numeric>

#include "app/input/commands.h"
#include "app/input/drops.h"
#include "app/input/new_parts.h"
#include "app/input/snapping.h"
#include "app/style/icons.h"
#include "app/style/label.h"
#include "app/view/world_view.h"
#include "document/document.h"
#include "document/playback.h"
#include "document/round_numbers.h"

namespace fb {

void Commands::pop_up(QMenu* menu, QPointF at) {
  menu->setAttribute(Qt::WA_DeleteOnClose);
  // Its items are about the world as it is now.
  connect(&document_, &Document::world_changed, menu, &QMenu::close);
  menu->popup(view_.viewport()->mapToGlobal(at.toPoint()));
}

void Commands::offer_parts(std::optional<QPointF> at, QPointF menu_at) {
  const Scene scene = view_.current_scene();
  const QPointF pixel = at.value_or(free_spot(scene, scene.camera.viewport().center()));
  const Vec2 point = snapped_point(scene, pixel);
  const double size = round_down(200 / scene.camera.scale());
  auto* menu = new QMenu(&view_);
  const auto offer = [&](Icon icon, const QString& text, const Part& part) {
    menu->addAction(menu_icon(icon), text, this, [this, part] { add(part); });
  };
  menu->addAction(menu_icon(Icon::Body), tr("Add a body"), this, [this, pixel] { add_body(BodyForm::Plain, pixel); });
  menu->addAction(menu_icon(Icon::Cable), tr("Add a pulley"), this,
                  [this, pixel] { report(add_dropped(document_, view_.current_scene(), new_pulley({}), pixel)); });
  offer(Icon::Spring, tr("Add a free spring"), new_launcher(point, size, playback_.recording().natural_rate));
  offer(Icon::Minus, tr("Add a floor"), new_floor(point.y));
  offer(Icon::Track, tr("Add a curve"), new_curve(point, round_down(400 / scene.camera.scale())));
  menu->addAction(menu_icon(Icon::Incline), tr("Build an incline…"), this,
                  [this, point] { emit builder_requested(point); });
  menu->addAction(menu_icon(Icon::Paste), tr("Paste"), this, [this, at] { paste(at); });
  menu->addSeparator();
  menu->addAction(menu_icon(Icon::Settings), tr("World settings"), this,
                  [this] { inspect(PartRef{Section::Settings}); });
  // It is read with nothing selected, and written in the settings.
  menu->addAction(menu_icon(Icon::Help), tr("Description"), this, [this] {
    const bool is_empty = document_.world().settings.get(settings_key::description).empty();
    inspect(is_empty ? std::optional(PartRef{Section::Settings}) : std::nullopt);
  });
  pop_up(menu, menu_at);
}

void Commands::offer_links(std::size_t first, std::size_t second, QPointF menu_at) {
  if (first == second) return;
  const World& world = document_.world();
  const Ends ends{world.bodies.at(first).name(), world.bodies.at(second).name()};
  const double rate = playback_.recording().natural_rate;
  const double distance = norm(document_.start().bodies[first].position - document_.start().bodies[second].position);
  auto* menu = new QMenu(&view_);
  const auto offer = [&](Icon icon, const QString& text, const Part& part) {
    menu->addAction(menu_icon(icon), text, this, [this, part] { add(part); });
  };
  offer(Icon::Spring, tr("Join with a spring"), new_link(world, Tool::Spring, ends, rate));
  offer(Icon::Rod, tr("Join with a rod"), new_link(world, Tool::Rod, ends, rate));
  offer(Icon::Cable, tr("Join with a cable"), new_link(world, Tool::Cable, ends, rate));
  offer(Icon::Force, tr("Inverse-square force"), new_inverse_square(world, ends, distance, rate));
  offer(Icon::Force, tr("Custom force"), new_central_force(world, ends, rate));
  pop_up(menu, menu_at);
}

void Commands::add_joins(QMenu& menu, std::size_t body, QPointF menu_at) {
  constexpr std::size_t most_offered = 4;
  const std::vector<BodyState>& bodies = document_.start().bodies;
  std::vector<std::size_t> others(bodies.size());
  std::iota(others.begin(), others.end(), 0);
  std::erase(others, body);
  std::ranges::stable_sort(others, {},
                           [&](std::size_t other) { return norm(bodies[other].position - bodies[body].position); });
  others.resize(std::min(others.size(), most_offered));
  for (const std::size_t other : others) {
    menu.addAction(menu_icon(Icon::Rod), tr("Join to %1…").arg(to_qt(document_.world().bodies[other].name())), this,
                   [this, body, other, menu_at] { offer_links(body, other, menu_at); });
  }
}

void Commands::offer_actions(QPointF menu_at) {
  const std::optional<PartRef> part = document_.selection();
  if (!part || document_.world().part(*part).name().empty()) {
    offer_parts(std::nullopt, menu_at);
    return;
  }
  auto* menu = new QMenu(&view_);
  menu->addAction(menu_icon(Icon::Settings), tr("Details"), this, [this, part] { inspect(part); });
  if (part->section == Section::Bodies) add_joins(*menu, part->index, menu_at);
  menu->addSeparator();
  menu->addAction(menu_icon(Icon::Plus), tr("Duplicate"), this, &Commands::duplicate_selection);
  menu->addAction(menu_icon(Icon::Copy), tr("Copy"), this, &Commands::copy_selection);
  menu->addAction(menu_icon(Icon::Paste), tr("Paste"), this, [this] { paste(); });
  menu->addAction(menu_icon(Icon::Trash), tr("Remove"), this, &Commands::remove_selection);
  pop_up(menu, menu_at);
}

}  // namespace fb
