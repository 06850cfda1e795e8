#pragma once

#include <QByteArray>

namespace fb {

/// Has QSettings use a file in memory, which is filled from the browser's storage. Qt's own way to that storage throws
/// a JavaScript error when it is full or refused.
class KeptPreferences {
 public:
  KeptPreferences();

  /// Copies the file back, if this page has changed it and there is room.
  void keep();

 private:
  QByteArray kept_;
};

}  // namespace fb
