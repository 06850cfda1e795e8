#pragma once

#include <QWidget>

class QDropEvent;

namespace fb {

/// Files that are dropped anywhere on a window, or that the system hands over as macOS does after a double click.
/// While one is held over the window, it covers the window with an invitation.
class FileArrivals : public QWidget {
  Q_OBJECT

 public:
  explicit FileArrivals(QWidget& window);

 signals:
  /// Connect it queued: the program that a file is dragged from waits until the drop has been handled.
  void arrived(const QStringList& paths);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  bool take(QDropEvent& drag);
};

}  // namespace fb
