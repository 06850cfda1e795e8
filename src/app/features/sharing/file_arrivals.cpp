#include "app/features/sharing/file_arrivals.h"

#include <QApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QPainter>
#include <QWindow>

#include "app/style/card.h"
#include "app/style/label.h"
#include "app/style/theme.h"

namespace fb {

FileArrivals::FileArrivals(QWidget& window) : QWidget(&window) {
  hide();
  window.setAcceptDrops(true);
  qApp->installEventFilter(this);
}

// Drags are taken from the native window, before a text field or a chart under the pointer can claim them.
bool FileArrivals::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::FileOpen) {
    emit arrived({dynamic_cast<QFileOpenEvent&>(*event).file()});
    return true;
  }
  if (watched != window()->windowHandle()) return false;
  if (event->type() == QEvent::DragLeave) hide();
  auto* drag = dynamic_cast<QDropEvent*>(event);
  return drag != nullptr && take(*drag);
}

bool FileArrivals::take(QDropEvent& drag) {
  QStringList paths;
  for (const QUrl& url : drag.mimeData()->urls()) {
    if (url.isLocalFile()) paths.append(url.toLocalFile());
  }
  if (paths.isEmpty()) return false;
  // Never a move, after which the sender would delete the file.
  drag.setDropAction(Qt::CopyAction);
  drag.accept();
  setGeometry(window()->rect());
  raise();
  setVisible(drag.type() != QEvent::Drop);
  if (drag.type() == QEvent::Drop) emit arrived(paths);
  return true;
}

void FileArrivals::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  QColor veil = theme().accent_soft;
  veil.setAlphaF(0.92F);
  painter.fillRect(rect(), veil);
  painter.setPen(QPen(theme().accent, 2, Qt::DashLine));
  painter.drawRoundedRect(rect().adjusted(16, 16, -16, -16), card_radius, card_radius);
  painter.setFont(ui_font(22, QFont::DemiBold));
  painter.drawText(rect(), Qt::AlignCenter, tr("Drop a world or a Step file to open it"));
}

}  // namespace fb
