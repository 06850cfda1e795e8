#include "app/features/library/library_menu.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QDesktopServices>
#include <QDir>
#include <QGuiApplication>
#include <QLineEdit>
#include <QTimer>
#include <QUrl>

#include "app/features/library/library.h"
#include "app/platform/platform.h"
#include "app/platform/stored_worlds.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "app/style/question.h"
#include "app/style/toast.h"
#include "io/world_file.h"

namespace fb {
namespace {

/// A value, as what it does replaces the card that it came from.
struct LibraryEntry {
  QString path;
  QString title;
  Storage* storage;
  Toast* toast;
  std::function<void()> changed;

  /// Shows the error, or else calls `action` with the value.
  template <class Value>
  Reply<Fallible<Value>> on_success(const std::function<void(const LibraryEntry&, const Value&)>& action) const {
    return {toast, [entry = *this, action](const Fallible<Value>& outcome) {
              if (const InputError* error = outcome.error()) return entry.toast->show_error(to_qt(error->what()));
              action(entry, outcome.value());
            }};
  }

  void rename() const {
    auto* question = new Question(*toast->window(), tr("Rename"), tr("What should “%1” be called?").arg(title));
    auto* field = new QLineEdit(title);
    field->setAccessibleName(tr("Title"));
    field->selectAll();
    question->add(field);
    question->add_answer(tr("Cancel"), Button::Look::Plain, 0);
    question->add_answer(tr("Rename"), Button::Look::Primary, 1);
    const auto renamed = on_success<FileInfo>([](const LibraryEntry& entry, const FileInfo&) { entry.changed(); });
    question->ask([entry = *this, field, renamed](std::optional<int> value) {
      const QString typed = field->text().simplified();
      if (value == 1 && !typed.isEmpty()) retitle_in_library(*entry.storage, entry.path, typed, renamed);
    });
    if (field->isVisible()) field->setFocus();
  }

  void copy() const {
    fetch_world(*storage, path, on_success<World>([](const LibraryEntry& entry, const World& world) {
      QGuiApplication::clipboard()->setText(to_qt(world_text(world)));
      entry.toast->show_message(tr("Copied “%1” as text").arg(entry.title));
    }));
  }

  void show_folder() const {
    if (!QDesktopServices::openUrl(QUrl::fromLocalFile(QFileInfo(path).path())))
      toast->show_error(tr("No file manager could be opened. The file is %1").arg(QDir::toNativeSeparators(path)));
  }

  void remove() const {
    storage->move(path, std::nullopt, on_success<QString>([](const LibraryEntry& entry, const QString& in_trash) {
                    entry.changed();
                    entry.toast->show_message(tr("Moved “%1” to the trash").arg(entry.title), tr("Undo"),
                                              [entry, in_trash] { entry.restore(in_trash); });
                  }));
  }

  void restore(const QString& in_trash) const {
    storage->move(in_trash, path,
                  on_success<QString>([](const LibraryEntry& entry, const QString&) { entry.changed(); }));
  }

  void offer(QWidget& anchor) const {
    QList actions{&LibraryEntry::rename, &LibraryEntry::copy, &LibraryEntry::show_folder, &LibraryEntry::remove};
    QStringList names{tr("Rename…"), tr("Copy as text"), tr("Show in its folder"), tr("Remove")};
    if (is_in_browser) {
      names.removeAt(actions.indexOf(&LibraryEntry::show_folder));
      actions.removeOne(&LibraryEntry::show_folder);
    }
    offer_choices(anchor, names, -1, [entry = *this, actions](int index) {
      QTimer::singleShot(0, entry.toast, [entry, action = actions.at(index)] { (entry.*action)(); });
    });
  }

  Q_DECLARE_TR_FUNCTIONS(Library)
};

}  // namespace

void add_library_menu(QAbstractButton& card, const QString& path, Storage& storage, Toast& toast,
                      const std::function<void()>& changed) {
  const LibraryEntry entry{path, card.text(), &storage, &toast, changed};
  Button* more = Button::icon_only(
      Icon::More, QCoreApplication::translate("Library", "Options for %1").arg(card.text()), Button::Look::Filled);
  auto* corner = new QHBoxLayout(&card);
  corner->setContentsMargins(6, 6, 6, 6);
  corner->addWidget(more, 0, Qt::AlignTop | Qt::AlignRight);
  QObject::connect(more, &Button::clicked, more, [entry, more] { entry.offer(*more); });
}

}  // namespace fb
