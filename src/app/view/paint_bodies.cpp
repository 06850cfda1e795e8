#include <QFontMetricsF>
#include <QPaintEngine>
#include <QPainter>
#include <map>

#include "app/style/label.h"
#include "app/style/theme.h"
#include "app/view/painters.h"
#include "app/view/strokes.h"
#include "model/display_kinds.h"

namespace fb {
namespace {

constexpr std::size_t most_bodies_drawn_singly = 150;
constexpr double largest_stamp = 24;

QFont name_font() { return ui_font(12, QFont::Bold); }

// A planet seen from its surface is far too large for Qt to draw as an ellipse, and its edge is straight anyway.
void fill_huge_disc(QPainter& painter, const Disc& disc, const QRectF& view) {
  const double reach = 2 * length_of(view.center());
  const QPointF outward = unit_of(view.center() - disc.centre);
  const double to_edge = std::clamp(disc.radius - length_of(view.center() - disc.centre), -reach, reach);
  const QPointF edge = view.center() + to_edge * outward;
  const QPointF side = reach * turned_left(outward);
  const QPointF depth = -2 * reach * outward;
  painter.drawPolygon(QPolygonF{edge - side, edge + side, edge + side + depth, edge - side + depth});
}

void paint_halo(QPainter& painter, const Disc& disc, const QColor& color) {
  painter.setPen(round_pen(translucent(color, 0.6), 2));
  painter.setBrush(translucent(color, 0.1));
  painter.drawEllipse(disc.centre, disc.radius + 8, disc.radius + 8);
}

// A drop whose point leads. Its sides are tangent to the disc.
void paint_nose(QPainter& painter, const Disc& disc, Vec2 velocity) {
  if (!std::isnormal(norm(velocity))) return;
  const QPointF ahead = disc.radius * on_screen(direction(velocity));
  const QPointF side = std::sqrt(1 - 1 / (1.6 * 1.6)) * turned_left(ahead);
  painter.setPen(Qt::NoPen);
  painter.drawPolygon(QPolygonF{ahead / 1.6 + side, 1.6 * ahead, ahead / 1.6 - side}.translated(disc.centre));
}

/// Pictures of small discs, as copying one is several times quicker than filling an ellipse.
class Stamps {
 public:
  void stamp(QPainter& painter, const Disc& disc, const QColor& color) {
    const double ratio = painter.device()->devicePixelRatio();
    const int quarters = qRound(4 * disc.radius * ratio);
    QImage& image = images_[{color.rgb(), quarters}];
    if (image.isNull()) image = picture_of(quarters / 4.0, color, ratio);
    const double half = image.width() / 2.0;
    painter.drawImage(QPointF((disc.centre * ratio - QPointF(half, half)).toPoint()) / ratio, image);
  }

 private:
  static QImage picture_of(double radius, const QColor& color, double ratio) {
    const int side = static_cast<int>(std::ceil(2 * radius));
    QImage image(side, side, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawEllipse(QPointF(side, side) / 2, radius, radius);
    painter.end();
    image.setDevicePixelRatio(ratio);
    return image;
  }

  std::map<std::pair<QRgb, int>, QImage> images_;
};

void paint_body(QPainter& painter, const Scene& scene, std::size_t index, bool with_nose) {
  const Disc& disc = scene.discs[index];
  const BodyLook& look = scene.looks.bodies[index];
  const QColor color = look.color;
  if (disc.radius > 1e6) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    fill_huge_disc(painter, disc, scene.camera.viewport());
    return;
  }
  const PartRef ref{Section::Bodies, index};
  if (scene.is_selected(index) || scene.is_culprit(ref)) paint_halo(painter, disc, part_color(scene, ref, color));
  if (look.pulley) {
    paint_wheel(painter, scene, disc, scene.colors.ink);
    return;
  }
  painter.setBrush(color);
  if (with_nose) paint_nose(painter, disc, scene.snapshot.bodies[index].velocity);
  painter.setPen(look.free ? QPen(Qt::NoPen) : round_pen(scene.colors.ink, 2 * scene.marker_scale));
  painter.drawEllipse(disc.centre, disc.radius, disc.radius);
  if (!name_fits_inside(scene, index)) return;
  painter.setFont(name_font());
  painter.setPen(qGray(color.rgb()) > 190 ? Qt::black : Qt::white);
  painter.drawText(QRectF(disc.centre - QPointF(100, 20), QSizeF(200, 40)), Qt::AlignCenter,
                   to_qt(scene.world.bodies[index].name()));
}

}  // namespace

QColor part_color(const Scene& scene, PartRef part, const QColor& usual) {
  if (scene.is_culprit(part)) return scene.colors.danger;
  return scene.selection == part ? scene.colors.accent : usual;
}

void paint_wheel(QPainter& painter, const Scene& scene, const Disc& wheel, const QColor& color) {
  painter.setPen(round_pen(color, std::min(2.5, wheel.radius / 5)));
  painter.setBrush(scene.colors.surface);
  painter.drawEllipse(wheel.centre, wheel.radius, wheel.radius);
  painter.setBrush(color);
  painter.drawEllipse(wheel.centre, wheel.radius / 7, wheel.radius / 7);
}

bool name_fits_inside(const Scene& scene, std::size_t body) {
  const double radius = scene.discs[body].radius;
  if (radius < 9 || scene.has_shape(body) || scene.marker_scale < 0.6 || scene.discs.size() > most_bodies_drawn_singly)
    return false;
  const auto covers_it = [&](const LinkState& link) {
    return is_joint(link.shape) &&
           length_of(scene.camera.to_screen(link.points.front()) - scene.discs[body].centre) < radius;
  };
  if (std::ranges::any_of(scene.snapshot.links, covers_it)) return false;
  return QFontMetricsF(name_font()).horizontalAdvance(to_qt(scene.world.bodies[body].name())) <
         std::min(190.0, 2 * radius - 6);
}

void paint_bodies(QPainter& painter, const Scene& scene) {
  const bool with_noses = scene.world.view.get(view_key::headings);
  const bool may_stamp = scene.discs.size() > most_bodies_drawn_singly && !with_noses &&
                         painter.paintEngine()->type() == QPaintEngine::Raster && !painter.worldTransform().isScaling();
  for (std::size_t index = 0; index < scene.discs.size(); ++index) {
    if (scene.has_shape(index) && scene.is_body_in_view(index)) paint_shape(painter, scene, index);
  }
  Stamps stamps;
  for (std::size_t index = 0; index < scene.discs.size(); ++index) {
    const Disc& disc = scene.discs[index];
    const BodyLook& look = scene.looks.bodies[index];
    if (scene.has_shape(index) || !scene.is_in_view(disc)) continue;
    const bool is_marked = scene.is_selected(index) || scene.is_culprit({Section::Bodies, index});
    if (may_stamp && disc.radius <= largest_stamp && look.free && !look.pulley && !is_marked) {
      stamps.stamp(painter, disc, look.color);
    } else {
      paint_body(painter, scene, index, with_noses);
    }
  }
  paint_joints(painter, scene);
}

}  // namespace fb
