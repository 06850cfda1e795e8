#pragma once

#include <QObject>
#include <functional>
#include <memory>

#include "app/platform/platform.h"
#include "document/document.h"

namespace fb {

class Playback;

/// Opens and saves the document's world. It asks before unsaved work would be lost.
class WorldFiles : public QObject {
  Q_OBJECT

 public:
  /// Called only if what was asked for succeeds, and perhaps much later.
  using Then = std::function<void()>;

  /// Questions are asked over `window`.
  WorldFiles(Document& document, Playback& playback, Platform platform, QWidget& window);

  [[nodiscard]] Document& document() const { return document_; }

  // A world that cannot be used gives a message and leaves the open one as it is.

  void choose_file();
  /// A world file or a file of KDE Step.
  void open_file(const QString& path);
  /// The world or lesson that a link carries. The text may be only the fragment, from its # on.
  void open_link(const QString& text);
  /// For a world that has been read from `file`. A lesson is shown apart, and leaves the open world as it is.
  void open_loaded(const World& world, const WorldFile& file);
  void open_copy(const World& world) { open_loaded(world, {}); }
  /// The same, even for a lesson.
  void open_to_edit(const World& world, const WorldFile& file = {});
  /// For a world that no file holds as it is now, and that would be lost with the window. `then` is called
  /// just before it is marked as unsaved.
  void open_unsaved(const World& world, const WorldFile& file = {}, const Then& then = {});

  void save(const Then& then = {});
  void save_as(const Then& then = {});
  /// Goes on once nothing is unsaved, or the user has chosen to lose it.
  void leave_world(const Then& then);

 signals:
  /// The world is about to be saved or left, so what has been typed should be committed.
  void world_needed();
  void opened();
  void lesson_opened(const fb::World& lesson);
  void message(const QString& text);
  void problem(const QString& text);

 private:
  bool replace_world(const World& world, const WorldFile& file);
  void open_contents(const QString& path, const Fallible<FileContents>& fetched);
  void ask_about_changed_file(const Then& then);
  void save_to(const QString& path, const Then& then);
  /// For replies about the open world, which mean nothing once another has taken its place.
  [[nodiscard]] const QObject* open_world() const { return open_world_.get(); }

  Document& document_;
  Playback& playback_;
  Platform platform_;
  QWidget& window_;
  std::unique_ptr<QObject> open_world_ = std::make_unique<QObject>();
};

}  // namespace fb
