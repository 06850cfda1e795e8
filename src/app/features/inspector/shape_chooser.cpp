#include "app/features/inspector/shape_chooser.h"

#include <algorithm>
#include <cmath>

#include "app/forms/entry.h"
#include "app/forms/entry_text.h"
#include "app/forms/field_rules.h"
#include "app/style/chip_group.h"
#include "app/style/label.h"
#include "app/view/world_view.h"
#include "document/document.h"
#include "document/round_numbers.h"
#include "document/track_edits.h"
#include "engine/observe/track_shape.h"
#include "formula/expression.h"
#include "formula/text.h"
#include "model/edits.h"
#include "model/parameters.h"

namespace fb {
namespace {

/// In the order of their chips.
enum class TrackForm { Function, Parametric, Corners, Arc, Segments };

TrackForm form_of(const Part& track) {
  if (track.has(track_key::segments)) return TrackForm::Segments;
  if (track.has(track_key::arc_radius)) return TrackForm::Arc;
  if (track.has(track_key::points)) return TrackForm::Corners;
  return track.has(track_key::x) ? TrackForm::Parametric : TrackForm::Function;
}

/// A few points along what is in view of a track, in its own direction.
std::vector<Vec2> sample_points(const Document& document, std::size_t track, const Box& view) {
  constexpr std::size_t most_pieces = 8;
  const auto lines = track_outline(*document.system(), track, view, norm(view.high - view.low) / 200);
  if (lines.empty()) return {view.low, {view.high.x, view.low.y}};
  const std::vector<Vec2> line = std::ranges::max(lines, {}, std::ranges::size);
  const std::size_t pieces = std::min(line.size() - 1, most_pieces);
  const double step = round_down(norm(view.high - view.low) / 1000);
  std::vector<Vec2> points;
  for (std::size_t index = 0; index <= pieces; ++index) {
    const Vec2 point = line[index * (line.size() - 1) / pieces];
    points.push_back({snap_to(point.x, step), snap_to(point.y, step)});
  }
  if (document.world().tracks[track].get(track_key::flip)) std::ranges::reverse(points);
  return points;
}

/// y(x) keeps its shape as a curve in u. Corners follow a curve roughly, and a formula starts as the line from end to
/// end.
void reshape_track(Part& track, TrackForm form, const std::vector<Vec2>& samples) {
  using namespace track_key;
  const Vec2 first = samples.front();
  const Vec2 last = samples.back();
  const Point span{std::min(first.x, last.x), std::max(first.x, last.x) + (first.x == last.x ? 1 : 0)};
  if (form_of(track) != TrackForm::Function) {
    const double slope = first.x == last.x ? 0 : (last.y - first.y) / (last.x - first.x);
    const std::string rise = slope == 0 ? "" : (slope < 0 ? " - " : " + ") + rounded_text(std::abs(slope)) + " x";
    for (const std::string_view key :
         {x.name, points.name, fillet.name, spline.name, segments.name, origin.name, origin_after.name})
      track.reset(key);
    track.reset_members_of("arc");
    track.set(y, rounded_text(first.y - slope * first.x) + rise).set(range, span);
  }
  if (form == TrackForm::Parametric) {
    track.set(x, "u").set(y, rename_in_formula(track.get(y), "x", "u"));
    if (!track.has(range)) track.set(range, span);
  } else if (form == TrackForm::Corners) {
    Points corners;
    for (const Vec2 point : samples) corners.push_back(to_point(point));
    for (const std::string_view key : {y.name, range.name}) track.reset(key);
    track.set(points, corners);
  } else if (form == TrackForm::Arc) {
    for (const std::string_view key : {y.name, range.name}) track.reset(key);
    const double radius = round_down(std::max(norm(last - first), norm(samples[samples.size() / 2] - first)) / 2);
    const Vec2 bottom = (first + last) / 2;
    track.set(arc_center, {snap_to(bottom.x, radius / 10), snap_to(bottom.y + radius, radius / 10)})
        .set(arc_radius, radius)
        .set(arc_from, "-180°")
        .set(arc_to, "0°");
  } else if (form == TrackForm::Segments) {
    for (const std::string_view key : {y.name, range.name}) track.reset(key);
    const double direction = std::atan2(last.y - first.y, last.x - first.x);
    write_segments(track, std::array{LaidSegment{first, direction, direction, norm(last - first)}}, 0);
  }
}

/// The first formula carries over.
void choose_formula_pair(Part& force, std::size_t pair) {
  const auto& before = force_formula_pairs.at(formula_pair_of(force));
  const Value* first = force.given(before.front());
  const Value kept = first != nullptr ? *first : Value(std::string("0"));
  for (const std::string_view key : before) force.reset(key);
  force.set_value(force_formula_pairs.at(pair).front(), kept);
  force.set_value(force_formula_pairs.at(pair).back(), std::string("0"));
}

void add_chooser(Page& page, const QStringList& names, int current, const std::function<void(World&, int)>& change) {
  auto* chips = new ChipGroup(names);
  QLabel* reason = make_label({}, TextRole::Error);
  page.add(stacked({chips, reason}));
  reason->hide();
  chips->choose(current);
  QObject::connect(chips, &ChipGroup::chosen, chips, [&page, chips, reason, current, change](int index) {
    if (index == current) return;
    const auto error =
        page.document().edit(Page::tr("Change how it is given"), [&](World& world) { change(world, index); });
    show_reason(*reason, error);
    if (error) chips->choose(current);
  });
}

}  // namespace

void add_shape_chooser(Page& page, PartRef ref) {
  const Part& part = page.document().world().part(ref);
  if (ref.section == Section::Tracks && page.view() != nullptr) {
    add_chooser(page,
                {Page::tr("y(x)"), Page::tr("x(u), y(u)"), Page::tr("Points"), Page::tr("Arc"), Page::tr("Segments")},
                static_cast<int>(form_of(part)), [&page, ref](World& world, int form) {
                  if (const std::vector<LaidSegment> laid = segments_of(world, ref.index);
                      static_cast<TrackForm>(form) == TrackForm::Segments && !laid.empty()) {
                    world.part(ref).reset_members_of("arc");
                    return write_segments(world.part(ref), laid, 0);
                  }
                  reshape_track(world.part(ref), static_cast<TrackForm>(form),
                                sample_points(page.document(), ref.index, page.view()->camera().visible()));
                });
  } else if (std::ranges::count(moment_sections, ref.section) > 0) {
    add_chooser(page, {Page::tr("When a condition holds"), Page::tr("On an event")}, part.has(halt_key::on) ? 1 : 0,
                [ref](World& world, int is_event) {
                  using namespace halt_key;
                  Part& moment = world.part(ref);
                  for (const std::string_view key : {when.name, on.name, of.name, halt_key::tolerance.name})
                    moment.reset(key);
                  is_event == 1 ? moment.set(on, world.tracks.empty() ? "collide" : "land") : moment.set(when, "t = 1");
                });
  } else if (part.kind().key == "custom") {
    add_chooser(page, {Page::tr("x, y"), Page::tr("Size, angle"), Page::tr("Along, across")},
                static_cast<int>(formula_pair_of(part)), [ref](World& world, int pair) {
                  choose_formula_pair(world.part(ref), static_cast<std::size_t>(pair));
                });
  }
}

}  // namespace fb
