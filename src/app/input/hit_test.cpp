#include "app/input/hit_test.h"

#include <algorithm>

#include "app/style/theme.h"
#include "app/view/annotations.h"
#include "app/view/painters.h"
#include "app/view/strokes.h"
#include "model/edits.h"

namespace fb {
namespace {

constexpr double finger_reach = touch_target / 2.0 + 2;

bool is_on(const QPolygonF& outline, double thickness, QPointF at) {
  if (outline.size() == 2)
    return distance_to_line(at, {outline.front(), outline.back()}) <= std::max(thickness, finger_reach);
  return outline.containsPoint(at, Qt::OddEvenFill);
}

class Nearest {
 public:
  void offer(const Hit& hit, double distance, double reach = finger_reach) {
    if (!(distance <= reach && distance < distance_)) return;
    distance_ = distance;
    hit_ = hit;
  }
  void offer_line(PartRef part, const QPolygonF& line, QPointF at) {
    for (qsizetype index = 1; index < line.size(); ++index) {
      offer({Handle::Line, part}, distance_to_line(at, {line[index - 1], line[index]}));
    }
  }
  void offer_body(const Scene& scene, std::size_t body, QPointF at) {
    const Disc& disc = scene.discs[body];
    offer({Handle::Body, {Section::Bodies, body}}, length_of(at - disc.centre),
          std::max(finger_reach, disc.radius + 4));
    // Anything smaller that lies on a shape is easier to hit.
    if (is_on(scene.outline_of(body), scene.looks.bodies[body].radius * scene.camera.scale(), at))
      offer({Handle::Body, {Section::Bodies, body}}, finger_reach);
  }

  void offer_bodies(const Scene& scene, QPointF at) {
    for (std::size_t body = 0; body < scene.discs.size(); ++body) offer_body(scene, body, at);
  }

  [[nodiscard]] const std::optional<Hit>& hit() const { return hit_; }

