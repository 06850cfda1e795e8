#include "app/features/lesson/prediction_figure.h"

#include <QMouseEvent>
#include <QPainter>

#include "app/style/theme.h"
#include "app/view/figure.h"
#include "document/document.h"
#include "document/playback.h"

namespace fb {

PredictionFigure::PredictionFigure(Document& document, Playback& playback, Overlay overlay, QWidget* parent)
    : QWidget(parent), document_(document), playback_(playback), overlay_(std::move(overlay)) {
  setAccessibleName(tr("Figure"));
  connect(&playback, &Playback::recording_changed, this, qOverload<>(&QWidget::update));
}

Camera PredictionFigure::camera() const {
  return figure_camera(*document_.system(), document_.start(), playback_.recording(), size());
}

void PredictionFigure::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const Camera shown = camera();
  paint_figure(painter, *document_.system(), document_.start(), shown, Ink::Colour);
  painter.setRenderHint(QPainter::Antialiasing);
  overlay_(painter, shown);
}

void PredictionFigure::mousePressEvent(QMouseEvent* event) { mouseMoveEvent(event); }

void PredictionFigure::mouseMoveEvent(QMouseEvent* event) {
  const Camera shown = camera();
  emit touched(shown.to_world(event->position()), touch_target / 2.0 / shown.scale());
  update();
}

}  // namespace fb
