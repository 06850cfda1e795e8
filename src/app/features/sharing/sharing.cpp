#include "app/features/sharing/sharing.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QShortcut>

#include "app/features/gallery/gallery.h"
#include "app/features/library/library.h"
#include "app/features/sharing/file_arrivals.h"
#include "app/style/button.h"
#include "app/style/label.h"
#include "app/style/toast.h"
#include "app/window/main_window.h"
#include "io/step/step_import.h"
#include "io/world_file.h"

namespace fb {

Sharing::Sharing(MainWindow& window, Gallery& gallery, QMenu& menu) : QObject(&window), window_(window) {
  menu.addAction(tr("Save a copy to my library"), this, &Sharing::save_to_library);
  menu.addAction(tr("Copy world as text"), this, &Sharing::copy);
  menu.addAction(tr("Paste a world"), this, &Sharing::paste);
  connect(&gallery, &Gallery::paste_requested, this, &Sharing::paste);
  connect(new QShortcut(QKeySequence::Paste, &gallery), &QShortcut::activated, this, &Sharing::paste);
  connect(new FileArrivals(window), &FileArrivals::arrived, this, &Sharing::open_arrivals, Qt::QueuedConnection);
}

void Sharing::open_arrivals(const QStringList& paths) {
  if (paths.size() == 1) return window_.open_file(paths.front());
  window_.toast().show_error(tr("Only one world can be open at a time. Drop a single file."));
}

void Sharing::save_to_library() {
  finish_typing();
  try {
    const QString title = add_to_library(window_.document().world(), window_.document().title());
    window_.toast().show_message(tr("“%1” is now in your library, at the top of the gallery").arg(title));
  } catch (const InputError& error) {
    window_.toast().show_error(to_qt(error.what()));
  }
}

void Sharing::copy() {
  finish_typing();
  QGuiApplication::clipboard()->setText(to_qt(world_text(window_.document().world())));
  window_.toast().show_message(tr("Copied “%1” as text").arg(window_.document().title()));
}

void Sharing::paste() {
  const QString text = QGuiApplication::clipboard()->text();
  if (text.trimmed().isEmpty()) return window_.toast().show_error(tr("Copy the text of a world first."));
  try {
    if (window_.open_loaded(parse_world(text.toStdString()), {})) window_.document().mark_unsaved();
  } catch (const InputError& error) {
    window_.toast().show_error(tr("The clipboard does not hold a world.\n%1").arg(to_qt(error.what())));
  }
}

void open_step_file(MainWindow& window, const QString& path) {
  const StepImport imported = import_step(QFileInfo(path).filesystemFilePath());
  World world = imported.world;
  QStringList lines;
  for (const std::string& line : imported.left_out) lines.append(to_qt(line));
  const QString heading = Sharing::tr("Left out of the Step file:");
  // The description keeps the whole list, of which a message has room for the start.
  if (!lines.isEmpty()) {
    const QString notes = to_qt(world.settings.get(settings_key::description));
    world.settings.set(settings_key::description,
                       (notes + "\n\n" + heading + u'\n' + lines.join(u'\n')).trimmed().toStdString());
  }
  if (!window.open_loaded(world, {})) return;
  window.document().mark_unsaved();
  if (lines.isEmpty()) return window.toast().show_message(Sharing::tr("Imported from Step, with nothing left out"));
  constexpr qsizetype most_lines = 4;
  if (lines.size() > most_lines) lines = lines.first(most_lines) << Sharing::tr("The rest is in the description.");
  window.toast().show_error(heading + u'\n' + lines.join(u'\n'));
}

}  // namespace fb
