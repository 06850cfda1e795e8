#pragma once

#include <QPointer>
#include <QStackedWidget>
#include <optional>

#include "app/features/files/world_files.h"
#include "app/features/lesson/lesson_progress.h"
#include "app/features/recovery/autosave.h"
#include "document/document.h"
#include "document/playback.h"

class QMenu;

namespace fb {

class Gallery;
class LessonScreen;
class Toast;
class Workspace;

/// The gallery or the open world, with the menu and the shortcuts.
class MainWindow : public QStackedWidget {
  Q_OBJECT

 public:
  explicit MainWindow(Platform platform, QWidget* parent = nullptr);
  ~MainWindow() override;

  [[nodiscard]] Document& document() { return document_; }
  [[nodiscard]] Playback& playback() { return playback_; }
  [[nodiscard]] WorldFiles& files() { return files_; }
  [[nodiscard]] Workspace& workspace() const { return *workspace_; }
  [[nodiscard]] Autosave& autosave() { return autosave_; }
  [[nodiscard]] LessonsProgress& lessons_progress() { return progress_; }
  /// That of the page in sight.
  [[nodiscard]] Toast& toast() const;

  /// Offers the unsaved work of windows that have crashed, if there is any. A lesson is left first.
  void offer_recovery();

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  enum class Closing { No, Asking, Allowed };

  void connect_files();
  void add_file_commands();
  void add_world_commands();
  void show_message(const QString& text) const;
  void show_problem(const QString& text) const;
  void show_gallery();
  void leave_gallery();
  void show_world();
  /// A preview leads back to the open world, and a lesson to the gallery.
  enum class LessonUse { Study, Preview };
  void show_lesson(const World& lesson, LessonUse use);
  void present();
  void offer_link();
  /// Shows a page that lasts until another is shown.
  void show_passing_page(QWidget* page);
  void add_showing_commands(QMenu& menu);
  void show_title();

  Platform platform_;
  Document document_;
  Playback playback_;
  Autosave autosave_;
  WorldFiles files_;
  Gallery* gallery_;
  Workspace* workspace_;
  QPointer<QWidget> passing_page_;
  LessonsProgress progress_;       ///< for as long as the window is open
  std::optional<World> way_back_;  ///< the lesson that the gallery leads back to, until there is an open world
  bool has_shown_a_world_ = false;
  bool owes_recovery_ = false;
  Closing closing_ = Closing::No;
};

}  // namespace fb
