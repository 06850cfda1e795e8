#pragma once

#include <QRect>

namespace fb {

/// Where a new window goes in the free part of a screen. Its frame is not known until it shows, so room is left for
/// one.
inline QRect first_geometry(const QRect& available) {
  const QRect room = available.marginsRemoved({16, 56, 16, 16});
  QRect geometry({}, QSize(1440, 900).boundedTo(room.size()));
  geometry.moveCenter(room.center());
  return geometry;
}

}  // namespace fb
