#pragma once

#include <QColor>
#include <QRectF>
#include <vector>

#include "app/view/scene.h"

class QPainter;

// The layers of the picture of a world, from back to front. Each expects an antialiasing painter in pixels.
namespace fb {

void paint_grid(QPainter& painter, const Scene& scene);
/// Surfaces with their shaded backs, and wires. Those that stand still are scenery; the carried ones are drawn with the
/// links.
enum class Tracks { Still, Carried };
void paint_tracks(QPainter& painter, const Scene& scene, Tracks which = Tracks::Still);
/// A faint line for each halt such as "ball.y = 0".
void paint_halt_lines(QPainter& painter, const Scene& scene);
/// Leaves out those that controls would half hide.
void paint_coordinates(QPainter& painter, const Scene& scene, const std::vector<QRectF>& covered);

/// Springs, rods, cables, their anchors and pulleys, and the corners of the selection.
void paint_links(QPainter& painter, const Scene& scene);
/// With the pins, welds, motors and torsion springs on top of them.
void paint_bodies(QPainter& painter, const Scene& scene);
void paint_shape(QPainter& painter, const Scene& scene, std::size_t body);
void paint_joints(QPainter& painter, const Scene& scene);
/// Rulers, protractors, targets and notes, without the values that they measure.
void paint_annotations(QPainter& painter, const Scene& scene);
void paint_zero_line(QPainter& painter, const Scene& scene);
/// What reshapes the selection.
void paint_handles(QPainter& painter, const Scene& scene);
/// Words on a plate that is centred above a point, and kept in view.
void paint_callout(QPainter& painter, const Scene& scene, QPointF point, const QString& words);
bool is_joint(LinkShape shape);

/// Free-body diagrams and velocity arrows, without words.
void paint_arrows(QPainter& painter, const Scene& scene);
/// Their labels and the bodies' names, clear of each other, of `covered` and if possible of `tracks`.
void paint_labels(QPainter& painter, const Scene& scene, const std::vector<QRectF>& covered,
                  const std::vector<QPolygonF>& tracks);

/// The pieces of a track that are in view, with the front on their left.
std::vector<QPolygonF> track_on_screen(const Scene& scene, std::size_t track);
std::vector<QPolygonF> tracks_on_screen(const Scene& scene);

/// `usual`, unless the part is to blame for a failure or is selected.
QColor part_color(const Scene& scene, PartRef part, const QColor& usual);

/// A pulley's wheel.
void paint_wheel(QPainter& painter, const Scene& scene, const Disc& wheel, const QColor& color);

/// Whether a body's name fits inside its disc.
bool name_fits_inside(const Scene& scene, std::size_t body);

}  // namespace fb
