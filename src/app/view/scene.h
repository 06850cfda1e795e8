#pragma once

#include <QPolygonF>
#include <optional>
#include <vector>

#include "app/view/camera.h"
#include "app/view/looks.h"
#include "engine/core/snapshot.h"
#include "model/edits.h"

namespace fb {

struct System;

struct Disc {
  QPointF centre;
  double radius = 0;
};

/// Pixels for each unit.
struct ArrowScales {
  double force = 1;
  double velocity = 1;
};

/// An angle to mark in the world, between two directions from a point.
struct AngleMark {
  Vec2 vertex;
  Vec2 from;
  Vec2 to;
  QColor color;
  double radius = 0;  ///< of its arc, in pixels
  bool with_rays = false;
  QString name;  ///< of the parameter that sets it, if any

  /// Anticlockwise, within ±180.
  [[nodiscard]] double degrees() const;
  [[nodiscard]] QString label() const;
};

/// Where a selected shape is turned, resized and set spinning.
struct ShapeHandles {
  /// How far round the body the spin's handle goes for each radian a second.
  static constexpr double sweep_per_spin = 0.2;

  QPointF centre;
  double orbit = 0;  ///< the radius on which `turn` and `spin` move
  QPointF turn;
  std::optional<QPointF> size;
  std::optional<QPointF> spin;
  double spin_sweep = 0;
};

/// One instant laid out in pixels: what painting and hit testing share. It refers to its world, so it is short-lived.
struct Scene {
  /// `marker_size` scales the discs that stand for points.
  Scene(const World& shown_world, const Looks& shown_looks, const System& shown_system, const Snapshot& instant,
        const Camera& shown_camera, double marker_size = 1);

  const World& world;
  const Looks& looks;
  const Theme& colors;
  const System& system;
  const Snapshot& snapshot;
  Camera camera;
  double marker_scale;
  /// By body. A point is drawn as a disc, lifted so that it rests on a surface rather than in it.
  std::vector<Disc> discs;

  ArrowScales scales;
  std::optional<PartRef> selection;
  std::optional<ForceLabel> highlighted_force;
  std::vector<PartRef> culprits;
  std::vector<AngleMark> angles;
  /// While paused, velocity arrows have handles.
  bool editable = false;
  std::optional<double> energy_zero;  ///< the height of the line, if it is shown
  std::vector<Dimension> withheld;    ///< no label gives a value of these

  [[nodiscard]] bool withholds(Dimension dimension) const { return std::ranges::count(withheld, dimension) > 0; }

  [[nodiscard]] bool is_selected(std::size_t body) const { return selection == PartRef{Section::Bodies, body}; }
  /// Whether a body has a size and an angle, and so is drawn as it is, with its forces where they act.
  [[nodiscard]] bool has_shape(std::size_t body) const;
  /// Empty for a body that is round.
  [[nodiscard]] QPolygonF outline_of(std::size_t body) const;
  [[nodiscard]] bool is_body_in_view(std::size_t body) const;
  [[nodiscard]] bool is_culprit(PartRef part) const;
  [[nodiscard]] bool is_in_view(const Disc& disc) const;
  /// Whether one of a body's "show" options applies. In a crowd only those set by hand or of the selected body do.
  [[nodiscard]] bool shows(std::size_t body, ShowOption BodyLook::*option) const;
  /// The tip of a body's velocity arrow, if the arrow is shown and reaches out of the body.
  [[nodiscard]] std::optional<QPointF> velocity_tip(std::size_t body) const;
  /// For each of a link's points, the body there, or nothing for a fixed point.
  [[nodiscard]] std::vector<std::optional<std::size_t>> bodies_on(const LinkState& link) const;
  /// A link's points, at the centres of the discs that it joins.
  [[nodiscard]] QPolygonF route_of(const LinkState& link) const;
  /// The points by which the selection is reshaped: the corners of a track, or the tip of a free spring.
  [[nodiscard]] QPolygonF corners() const;
  [[nodiscard]] std::optional<ShapeHandles> shape_handles() const;
  /// The tab by which the zero of energy is dragged, if it is in view.
  [[nodiscard]] std::optional<QRectF> zero_tab() const;
  /// Where a body, a mark or a fixed point is at this instant.
  [[nodiscard]] Vec2 place_of(const End& end) const;

 private:
  void keep_ropes_parallel();
  void lift_anchors();

  /// Where a link's fixed points are drawn, if not where they are.
  std::map<std::pair<PartRef, std::size_t>, QPointF> shifted_turns_;
};

}  // namespace fb
