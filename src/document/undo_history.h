#pragma once

#include <QObject>
#include <QString>
#include <cstddef>
#include <deque>
#include <functional>
#include <optional>

#include "model/world.h"

namespace fb {

/// The worlds before and after each edit. When it holds more than about 64 MB, its older half is forgotten.
class UndoHistory : public QObject {
  Q_OBJECT

 public:
  struct Step {
    QString label;
    World before;
    World after;
  };

  /// `restore` makes an earlier or later world the present one.
  explicit UndoHistory(std::function<void(const World&)> restore);

  /// Records an edit that has already been made. The steps that had been undone are forgotten.
  void push(Step step);
  /// Forgets every step. The present world counts as saved.
  void clear();

  void undo();
  void redo();
  /// Undoes or redoes until that many steps are in force.
  void go_to(std::size_t index);

  [[nodiscard]] std::size_t count() const { return steps_.size(); }
  /// How many steps are in force.
  [[nodiscard]] std::size_t index() const { return index_; }
  [[nodiscard]] bool can_undo() const { return index_ > 0; }
  [[nodiscard]] bool can_redo() const { return index_ < count(); }

  [[nodiscard]] bool is_at_saved() const { return saved_index_ == index_; }
  void mark_saved();
  /// No step leads to a world that a file holds.
  void forget_saved();

 signals:
  /// After each push, undo, redo and clear.
  void moved();
  /// is_at_saved() has changed.
  void saved_changed();

 private:
  struct SizedStep : Step {
    std::size_t bytes = 0;
  };

  void forget_older_steps();
  void announce_move(bool was_at_saved);

  std::function<void(const World&)> restore_;
  std::deque<SizedStep> steps_;
  std::size_t index_ = 0;
  std::optional<std::size_t> saved_index_ = 0;
};

}  // namespace fb
