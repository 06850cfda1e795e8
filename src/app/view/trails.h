#pragma once

#include <QPixmap>

#include "app/document/recording.h"
#include "app/view/scene.h"

class QPainter;

namespace fb {

/// The samples from `first` up to but not including `end`.
struct SampleRange {
  std::size_t first = 0;
  std::size_t end = 0;
};

enum class TrailStyle { Solid, Dotted };

/// Opaque lines in the bodies' colours. It draws nothing for a recording of other bodies.
void paint_trails(QPainter& painter, const Scene& scene, const Recording& recording, SampleRange range,
                  TrailStyle style);

/// A picture of the trails so far, to which each frame adds only the new pieces.
class TrailCache {
 public:
  /// Call it when the camera, the recording, the world or the theme changes.
  void clear() { picture_ = {}; }
  /// Up to the scene's instant.
  void paint(QPainter& painter, const Scene& scene, const Recording& recording);

 private:
  QPixmap picture_;
  std::size_t drawn_ = 0;
};

/// A clear picture that covers the view at the resolution of `painter`'s device.
QPixmap blank_picture(const QPainter& painter, const Camera& camera);

}  // namespace fb
