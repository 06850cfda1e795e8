#include "document/document.h"

#include <QFileInfo>
#include <utility>

#include "compile/compile.h"
#include "document/placing_edits.h"
#include "engine/run/simulation.h"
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

}  // namespace

Document::Document(QObject* parent) : QObject(parent), history_(std::bind_front(&Document::restore, this)) {
  install(World{});
  connect(&history_, &UndoHistory::saved_changed, this, &Document::file_state_changed);
}

void Document::restore(const World& world) {
  if (world == world_) return;
  const std::optional<PartRef> selection = selection_;
  if (before_gesture_) before_gesture_ = world;
  install(world);
  announce(selection);
}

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
    keep_what_placings_gave(changed, *system_);
    if (changed != world_) install(std::move(changed));
  });
  if (refusal || world_ == before) return refusal;
  if (in_gesture()) {
    gesture_label_ = label;
  } else {
    history_.push({label, std::move(before), world_});
  }
  announce(selection);
  return std::nullopt;
}

void Document::begin_gesture() {
  end_gesture();
  before_gesture_ = world_;
}

void Document::end_gesture() {
  std::optional<World> before = std::exchange(before_gesture_, std::nullopt);
  if (!before) return;
  if (*before != world_) history_.push({gesture_label_, std::move(*before), world_});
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

std::optional<InputError> Document::open(World world, const WorldFile& file) {
  if (std::optional<InputError> refusal = refusal_of([&] { install(std::move(world)); })) return refusal;
  before_gesture_.reset();
  selection_.reset();
  highlighted_force_.reset();
  file_ = file;
  copied_ = file.path.isEmpty() ? std::optional(world_) : std::nullopt;
  history_.clear();
  emit opened();
  emit world_changed();
  emit selection_changed();
  emit file_state_changed();
  return std::nullopt;
}

void Document::mark_saved(const World& stored, const WorldFile& file) {
  file_ = file;
  stored == world_ ? history_.mark_saved() : history_.forget_saved();
  emit file_state_changed();
  emit saved();
}

bool Document::is_only_explored() const {
  if (!copied_ || !path().isEmpty() || copied_->parameters.size() != world_.parameters.size()) return false;
  World put_back = world_;
  for (std::size_t index = 0; index < put_back.parameters.size(); ++index) {
    Parameter& parameter = put_back.parameters[index];
    if (parameter.min && parameter.max) parameter.value = copied_->parameters[index].value;
  }
  return put_back == *copied_;
}

QString Document::title() const {
  const std::string title = world_.settings.get(settings_key::title);
  if (!title.empty()) return QString::fromStdString(title).simplified();
  return path().isEmpty() ? tr("Untitled") : QFileInfo(path()).completeBaseName();
}

}  // namespace fb
