#include "document/document.h"

#include <QFileInfo>
#include <utility>

#include "compile/compile.h"
#include "engine/run/simulation.h"
#include "io/world_file.h"
#include "model/size_limit.h"

namespace fb {
namespace {

template <class Action>
std::optional<InputError> refusal_of(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error;
  }
  return std::nullopt;
}

// Where a part of `before` is in `after`. Parts shift when others are removed, and a renamed one stays in place.
std::optional<PartRef> follow(std::optional<PartRef> ref, const World& before, const World& after) {
  if (!ref || ref->section == Section::Settings || ref->section == Section::View) return ref;
  if (before.list(ref->section).size() == after.list(ref->section).size()) return ref;
  const std::string& name = before.part(*ref).name();
  return name.empty() ? std::nullopt : after.find(name);
}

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

/// The world before and after an edit that has already been made.
class Document::Step : public QUndoCommand {
 public:
  Step(Document& document, const QString& label, World before, World after)
      : QUndoCommand(label),
        document_(document),
        before_(std::move(before)),
        after_(std::move(after)),
        bytes_(bytes_of_step(before_, after_)) {}

  void undo() override { go_to(before_); }
  void redo() override {
    if (std::exchange(is_pushed_, true)) go_to(after_);
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] std::unique_ptr<Step> copy() const {
    return std::make_unique<Step>(document_, text(), before_, after_);
  }

 private:
  void go_to(const World& world) {
    if (world == document_.world_) return;
    const std::optional<PartRef> selection = document_.selection_;
    if (document_.before_gesture_) document_.before_gesture_ = world;
    document_.install(world);
    document_.announce(selection);
  }

  Document& document_;
  World before_;
  World after_;
  std::size_t bytes_;
  bool is_pushed_ = false;
};

Document::Document(QObject* parent) : QObject(parent) {
  install(World{});
  connect(&undo_stack_, &QUndoStack::cleanChanged, this, &Document::file_state_changed);
}

Document::~Document() { undo_stack_.disconnect(); }

void Document::install(World world) {
  for (const Section section : list_sections) check_list_size(section, world.list(section).size());
  name_unnamed_parts(world);
  std::shared_ptr<const System> system = compile(world);
  start_ = Simulation(system).snapshot();
  system_ = std::move(system);
  const std::optional<PartRef> selection = follow(selection_, world_, world);
  if (selection != selection_) highlighted_force_.reset();
  selection_ = selection;
  world_ = std::move(world);
}

void Document::announce(const std::optional<PartRef>& earlier_selection) {
  emit world_changed();
  if (selection_ != earlier_selection) emit selection_changed();
}

std::optional<InputError> Document::edit(const QString& label, const Change& change) {
  const std::optional<PartRef> selection = selection_;
  World before = world_;
  std::optional<InputError> refusal = refusal_of([&] {
    World changed = world_;
    change(changed);
    if (changed != world_) install(std::move(changed));
  });
  if (refusal || world_ == before) return refusal;
  if (in_gesture()) {
    gesture_label_ = label;
  } else {
    remember(label, std::move(before));
  }
  announce(selection);
  return std::nullopt;
}

void Document::remember(const QString& label, World before) {
  undo_stack_.push(std::make_unique<Step>(*this, label, std::move(before), world_).release());
  forget_older_steps();
}

// A QUndoStack cannot drop its oldest steps by size, so it is filled again with the newer ones.
void Document::forget_older_steps() {
  const auto step = [this](int index) { return static_cast<const Step*>(undo_stack_.command(index)); };
  std::size_t bytes = 0;
  int first_kept = undo_stack_.count() - 1;
  for (int index = first_kept; index >= 0; --index) {
    bytes += step(index)->bytes();
    if (bytes <= undo_bytes / 2) first_kept = index;
  }
  if (bytes <= undo_bytes || first_kept == 0) return;
  std::vector<std::unique_ptr<Step>> kept;
  for (int index = first_kept; index < undo_stack_.count(); ++index) kept.push_back(step(index)->copy());
  const QSignalBlocker never_clean(undo_stack_);
  undo_stack_.clear();
  for (std::unique_ptr<Step>& newer : kept) undo_stack_.push(newer.release());
  undo_stack_.resetClean();
}

void Document::begin_gesture() {
  end_gesture();
  before_gesture_ = world_;
}

void Document::end_gesture() {
  std::optional<World> before = std::exchange(before_gesture_, std::nullopt);
  if (!before) return;
  if (*before != world_) remember(gesture_label_, std::move(*before));
  emit gesture_ended();
}

void Document::cancel_gesture() {
  if (!before_gesture_) return;
  edit({}, [before = *before_gesture_](World& world) { world = before; });
  end_gesture();
}

void Document::select(std::optional<PartRef> part) {
  if (part == selection_) return;
  selection_ = part;
  highlighted_force_.reset();
  emit selection_changed();
}

void Document::highlight_force(std::optional<ForceLabel> force) {
  if (force == highlighted_force_) return;
  highlighted_force_ = force;
  emit selection_changed();
}

std::optional<InputError> Document::open(World world, const QString& path) {
  if (std::optional<InputError> refusal = refusal_of([&] { install(std::move(world)); })) return refusal;
  before_gesture_.reset();
  selection_.reset();
  highlighted_force_.reset();
  path_ = path;
  file_time_ = QFileInfo(path_).lastModified();
  undo_stack_.clear();
  emit opened();
  emit world_changed();
  emit selection_changed();
  emit file_state_changed();
  return std::nullopt;
}

std::optional<InputError> Document::save_as(const QString& path) {
  const QFileInfo file(path);
  if (auto refusal = refusal_of([&] { save_world(world_, file.filesystemFilePath()); })) return refusal;
  path_ = file.absoluteFilePath();
  file_time_ = QFileInfo(path_).lastModified();
  undo_stack_.setClean();
  emit file_state_changed();
  emit saved();
  return std::nullopt;
}

void Document::mark_unsaved(const QDateTime& file_time) {
  file_time_ = file_time;
  undo_stack_.resetClean();
}

bool Document::file_has_changed() const {
  const QFileInfo file(path_);
  return file.exists() && file.lastModified() != file_time_;
}

QString Document::title() const {
  const std::string title = world_.settings.get(settings_key::title);
  if (!title.empty()) return QString::fromStdString(title).simplified();
  return path_.isEmpty() ? tr("Untitled") : QFileInfo(path_).completeBaseName();
}

}  // namespace fb
