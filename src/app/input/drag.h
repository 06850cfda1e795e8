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

/// The tools of the rail.
enum class Tool { Select, Body, Spring, Rod, Cable, Track, Force };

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

/// `tool` is Spring, Rod or Cable.
std::unique_ptr<Drag> draw_link(const DragStart& start, Tool tool);
std::unique_ptr<Drag> draw_track(const DragStart& start);
std::unique_ptr<Drag> draw_force(const DragStart& start, std::size_t body);

}  // namespace fb
