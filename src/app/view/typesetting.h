#pragma once

#include <QPointF>

#include "analysis/working/equation.h"

class QPainter;

namespace fb {

double typeset_width(const MathPiece& piece);

/// In the painter's pen, from the left end of its baseline.
void typeset(QPainter& painter, const MathPiece& piece, QPointF origin);

}  // namespace fb
