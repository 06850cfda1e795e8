#include "document/undo_history.h"

#include <algorithm>
#include <utility>

namespace fb {
namespace {

constexpr std::size_t undo_bytes = 64'000'000;

// Roughly. The two worlds share the parts that are the same in both.
std::size_t bytes_of_step(const World& before, const World& after) {
  constexpr std::size_t bytes_of_new_part = 1000;
  std::size_t bytes = 2 * (sizeof(World) + bytes_of_new_part + after.parameters.size() * sizeof(Parameter));
  for (const Section section : list_sections) {
    const std::vector<Part>& was = before.list(section);
    const std::vector<Part>& is = after.list(section);
    bytes += (was.size() + is.size()) * sizeof(Part);
    for (std::size_t index = 0; index < is.size(); ++index) {
      if (index >= was.size() || was[index] != is[index]) bytes += bytes_of_new_part;
    }
  }
  return bytes;
}

}  // namespace

UndoHistory::UndoHistory(std::function<void(const World&)> restore) : restore_(std::move(restore)) {}

void UndoHistory::push(Step step) {
  const bool was_at_saved = is_at_saved();
  if (saved_index_ > index_) saved_index_.reset();
  steps_.resize(index_);
  const std::size_t bytes = bytes_of_step(step.before, step.after);
  steps_.push_back({std::move(step), bytes});
  ++index_;
  forget_older_steps();
  announce_move(was_at_saved);
}

void UndoHistory::forget_older_steps() {
  std::size_t bytes = 0;
  for (const SizedStep& step : steps_) bytes += step.bytes;
  if (bytes <= undo_bytes) return;
  for (; count() > 1 && bytes > undo_bytes / 2; --index_) {
    bytes -= steps_.front().bytes;
    steps_.pop_front();
    saved_index_ = saved_index_ > 0U ? std::optional(*saved_index_ - 1) : std::nullopt;
  }
}

void UndoHistory::clear() {
  const bool was_at_saved = is_at_saved();
  steps_.clear();
  saved_index_ = index_ = 0;
  announce_move(was_at_saved);
}

void UndoHistory::undo() {
  if (can_undo()) go_to(index_ - 1);
}

void UndoHistory::redo() { go_to(index_ + 1); }

void UndoHistory::go_to(std::size_t index) {
  index = std::min(index, count());
  if (index == index_) return;
  const bool was_at_saved = is_at_saved();
  // A copy, as whoever hears of the change may push a step.
  restore_(World(index < index_ ? steps_[index].before : steps_[index - 1].after));
  index_ = std::min(index, count());
  announce_move(was_at_saved);
}

void UndoHistory::mark_saved() {
  if (std::exchange(saved_index_, index_) != index_) emit saved_changed();
}

void UndoHistory::forget_saved() {
  if (std::exchange(saved_index_, std::nullopt) == index_) emit saved_changed();
}

void UndoHistory::announce_move(bool was_at_saved) {
  emit moved();
  if (is_at_saved() != was_at_saved) emit saved_changed();
}

}  // namespace fb
