#include "app/features/sharing/sharing.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenu>

#include "app/features/files/world_files.h"
#include "app/features/library/library.h"
#include "app/features/sharing/file_arrivals.h"
#include "app/features/sharing/mail_draft.h"
#include "app/platform/stored_worlds.h"
#include "app/style/button.h"
#include "app/style/label.h"
#include "io/link.h"
#include "io/world_file.h"
#include "model/lesson_kinds.h"

namespace fb {

Sharing::Sharing(QWidget& window, WorldFiles& files, Platform platform, QMenu& menu)
    : QObject(&window), files_(files), platform_(platform) {
  menu.addAction(tr("Save a copy to my library"), this, &Sharing::save_to_library);
  menu.addAction(tr("Copy world as text"), this, &Sharing::copy);
  if (!is_in_browser) menu.addAction(tr("E-mail a copy…"), this, &Sharing::mail);
  menu.addAction(tr("Paste a world or a link"), this, &Sharing::paste);
  connect(new FileArrivals(window), &FileArrivals::arrived, this, &Sharing::open_arrivals, Qt::QueuedConnection);
}

void Sharing::open_arrivals(const QStringList& paths) {
  if (paths.size() == 1) return files_.open_file(paths.front());
  emit problem(tr("Only one world can be open at a time. Drop a single file."));
}

void Sharing::save_to_library() {
  finish_typing();
  const auto announce = [this](const Fallible<QString>& title) {
    if (const InputError* error = title.error()) return emit problem(to_qt(error->what()));
    emit message(tr("“%1” is now in your library, at the top of the gallery").arg(title.value()));
  };
  add_to_library(platform_.storage, files_.document().world(), files_.document().title(), {this, announce});
}

void Sharing::copy() {
  finish_typing();
  QGuiApplication::clipboard()->setText(to_qt(world_text(files_.document().world())));
  emit message(tr("Copied “%1” as text").arg(files_.document().title()));
}

void Sharing::mail() {
  finish_typing();
  const auto announce = [this](const Fallible<bool>& taken) {
    if (const InputError* error = taken.error()) return emit problem(to_qt(error->what()));
    taken.value() ? emit message(tr("Opening a draft with the world attached"))
                  : emit problem(tr("No program here opens e-mail drafts. Save the world and attach it instead."));
  };
  const QString title = files_.document().title();
  const QString name = file_name_for(title);
  platform_.storage.hand_over(QFileInfo(name).completeBaseName() + QStringLiteral(".eml"),
                              mail_draft(title, name, world_text(files_.document().world())), {this, announce});
}

void Sharing::paste() { platform_.prompts.read_clipboard({this, std::bind_front(&Sharing::open_pasted, this)}); }

void Sharing::open_pasted(const QString& text) {
  if (text.trimmed().isEmpty()) return emit problem(tr("Copy the text of a world first, or a link to one."));
  if (is_meant_as_link(text.toStdString())) return files_.open_link(text);
  try {
    const World world = parse_world(text.toStdString());
    world.settings.get(lesson_key::lesson) ? files_.open_copy(world) : files_.open_unsaved(world);
  } catch (const InputError& error) {
    emit problem(tr("The clipboard does not hold a world.\n%1").arg(to_qt(error.what())));
  }
}

}  // namespace fb
