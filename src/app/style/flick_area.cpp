#include "app/style/flick_area.h"

#include <QScroller>

namespace fb {

FlickArea::FlickArea(QWidget* parent) : QScrollArea(parent) {
  setFrameShape(QFrame::NoFrame);
  setFocusPolicy(Qt::NoFocus);
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  viewport()->setAutoFillBackground(false);

  // TouchGesture would also click the button under the finger.
  QScroller::grabGesture(viewport(), QScroller::LeftMouseButtonGesture);
  QScroller* scroller = QScroller::scroller(viewport());
  QScrollerProperties properties = scroller->scrollerProperties();
  properties.setScrollMetric(QScrollerProperties::MousePressEventDelay, 0.08);
  properties.setScrollMetric(QScrollerProperties::DragStartDistance, 0.003);
  const QVariant never = QVariant::fromValue(QScrollerProperties::OvershootAlwaysOff);
  properties.setScrollMetric(QScrollerProperties::HorizontalOvershootPolicy, never);
  properties.setScrollMetric(QScrollerProperties::VerticalOvershootPolicy, never);
  scroller->setScrollerProperties(properties);
}

void FlickArea::set_content(QWidget* content) {
  if (QWidget* old = takeWidget()) old->deleteLater();
  setWidget(content);
  content->setAutoFillBackground(false);
}

}  // namespace fb
