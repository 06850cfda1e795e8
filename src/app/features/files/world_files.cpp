#include "app/features/files/world_files.h"

#include <QFileInfo>
#include <QFontMetrics>

#include "app/features/files/step_notes.h"
#include "app/platform/preferences.h"
#include "app/platform/stored_worlds.h"
#include "app/style/label.h"
#include "app/style/theme.h"
#include "document/playback.h"
#include "io/link.h"
#include "io/world_file.h"
#include "model/lesson_kinds.h"

namespace fb {
namespace {

QString shortened(const QString& name) {
  return QFontMetrics(ui_font(17, QFont::DemiBold)).elidedText(name, Qt::ElideRight, 400);
}

}  // namespace

WorldFiles::WorldFiles(Document& document, Playback& playback, Platform platform, QWidget& window)
    : document_(document), playback_(playback), platform_(platform), window_(window) {
  connect(&document, &Document::opened, this, [this] { open_world_ = std::make_unique<QObject>(); });
}

void WorldFiles::choose_file() {
  const FileRequest request{tr("Open a world"), tr("Worlds and Step files (*.freebody *.step);;All files (*)")};
  platform_.prompts.choose_file_to_open(window_, request, {this, std::bind_front(&WorldFiles::open_file, this)});
}

void WorldFiles::open_file(const QString& path) {
  platform_.storage.fetch(path, {this, std::bind_front(&WorldFiles::open_contents, this, path)});
}

void WorldFiles::open_contents(const QString& path, const Fallible<FileContents>& fetched) {
  try {
    const FileContents& contents = fetched.value();
    if (!is_step_file(std_path(path))) {
      return open_loaded(parse_world_file(contents.bytes, std_path(path)),
                         {contents.info.path, contents.info.modified});
    }
    const StepImport imported = parse_step_file(contents.bytes, std_path(path));
    open_unsaved(with_step_notes(imported), {}, [this, left_out = imported.left_out] {
      if (left_out.empty()) return emit message(tr("Imported from Step, with nothing left out"));
      emit problem(step_summary(left_out));
    });
  } catch (const InputError& error) {
    emit problem(to_qt(error.what()));
  }
}

void WorldFiles::open_link(const QString& text) {
  try {
    open_copy(linked_world(text.toStdString()));
  } catch (const InputError& error) {
    emit problem(to_qt(error.what()));
  }
}

void WorldFiles::open_loaded(const World& world, const WorldFile& file) {
  if (!world.settings.get(lesson_key::lesson)) return open_to_edit(world, file);
  if (!file.path.isEmpty()) remember_recent_world(file.path);
  emit lesson_opened(world);
}

void WorldFiles::open_to_edit(const World& world, const WorldFile& file) {
  leave_world([this, world, file, was_modified = document_.is_modified()] {
    // Saving has just replaced the very file that was read, and what it now holds is already open.
    const bool just_saved =
        was_modified && !document_.is_modified() && !file.path.isEmpty() && file.path == document_.path();
    if (!just_saved && !replace_world(world, file)) return;
    emit opened();
    if (!file.path.isEmpty()) remember_recent_world(file.path);
  });
}

void WorldFiles::open_unsaved(const World& world, const WorldFile& file, const Then& then) {
  leave_world([this, world, file, then] {
    if (!replace_world(world, file)) return;
    emit opened();
    if (then) then();
    document_.mark_unsaved();
  });
}

bool WorldFiles::replace_world(const World& world, const WorldFile& file) {
  const std::optional<InputError> refusal = document_.open(world, file);
  if (refusal) emit problem(to_qt(refusal->what()));
  return !refusal;
}

void WorldFiles::leave_world(const Then& then) {
  emit world_needed();
  if (!document_.is_modified() || document_.is_only_explored()) return then();
  playback_.pause();
  // It may be edited again while it is being stored.
  const auto save_first = [this, then] { save([this, then] { leave_world(then); }); };
  platform_.prompts.ask(window_, {tr("Save your changes to “%1”?").arg(shortened(document_.title())),
                                  tr("They will be lost if you don’t."),
                                  {{tr("Discard"), Button::Look::Danger, {open_world(), then}},
                                   {tr("Cancel")},
                                   {tr("Save"), Button::Look::Primary, {open_world(), save_first}}}});
}

void WorldFiles::save(const Then& then) {
  if (document_.path().isEmpty()) return save_as(then);
  const auto compare = [this, then](const std::optional<FileInfo>& stored) {
    const bool has_changed = stored && stored->modified != document_.file().modified;
    has_changed ? ask_about_changed_file(then) : save_to(document_.path(), then);
  };
  platform_.storage.look_up(document_.path(), {open_world(), compare});
}

void WorldFiles::ask_about_changed_file(const Then& then) {
  const auto replace = [this, then] { save_to(document_.path(), then); };
  const auto save_elsewhere = [this, then] { save_as(then); };
  const QString name = shortened(QFileInfo(document_.path()).fileName());
  platform_.prompts.ask(window_, {tr("“%1” has changed since you opened it").arg(name),
                                  tr("Another window or program has saved it. Replacing it would lose those changes."),
                                  {{tr("Replace"), Button::Look::Danger, {open_world(), replace}},
                                   {tr("Cancel")},
                                   {tr("Save as…"), Button::Look::Primary, {open_world(), save_elsewhere}}}});
}

void WorldFiles::save_as(const Then& then) {
  const FileRequest request{
      .title = tr("Save the world"),
      .filter = tr("Worlds (*.freebody)"),
      .suggested_path = document_.path().isEmpty() ? file_name_for(document_.title()) : document_.path(),
      .suffix = QStringLiteral("freebody")};
  platform_.prompts.choose_where_to_save(window_, request,
                                         {open_world(), [this, then](const QString& path) { save_to(path, then); }});
}

void WorldFiles::save_to(const QString& path, const Then& then) {
  emit world_needed();
  const auto finish = [this, then, saved = document_.world()](const Fallible<FileInfo>& stored) {
    if (const InputError* error = stored.error()) return emit problem(to_qt(error->what()));
    const FileInfo& file = stored.value();
    document_.mark_saved(saved, {file.path, file.modified});
    remember_recent_world(file.path);
    emit message(tr("Saved %1").arg(QFileInfo(file.path).fileName()));
    if (then) then();
  };
  store_world(platform_.storage, document_.world(), path, {open_world(), finish});
}

}  // namespace fb
