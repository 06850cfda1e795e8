#pragma once

#include <QObject>

class QMenu;

namespace fb {

class Gallery;
class MainWindow;

/// The ways in which a whole world comes and goes besides Open and Save: drops, the clipboard and the library.
class Sharing : public QObject {
  Q_OBJECT

 public:
  /// Adds its commands to the end of `menu`.
  Sharing(MainWindow& window, Gallery& gallery, QMenu& menu);

 private:
  void open_arrivals(const QStringList& paths);
  void save_to_library();
  void copy();
  void paste();

  MainWindow& window_;
};

/// Opens a file of KDE Step as a new world, and says what was left out. Throws InputError.
void open_step_file(MainWindow& window, const QString& path);

}  // namespace fb
