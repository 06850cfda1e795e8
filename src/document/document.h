#pragma once

#include <QDateTime>
#include <QObject>
#include <QString>
#include <functional>
#include <memory>
#include <optional>

#include "document/undo_history.h"
#include "engine/core/snapshot.h"
#include "formula/input_error.h"
#include "model/world.h"

namespace fb {

struct System;

/// The file that a world was opened from or saved to.
struct WorldFile {
  QString path;        ///< empty if there is none
  QDateTime modified;  ///< as it was then
};

/// The open world, its undo history and the selection. Every change to the world goes through edit().
class Document : public QObject {
  Q_OBJECT

 public:
  /// Changes a copy of the world. It may throw InputError to refuse.
  using Change = std::function<void(World&)>;

  /// Starts with an empty world.
  explicit Document(QObject* parent = nullptr);

  [[nodiscard]] const World& world() const { return world_; }
  /// The world compiled for the UI thread. Never null.
  [[nodiscard]] const std::shared_ptr<const System>& system() const { return system_; }
  /// The world as its run starts.
  [[nodiscard]] const Snapshot& start() const { return start_; }

  /// Makes one undo step called `label`, and names any new parts. A change that does not compile alters nothing, and
  /// its error is returned.
  std::optional<InputError> edit(const QString& label, const Change& change);

  /// Edits between these calls, such as those of one drag, merge into one undo step.
  void begin_gesture();
  void end_gesture();
  /// Ends the gesture and takes back its edits, leaving no undo step.
  void cancel_gesture();
  [[nodiscard]] bool in_gesture() const { return before_gesture_.has_value(); }

  [[nodiscard]] UndoHistory& history() { return history_; }

  /// Always a part that exists. Section::Settings stands for the world itself.
  [[nodiscard]] std::optional<PartRef> selection() const { return selection_; }
  void select(std::optional<PartRef> part);

  /// The force on the selected body whose arrow is lit up.
  [[nodiscard]] const std::optional<ForceLabel>& highlighted_force() const { return highlighted_force_; }
  void highlight_force(std::optional<ForceLabel> force);

  /// Replaces the world and forgets the history. With no file it is a new world or a copy. An error alters nothing.
  std::optional<InputError> open(World world, const WorldFile& file = {});

  /// `file` now holds `stored`. The world is still unsaved if it has been edited while that was on its way.
  void mark_saved(const World& stored, const WorldFile& file);

  [[nodiscard]] const WorldFile& file() const { return file_; }
  [[nodiscard]] const QString& path() const { return file_.path; }
  /// The world's title, else its file's name, else "Untitled".
  [[nodiscard]] QString title() const;
  [[nodiscard]] bool is_modified() const { return !history_.is_at_saved(); }
  /// Whether it is a copy, as of an example, in which only sliders have moved. That is not work to lose.
  [[nodiscard]] bool is_only_explored() const;
  /// For a world just opened that no file holds, such as one that is recovered.
  void mark_unsaved() {
    history_.forget_saved();
    copied_.reset();
  }

 signals:
  /// Another world has replaced the open one. world_changed follows.
  void opened();
  void saved();
  /// After every edit, undo, redo and open.
  void world_changed();
  /// Also when the highlighted force changes.
  void selection_changed();
  void gesture_ended();
  /// The path, or whether there are unsaved changes.
  void file_state_changed();

 private:
  void restore(const World& world);
  /// Throws InputError before it alters anything.
  void install(World world);
  void announce(const std::optional<PartRef>& earlier_selection);

  World world_;
  std::shared_ptr<const System> system_;
  Snapshot start_;
  std::optional<World> copied_;  ///< as it was opened, if from no file
  std::optional<World> before_gesture_;
  QString gesture_label_;
  std::optional<PartRef> selection_;
  std::optional<ForceLabel> highlighted_force_;
  WorldFile file_;
  UndoHistory history_;
};

}  // namespace fb
