#pragma once

#include <QImage>

#include "model/world.h"

namespace fb {

/// A picture of a world partway through its run, in the present theme. The work is bounded, and any thread may do it.
/// Throws InputError for a world that does not compile.
QImage render_thumbnail(const World& world, QSize size, qreal device_pixel_ratio);

}  // namespace fb
