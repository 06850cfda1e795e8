#pragma once

#include <QObject>

#include "app/platform/platform.h"

class QMenu;
class QWidget;

namespace fb {

class WorldFiles;

/// The ways in which a whole world comes and goes besides Open and Save: drops, the clipboard, e-mail and the library.
class Sharing : public QObject {
  Q_OBJECT

 public:
  /// Adds its commands to the end of `menu`.
  Sharing(QWidget& window, WorldFiles& files, Platform platform, QMenu& menu);

  /// Opens the world whose text or link is on the clipboard.
  void paste();

 signals:
  void message(const QString& text);
  void problem(const QString& text);

 private:
  void open_arrivals(const QStringList& paths);
  void open_pasted(const QString& text);
  void save_to_library();
  void copy();
  void mail();

  WorldFiles& files_;
  Platform platform_;
};

}  // namespace fb
