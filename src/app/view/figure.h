#pragma once

#include "app/view/camera.h"
#include "document/recording.h"

class QPainter;

// A world at its start, as the figure of a problem: with no forces but the directions of applied ones, no grid, and no
// number that a question asks for.
namespace fb {

struct System;

enum class Ink { Colour, BlackAndWhite };

/// It has room for the run, and an uneven margin so that its edge does not show where that ends.
Camera figure_camera(const System& system, const Snapshot& start, const Recording& recording, QSizeF size);

void paint_figure(QPainter& painter, const System& system, Snapshot start, const Camera& camera, Ink ink);

}  // namespace fb