 private:
  std::optional<Hit> hit_;
  double distance_ = infinity;
};

// An end that is on a body is taken for the body, unless its annotation is selected.
void offer_annotations(Nearest& nearest, const Scene& scene, QPointF at) {
  for (std::size_t index = 0; index < scene.world.annotations.size(); ++index) {
    const PartRef part{Section::Annotations, index};
    const Ends ends = ends_of(scene.world.part(part));
    const QPolygonF pixels = ends_on_screen(scene, index);
    for (std::size_t end = 0; end < ends.size(); ++end) {
      const double distance = length_of(at - pixels[static_cast<qsizetype>(end)]);
      if (scene.selection == part) nearest.offer({Handle::Anchor, part, end}, distance - finger_reach, 0);
      if (body_at(ends[end]).empty()) nearest.offer({Handle::Anchor, part, end}, distance + 1);
    }
    if (note_box(scene, index).contains(at)) nearest.offer({Handle::Anchor, part, 0}, finger_reach);
  }
}

void offer_shape_handles(Nearest& nearest, const Scene& scene, QPointF at) {
  if (const std::optional<QRectF> tab = scene.zero_tab())
    nearest.offer({Handle::ZeroLine, {Section::View}},
                  distance_to_line(at, {tab->left() + 10, tab->center().y(), tab->right(), tab->center().y()}));
  const std::optional<ShapeHandles> handles = scene.shape_handles();
  if (!handles || !scene.selection) return;
  nearest.offer({Handle::Turn, *scene.selection}, length_of(at - handles->turn));
  if (handles->spin) nearest.offer({Handle::Spin, *scene.selection}, length_of(at - *handles->spin));
  if (handles->size) nearest.offer({Handle::Size, *scene.selection}, length_of(at - *handles->size) + 4);
}

void offer_handles(Nearest& nearest, const Scene& scene, QPointF at) {
  for (std::size_t body = 0; body < scene.discs.size() && scene.editable; ++body) {
    const std::optional<QPointF> tip = scene.velocity_tip(body);
    // The handle of a short arrow must not take a press on the body itself.
    if (!tip || !scene.looks.bodies[body].free || length_of(at - scene.discs[body].centre) <= scene.discs[body].radius)
      continue;
    nearest.offer({Handle::VelocityTip, {Section::Bodies, body}}, length_of(at - *tip));
  }
  const QPolygonF corners = scene.corners();
  for (qsizetype index = 0; index < corners.size() && scene.selection; ++index) {
    nearest.offer({Handle::Corner, *scene.selection, static_cast<std::size_t>(index)}, length_of(at - corners[index]));
  }
  for (const LinkState& link : scene.snapshot.links) {
    if (is_joint(link.shape)) {
      nearest.offer({Handle::Line, link.part}, length_of(at - scene.camera.to_screen(link.points.front())),
                    finger_reach / 2);
      continue;
    }
    const std::vector<std::optional<std::size_t>> bodies = scene.bodies_on(link);
    const std::size_t ends = link.shape == LinkShape::Plate ? 1 : bodies.size();
    for (std::size_t end = 0; end < ends; ++end) {
      const bool is_pulley = end > 0 && end + 1 < ends;
      if (bodies[end]) continue;
      nearest.offer({Handle::Anchor, link.part, end},
                    length_of(at - (link.course.empty() ? scene.route_of(link)[static_cast<qsizetype>(end)]
                                                        : scene.camera.to_screen(link.points[end]))),
                    is_pulley ? 1.5 * finger_reach : finger_reach);
    }
  }
}

}  // namespace

std::optional<std::size_t> body_at(const Scene& scene, QPointF at) {
  Nearest nearest;
  nearest.offer_bodies(scene, at);
  const std::optional<Hit>& hit = nearest.hit();
  return hit ? std::optional(hit->part.index) : std::nullopt;
}

std::vector<std::size_t> bodies_at(const Scene& scene, QPointF at) {
  std::vector<std::size_t> bodies;
  for (std::size_t body = 0; body < scene.discs.size(); ++body) {
    Nearest alone;
    alone.offer_body(scene, body, at);
    if (alone.hit()) bodies.push_back(body);
  }
  return bodies;
}

std::optional<Hit> handle_of_selection(const Scene& scene, DragKind kind) {
  if (!scene.selection) return std::nullopt;
  const PartRef part = *scene.selection;
  if (part.section == Section::Bodies) {
    return Hit{kind == DragKind::Held && scene.velocity_tip(part.index) ? Handle::VelocityTip : Handle::Body, part};
  }
  if (part.section == Section::Annotations)
    return Hit{Handle::Anchor, part, ends_of(scene.world.part(part)).size() - 1};
  const auto link = std::ranges::find(scene.snapshot.links, part, &LinkState::part);
  if (link == scene.snapshot.links.end()) return std::nullopt;
  const std::vector<std::optional<std::size_t>> bodies = scene.bodies_on(*link);
  for (std::size_t end = 0; end < bodies.size(); ++end) {
    if (!bodies[end]) return Hit{Handle::Anchor, part, end};
  }
  return std::nullopt;
}

std::optional<Hit> hit_test(const Scene& scene, QPointF at) {
  Nearest nearest;
  nearest.offer_bodies(scene, at);
  offer_handles(nearest, scene, at);
  offer_shape_handles(nearest, scene, at);
  offer_annotations(nearest, scene, at);
  if (nearest.hit()) return nearest.hit();
  for (const LinkState& link : scene.snapshot.links) nearest.offer_line(link.part, scene.route_of(link), at);
  for (std::size_t index = 0; index < scene.world.annotations.size(); ++index)
    nearest.offer_line({Section::Annotations, index}, ends_on_screen(scene, index), at);
  for (std::size_t track = 0; track < scene.world.tracks.size(); ++track) {
    for (const QPolygonF& piece : track_on_screen(scene, track))
      nearest.offer_line({Section::Tracks, track}, piece, at);
  }
  return nearest.hit();
}

}  // namespace fb
