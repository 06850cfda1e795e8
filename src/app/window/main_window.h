#pragma once

#include <QStackedWidget>
#include <utility>

#include "app/features/recovery/autosave.h"
#include "app/platform/dialogs.h"
#include "document/document.h"
#include "document/playback.h"

namespace fb {

class Gallery;
class Toast;
class Workspace;

/// The gallery or the open world, and the commands that open and save. It asks before unsaved work would be lost.
class MainWindow : public QStackedWidget {
  Q_OBJECT

 public:
  explicit MainWindow(QWidget* parent = nullptr);
  ~MainWindow() override;

  [[nodiscard]] Document& document() { return document_; }
  [[nodiscard]] Playback& playback() { return playback_; }
  [[nodiscard]] Workspace& workspace() const { return *workspace_; }
  /// That of the page in sight.
  [[nodiscard]] Toast& toast() const;
  void set_dialogs(Dialogs dialogs) { dialogs_ = std::move(dialogs); }

  /// A world that cannot be used gives a message and leaves the open one as it is.
  void open_file(const QString& path);
  void open_copy(const World& world);
  /// For a world that has been read from `path`. Returns whether it is now open.
  bool open_loaded(const World& world, const QString& path);
  /// Offers the unsaved work of windows that have crashed, if there is any.
  void offer_recovery();

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  void add_file_commands();
  void add_world_commands();
  void choose_file();
  bool open_shelved(const World& world);
  bool save();
  bool save_as();
  bool save_to(const QString& path);
  bool may_leave_world();
  void show_gallery();
  void show_world();
  void show_title();

  Document document_;
  Playback playback_;
  Autosave autosave_{document_};
  Dialogs dialogs_;
  Gallery* gallery_;
  Workspace* workspace_;
};

}  // namespace fb
