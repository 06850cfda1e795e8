#include "app/features/doubts/doubts.h"

#include <QCoreApplication>
#include <algorithm>

#include "app/forms/field_rules.h"
#include "app/forms/quantity_words.h"
#include "app/forms/world_effects.h"
#include "app/input/new_parts.h"
#include "app/input/snapping.h"
#include "app/style/label.h"
#include "app/view/strokes.h"
#include "app/view/world_view.h"
#include "document/pair_edits.h"
#include "document/recording.h"
#include "document/round_numbers.h"
#include "engine/core/system.h"
#include "engine/observe/track_shape.h"
#include "model/edits.h"

namespace fb {
namespace {

struct Doubts {
  Q_DECLARE_TR_FUNCTIONS(Doubts)
};

constexpr std::size_t most_bodies_watched = 12;

QString opening_name(const Part& part) {
  QString name = spoken_name(part.name());
  if (name != to_qt(part.name())) name.front() = name.front().toUpper();
  return name;
}

bool are_kept_apart_by_design(const World& world, const Recording& recording, std::size_t first, std::size_t second) {
  const std::string& a = world.bodies[first].name();
  const std::string& b = world.bodies[second].name();
  const auto joins_them = [&](const Part& link) { return is_tied_to(link, a) && is_tied_to(link, b); };
  const auto is_their_impact = [&](const Event& event) {
    return event.other && event.other->section == Section::Bodies && event.subject.section == Section::Bodies &&
           std::minmax(event.subject.index, event.other->index) == std::minmax(first, second);
  };
  return passes_through(world, a, b) || std::ranges::any_of(world.constraints, joins_them) ||
         std::ranges::any_of(world.forces, joins_them) || std::ranges::any_of(recording.events, is_their_impact);
}

bool come_within(const std::vector<Vec2>& first, const std::vector<Vec2>& second, double distance) {
  if (first.empty() || first.size() != second.size() || norm(first[0] - second[0]) < distance) return false;
  for (std::size_t sample = 1; sample < first.size(); ++sample) {
    if (distance_to_line({}, {on_screen(first[sample - 1] - second[sample - 1]),
                              on_screen(first[sample] - second[sample])}) < distance)
      return true;
  }
  return false;
}

void find_passings(const Document& document, const Recording& recording, const WorldView& view,
                   std::vector<Doubt>& doubts) {
  const Scene scene = view.current_scene();
  const World& world = document.world();
  if (world.settings.get(settings_key::gravitation)) return;
  const auto size_of = [&](std::size_t body) {
    const Vec2 box = scene.system.parameters.evaluate(world.bodies[body], body_key::size);
    return std::max(std::min(box.x, box.y) / 2, scene.discs[body].radius / scene.camera.scale());
  };
  for (std::size_t first = 0; first < world.bodies.size(); ++first) {
    for (std::size_t second = first + 1; second < world.bodies.size(); ++second) {
      if (!scene.looks.bodies[first].free || !scene.looks.bodies[second].free ||
          are_kept_apart_by_design(world, recording, first, second) ||
          !come_within(recording.trails[first], recording.trails[second], 0.7 * (size_of(first) + size_of(second))))
        continue;
      doubts.push_back({Doubts::tr("%1 and %2 pass through each other.")
                            .arg(opening_name(world.bodies[first]), spoken_name(world.bodies[second].name())),
                        Doubts::tr("Make them collide"), [&document, &view](World& edited) {
                          edited.settings.set(settings_key::collisions, true).reset(settings_key::bodies_collide.name);
                          give_points_their_drawn_size(edited, document, view);
                        }});
    }
  }
}

void find_wheels_that_slide(const Document& document, std::vector<Doubt>& doubts) {
  const World& world = document.world();
  for (std::size_t index = 0; index < world.bodies.size(); ++index) {
    const Part& body = world.bodies[index];
    const Particle& node = document.system()->nodes[index];
    const std::optional<PartRef> track = world.find(body.get(placing_key::on));
    const auto is_rough = [](const Part& part) {
      return part.has(key::kinetic_friction) || part.has(key::static_friction);
    };
    if (!track || !node.turning || node.outline || !body.get(body_key::turns) || !moves_freely(body) ||
        is_wire(world.part(*track)) || is_rough(body) || is_rough(world.part(*track)) ||
        (norm(document.start().bodies[index].acceleration) < 1e-9 &&
         norm(document.start().bodies[index].velocity) == 0))
      continue;
    doubts.push_back({Doubts::tr("%1 slides without rolling, as %2 is smooth.")
                          .arg(opening_name(body), spoken_name(world.part(*track).name())),
                      Doubts::tr("Make it rough"),
                      [track = *track](World& edited) { edited.part(track).set(key::kinetic_friction, 1.0); }});
  }
}

bool stands_on_a_corner(const System& system, std::size_t body, const BodyState& state) {
  const std::vector<Vec2> corners = corners_of(system, body, state);
  for (std::size_t track = 0; track < system.world.tracks.size(); ++track) {
    if (!acts_on(system.world.tracks[track], system.world.bodies[body])) continue;
    for (const Vec2 corner : corners) {
      const std::optional<TrackPoint> foot = nearest_on_track(system, track, corner, 1e-3 * system.nodes[body].reach);
      const Vec2 normal = foot ? turned(foot->normal, -state.angle) : Vec2{};
      if (std::abs(normal.x * normal.y) > 0.02) return true;
    }
  }
  return false;
}

// A textbook's block is a point that follows the track. One that has a size and cannot turn does not.
void find_blocks_on_corners(const Document& document, const Recording& recording, std::vector<Doubt>& doubts) {
  constexpr std::size_t most_samples = 100;
  for (std::size_t index = 0; index < document.world().bodies.size(); ++index) {
    const Part& body = document.world().bodies[index];
    if (!body.has(body_key::size) || body.get(body_key::turns) || !moves_freely(body)) continue;
    const std::vector<Vec2>& trail = recording.trails[index];
    BodyState state = document.start().bodies[index];
    bool is_tilted = false;
    for (std::size_t sample = 0; sample < trail.size() && !is_tilted; sample += 1 + trail.size() / most_samples) {
      state.position = trail[sample];
      is_tilted = stands_on_a_corner(*document.system(), index, state);
    }
    if (!is_tilted) continue;
    doubts.push_back(
        {Doubts::tr("%1 cannot turn with the track, and rides on a corner.").arg(opening_name(body)),
         Doubts::tr("Make it a point"), [index](World& edited) {
           set_field(edited, {Section::Bodies, index}, *body_kind().field(body_key::shape.name), std::nullopt);
           for (const std::string_view key : {body_key::turns.name, body_key::angle.name})
             edited.bodies[index].reset(key);
         }});
  }
}

// It lands on one surface while it is running along another.
void find_jolts(const Document& document, const Recording& recording, std::vector<Doubt>& doubts) {
  const World& world = document.world();
  if (world.settings.has(settings_key::corners)) return;
  for (const Event& event : recording.events) {
    if (event.kind != EventKind::Land || !event.rebound || event.subject.section != Section::Bodies) continue;
    const Rebound& jolt = *event.rebound;
    const Part& body = world.part(event.subject);
    const double slowing = norm(jolt.subject_after) / norm(jolt.subject_before);
    if (!(slowing > 0.3 && slowing < 0.999) || (body.has(body_key::shape) && body.get(body_key::turns))) continue;
    const double reach = document.system()->nodes[event.subject.index].reach + 1e-3 * document.system()->nominal_length;
    const Vec2 heading = direction(jolt.subject_before);
    for (std::size_t track = 0; track < world.tracks.size(); ++track) {
      const std::optional<TrackPoint> left =
          nearest_on_track(*document.system(), track, jolt.point - 3 * reach * heading, 2 * reach);
      if (!left || std::abs(dot(left->normal, heading)) > 1e-2) continue;
      doubts.push_back({Doubts::tr("%1 loses speed where it strikes a sharp corner.").arg(opening_name(body)),
                        Doubts::tr("Keep its speed"),
                        [](World& edited) { edited.settings.set(settings_key::corners, "smooth"); }});
      return;
    }
  }
}

void find_endless_falls(const Document& document, const Recording& recording, const WorldView& view,
                        std::vector<Doubt>& doubts) {
  const World& world = document.world();
  const auto awaits_landing = [](const Part& halt) { return halt.get(halt_key::on) == "land"; };
  const auto is_endless = [](const Surface& surface) { return !is_finite(surface.track.bounds().high); };
  if (!recording.stops.empty() || document.system()->parameters.gravity() <= 0 ||
      std::ranges::none_of(world.halts, awaits_landing) || std::ranges::any_of(document.system()->surfaces, is_endless))
    return;
  Box drawn;
  for (const BodyState& body : document.start().bodies)
    drawn.include(body.position - Vec2{0, 100 / view.camera().scale()});
  for (const Surface& surface : document.system()->surfaces) {
    for (const Vec2 end : surface.track.free_ends()) drawn.include(end);
  }
  doubts.push_back({Doubts::tr("Nothing lands, so the run never stops."), Doubts::tr("Add a floor"),
                    [height = snap_to(drawn.low.y, snap_step(view.camera()))](World& edited) {
                      add_part(edited, new_floor(height).set(key::name, noun_name(edited, "floor")));
                    }});
}

}  // namespace

std::vector<Doubt> doubts_about(const Document& document, const Recording& recording, const WorldView& view) {
  std::vector<Doubt> doubts;
  const std::size_t bodies = document.world().bodies.size();
  if (bodies == 0 || bodies > most_bodies_watched || recording.trails.size() != bodies) return doubts;
  find_passings(document, recording, view, doubts);
  find_wheels_that_slide(document, doubts);
  find_blocks_on_corners(document, recording, doubts);
  find_jolts(document, recording, doubts);
  find_endless_falls(document, recording, view, doubts);
  return doubts;
}

}  // namespace fb
