#include "app/style/flick_area.h"

#include <QCoreApplication>
#include <QTimer>

#include "app/style/flick_scroller.h"

namespace fb {

FlickArea::FlickArea(QWidget* parent) : QScrollArea(parent) {
  setFrameShape(QFrame::NoFrame);
  setFocusPolicy(Qt::NoFocus);
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  viewport()->setAutoFillBackground(false);
  new FlickScroller(*viewport());
}

void FlickArea::set_content(QWidget* content) {
  if (QWidget* old = takeWidget()) old->deleteLater();
  setWidget(content);
  content->setAutoFillBackground(false);
  fit_content();
}

bool FlickArea::eventFilter(QObject* watched, QEvent* event) {
  if (watched == widget() && event->type() == QEvent::LayoutRequest) fit_content();
  return QScrollArea::eventFilter(watched, event);
}

// Left to itself, the area resizes its content a turn of the event loop later, and it is drawn squeezed meanwhile.
void FlickArea::fit_content() {
  QEvent request(QEvent::LayoutRequest);
  QCoreApplication::sendEvent(this, &request);
}

void scroll_into_sight(QWidget& widget) {
  QTimer::singleShot(50, &widget, [&widget] {
    for (QWidget* outer = widget.parentWidget(); outer != nullptr; outer = outer->parentWidget()) {
      if (auto* area = qobject_cast<FlickArea*>(outer)) return area->ensureWidgetVisible(&widget, 0, 12);
    }
  });
}

}  // namespace fb
