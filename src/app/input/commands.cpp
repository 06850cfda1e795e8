#include "app/input/commands.h"

#include <QClipboard>
#include <QGuiApplication>
#include <algorithm>

#include "app/input/drops.h"
#include "app/input/new_parts.h"
#include "app/input/snapping.h"
#include "app/input/spots.h"
#include "app/style/label.h"
#include "app/view/world_view.h"
#include "compile/compile.h"
#include "document/document.h"
#include "document/fragment.h"
#include "document/playback.h"
#include "document/present_state.h"
#include "document/round_numbers.h"
#include "engine/run/simulation.h"
#include "io/world_file.h"

namespace fb {
namespace {

bool is_listed(const std::optional<PartRef>& part) {
  return part && std::ranges::count(list_sections, part->section) > 0;
}

// The parts that could not do without one that was removed.
QString lost_with(PartRef removed, const World& before, const World& after) {
  constexpr qsizetype most_named = 2;
  QStringList names;
  for (const Section section : list_sections) {
    const std::vector<Part>& kept = after.list(section);
    for (std::size_t index = 0; index < before.list(section).size() && kept.size() < before.list(section).size();
         ++index) {
      const Part& part = before.list(section)[index];
      const bool is_kept =
          part.name().empty() ? std::ranges::count(kept, part) > 0 : after.find(part.name()).has_value();
      if (!is_kept && PartRef{section, index} != removed) names << to_qt(place_of(before, {section, index}));
      if (names.size() > most_named) return Commands::tr("%1 and more").arg(names.first(most_named).join(u", "));
    }
  }
  return names.join(u", ");
}

// The point by which a fragment is placed: its first body, else the end of a link.
std::optional<Vec2> grip_of(const World& fragment) {
  const Snapshot start = Simulation(compile(fragment)).snapshot();
  if (!start.bodies.empty()) return start.bodies.front().position;
  if (!start.links.empty()) return start.links.front().points.front();
  return std::nullopt;
}

}  // namespace

Commands::Commands(Document& document, Playback& playback, WorldView& view)
    : document_(document), playback_(playback), view_(view) {}

void Commands::report(const std::optional<InputError>& refusal) {
  if (refusal) emit message(to_qt(refusal->what()));
}

void Commands::add(const Part& part) { report(add_and_select(document_, part)); }

bool Commands::add_body(BodyForm form, QPointF at) {
  QString remark;
  const std::optional<InputError> refusal = fb::add_body(document_, view_.current_scene(), form, at, remark);
  report(refusal);
  if (!remark.isEmpty()) emit message(remark);
  return !refusal;
}

bool Commands::add_at(Tool tool, QPointF at) {
  const bool is_joint = tool != Tool::Target && tool != Tool::Note;
  if (is_joint) playback_.start_from_here();
  PartRef added;
  const std::optional<InputError> refusal =
      document_.edit(is_joint ? tr("Add joint") : tr("Add annotation"), [&](World& world) {
        const Scene scene = view_.current_scene();
        if (is_joint) {
          added = add_joint(world, scene, tool, at);
          return adopt_velocities(world, Simulation(compile(world)).snapshot());
        }
        Part part(tool == Tool::Target ? target_kind() : note_kind());
        part.set(key::name, noun_name(world, std::string(part.kind().key)))
            .set(key::at, {end_at(world, spot_near(scene, at))});
        if (tool == Tool::Note) part.set(key::text, tr("Note").toStdString());
        added = add_part(world, part);
      });
  report(refusal);
  if (!refusal) tool == Tool::Note ? inspect(added) : document_.select(added);
  return !refusal;
}

void Commands::inspect(std::optional<PartRef> part) {
  document_.select(part);
  emit inspect_requested();
}

void Commands::remove_selection() {
  const std::optional<PartRef> part = document_.selection();
  if (document_.in_gesture() || !part || !is_listed(part)) return;
  const QString name = to_qt(place_of(document_.world(), *part));
  const World before = document_.world();
  const auto refusal = document_.edit(tr("Remove %1").arg(name), [&](World& world) { remove_part(world, *part); });
  report(refusal);
  if (refusal) return;
  const QString others = lost_with(*part, before, document_.world());
  emit removed(others.isEmpty() ? tr("Removed %1").arg(name) : tr("Removed %1, and with it %2").arg(name, others));
}

void Commands::duplicate_selection() {
  const std::optional<PartRef> part = document_.selection();
  if (document_.in_gesture() || !part || !is_listed(part)) return;
  Part twin = document_.world().part(*part);
  if (twin.has(key::body) || twin.name().empty()) {
    // A force on one body, a halt and a graph have no place of their own, so the twin is about the same bodies.
    twin.reset(key::name.name);
    add(twin);
  } else {
    insert(tr("Duplicate"), fragment_of(document_.world(), part), std::nullopt);
  }
}

void Commands::copy_selection() {
  const std::optional<PartRef> part = document_.selection();
  QGuiApplication::clipboard()->setText(to_qt(world_text(fragment_of(document_.world(), part))));
  const bool is_one = part && !document_.world().part(*part).name().empty();
  emit message(is_one ? tr("Copied %1").arg(to_qt(place_of(document_.world(), *part))) : tr("Copied everything"));
}

void Commands::cut_selection() {
  if (!is_listed(document_.selection())) return;
  copy_selection();
  remove_selection();
}

void Commands::paste(std::optional<QPointF> at) {
  if (document_.in_gesture()) return;
  try {
    insert(tr("Paste"), parse_world(QGuiApplication::clipboard()->text().toStdString()), at);
  } catch (const InputError& error) {
    emit message(tr("The clipboard holds no part of a world.\n%1").arg(to_qt(error.what())));
  }
}

void Commands::insert(const QString& label, World fragment, std::optional<QPointF> at) {
  PartRef first;
  const std::optional<InputError> refusal = document_.edit(label, [&](World& world) {
    const Scene scene = view_.current_scene();
    const double step = snap_step(scene.camera);
    if (const std::optional<Vec2> grip = grip_of(fragment)) {
      const Vec2 offset = scene.camera.to_world(at.value_or(free_spot(scene, scene.camera.to_screen(*grip)))) - *grip;
      shift_parts(fragment, {snap_to(offset.x, step), snap_to(offset.y, step)});
    } else if (!fragment.tracks.empty() && std::ranges::count(world.tracks, fragment.tracks.front()) > 0) {
      shift_parts(fragment, {0, 5 * step});
    }
    first = paste_fragment(world, fragment, give_free_color);
  });
  report(refusal);
  if (!refusal) document_.select(first);
}

void Commands::select_next(int step) {
  std::vector<PartRef> parts;
  for (const Section section : named_sections) {
    for (std::size_t index = 0; index < document_.world().list(section).size(); ++index)
      parts.push_back({section, index});
  }
  if (parts.empty()) return;
  if (step < 0) std::ranges::reverse(parts);
  auto next = std::ranges::find(parts, document_.selection().value_or(PartRef{Section::View}));
  if (next != parts.end()) ++next;
  document_.select(next == parts.end() ? parts.front() : *next);
}

}  // namespace fb
