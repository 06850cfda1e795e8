#pragma once

#include <QPointer>
#include <QStackedWidget>
#include <map>

#include "app/features/files/world_files.h"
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
  [[nodiscard]] std::map<std::string, QStringList>& lesson_tries() { return tries_; }
  /// That of the page in sight.
  [[nodiscard]] Toast& toast() const;

  /// Offers the unsaved work of windows that have crashed, if there is any.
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
  std::map<std::string, QStringList> tries_;  ///< of each lesson, by its text, for as long as the window is open
  Closing closing_ = Closing::No;
};

}  // namespace fb
