#pragma once

#include <QPixmap>

#include "app/view/scene.h"
#include "document/recording.h"

class QPainter;

namespace fb {

/// The samples from `first` up to but not including `end`.
struct SampleRange {
  std::size_t first = 0;
  std::size_t end = 0;
};

inline constexpr double trail_opacity = 0.5;

enum class TrailStyle { Solid, Dotted };

/// Opaque lines in the bodies' colours. It draws nothing for a recording of other bodies.
void paint_trails(QPainter& painter, const Scene& scene, const Recording& recording, SampleRange range,
                  TrailStyle style);

/// Faint images of the bodies at equal steps of time up to the scene's instant, if the world asks for them.
void paint_strobe(QPainter& painter, const Scene& scene, const Recording& recording);

/// A picture of the trails so far, to which each frame adds only the new pieces.
class TrailCache {
 public:
  /// Call it when the camera, the world or the theme changes.
  void clear() { run_ = 0; }
  /// Up to the scene's instant, which belongs to the run numbered `scene_run`.
  void paint(QPainter& painter, const Scene& scene, const Recording& recording, std::size_t scene_run);

 private:
  void start_afresh(const Scene& scene, double ratio);
  void extend(const Scene& scene, const Recording& recording, bool through_scene);

  QPixmap picture_;
  QRectF inked_;  ///< the part of the picture that is not clear
  std::size_t run_ = 0;
  double drawn_until_ = 0;
  std::vector<std::optional<QPointF>> ends_;  ///< by body
};

}  // namespace fb
