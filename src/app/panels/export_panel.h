#pragma once

#include <QString>
#include <functional>
#include <memory>

#include "app/style/card.h"

namespace fb {

class Document;
class Playback;

/// Writes the run as a table, to a file or to the clipboard.
class ExportPanel : public Pane {
  Q_OBJECT

 public:
  /// Asks where to save, given a suggested name. An empty answer cancels.
  using FileChooser = std::function<QString(const QString& suggested_name)>;

  ExportPanel(Document& document, Playback& playback, QWidget* parent = nullptr);
  ~ExportPanel() override;

  /// Replaces the file dialog.
  void set_file_chooser(FileChooser chooser);

 signals:
  /// The table is in its file or on the clipboard. `message` says so, for a toast.
  void exported(const QString& message);
  /// Its Close button was pressed.
  void closed();
};

}  // namespace fb
