#include "app/view/camera.h"

#include <algorithm>
#include <cmath>

namespace fb {

QPointF Camera::to_screen(Vec2 point) const { return viewport().center() + on_screen(scale_ * (point - centre_)); }

Vec2 Camera::to_world(QPointF pixel) const { return centre_ + in_world(pixel - viewport().center()) / scale_; }

Box Camera::visible() const { return {to_world(viewport().bottomLeft()), to_world(viewport().topRight())}; }

void Camera::pan(QPointF pixels) { centre_ -= in_world(pixels) / scale_; }

// A pixel must span many doubles, or neighbouring pixels would be the same point.
double Camera::usable_scale(double wanted) const {
  constexpr double extreme = 1e100;
  const double finest = 1e11 / std::max(std::abs(centre_.x), std::abs(centre_.y));
  return std::clamp(std::min(wanted, finest), 1 / extreme, extreme);
}

void Camera::zoom(double factor, QPointF pivot) {
  if (!std::isnormal(factor) || factor < 0) return;
  const Vec2 held = to_world(pivot);
  scale_ = usable_scale(scale_ * factor);
  centre_ += held - to_world(pivot);
}

void Camera::frame(const Box& box, const QRectF& area) {
  const Vec2 span = box.high - box.low;
  if (box.is_empty() || !is_finite(span) || area.isEmpty()) return;
  centre_ = box.low + span / 2;
  if (span != Vec2{}) scale_ = std::min(area.width() / span.x, area.height() / span.y);
  scale_ = usable_scale(scale_);
  pan(area.center() - viewport().center());
}

Camera Camera::toward(const Camera& target, double fraction) const {
  if (fraction >= 1) return target;
  Camera between = target;
  between.centre_ = centre_ + fraction * (target.centre_ - centre_);
  between.scale_ = 1 / std::lerp(1 / scale_, 1 / target.scale_, fraction);
  return between;
}

}  // namespace fb
