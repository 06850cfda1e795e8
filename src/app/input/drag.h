#pragma once

#include <QPointF>
#include <memory>
#include <optional>

#include "app/input/hit_test.h"
#include "formula/input_error.h"

namespace fb {

class Document;
class Playback;
class WorldView;

/// The tools of the rail, and after them those of its palette.
enum class Tool { Select, Body, Spring, Rod, Cable, Track, Force, Pin, Weld, Motor, Ruler, Protractor, Target, Note };

/// What the Body tool makes. A plain body is a point, which has a radius only where it could hit another.
enum class BodyForm { Plain, Point, Block, Cart, Ball, Disc, Hoop, Beam, Polygon };

/// What one drag does to the world. Its edits fall within one gesture of the document, which undoes or cancels them.
class Drag {
 public:
  Drag() = default;
  Drag(const Drag&) = delete;
  Drag& operator=(const Drag&) = delete;
  virtual ~Drag() = default;

  virtual void move_to(QPointF at) = 0;
  /// Returns why the drag came to nothing, if it did.
  virtual std::optional<InputError> finish() { return std::nullopt; }
};

/// Where a drag starts.
struct DragStart {
  Document& document;
  const Playback& playback;
  WorldView& view;
  QPointF from;
};

std::unique_ptr<Drag> drag_body(const DragStart& start, std::size_t body);
/// By the tip of the arrow, or from the body itself.
std::unique_ptr<Drag> drag_velocity(const DragStart& start, std::size_t body, Handle handle);
std::unique_ptr<Drag> drag_anchor(const DragStart& start, const Hit& anchor);
/// One of the corners of the selection.
std::unique_ptr<Drag> drag_corner(const DragStart& start, const Hit& corner);
/// By one of the selected shape's handles. A twist of two fingers drags the one that turns it.
std::unique_ptr<Drag> drag_shape_handle(const DragStart& start, const Hit& handle);
std::unique_ptr<Drag> drag_annotation(const DragStart& start, const Hit& end);
std::unique_ptr<Drag> drag_zero_line(const DragStart& start);

/// `tool` is Spring, Rod or Cable.
std::unique_ptr<Drag> draw_link(const DragStart& start, Tool tool);
std::unique_ptr<Drag> draw_track(const DragStart& start);
std::unique_ptr<Drag> draw_force(const DragStart& start, std::size_t body);
std::unique_ptr<Drag> draw_beam(const DragStart& start);
std::unique_ptr<Drag> draw_polygon(const DragStart& start);
/// `tool` is Ruler or Protractor.
std::unique_ptr<Drag> draw_measure(const DragStart& start, Tool tool);

/// Shows what is being drawn, with words beside the finger, which is at the end of the line.
enum class SketchLook { Corners, Stroke };
void show_sketch(WorldView& view, const QPolygonF& line, const QString& words, SketchLook look = SketchLook::Corners);
QString length_text(const Scene& scene, double length);

}  // namespace fb
