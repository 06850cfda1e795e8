#include "app/features/library/library_menu.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QLineEdit>
#include <QTimer>
#include <QUrl>

#include "app/features/gallery/gallery_card.h"
#include "app/features/library/library.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "app/style/question.h"
#include "app/style/toast.h"
#include "formula/input_error.h"
#include "io/world_file.h"

namespace fb {
namespace {

/// A value, as what it does replaces the card that it came from.
struct LibraryEntry {
  QString path;
  QString title;
  Toast* toast;
  std::function<void()> changed;

  void attempt(const std::function<void()>& action) const {
    try {
      action();
    } catch (const InputError& error) {
      toast->show_error(to_qt(error.what()));
    }
  }

  void rename() const {
    Question question(*toast->window(), tr("Rename"), tr("What should “%1” be called?").arg(title));
    auto* field = new QLineEdit(title);
    field->setAccessibleName(tr("Title"));
    field->selectAll();
    question.add(field);
    question.add_answer(tr("Cancel"), Button::Look::Plain, 0);
    question.add_answer(tr("Rename"), Button::Look::Primary, 1);
    QTimer::singleShot(0, field, qOverload<>(&QWidget::setFocus));
    if (question.ask() != 1 || field->text().trimmed().isEmpty()) return;
    retitle_in_library(path, field->text().simplified());
    changed();
  }

  void copy() const {
    QGuiApplication::clipboard()->setText(to_qt(world_text(load_world(QFileInfo(path).filesystemFilePath()))));
    toast->show_message(tr("Copied “%1” as text").arg(title));
  }

  void show_folder() const {
    if (!QDesktopServices::openUrl(QUrl::fromLocalFile(QFileInfo(path).path())))
      toast->show_error(tr("No file manager could be opened. The file is %1").arg(QDir::toNativeSeparators(path)));
  }

  void remove() const {
    const QString in_trash = remove_from_library(path);
    changed();
    toast->show_message(tr("Moved “%1” to the trash").arg(title), tr("Undo"), [entry = *this, in_trash] {
      entry.attempt([&] { restore_to_library(in_trash, entry.path); });
      entry.changed();
    });
  }

  void offer(QWidget& anchor) const {
    static constexpr std::array actions{&LibraryEntry::rename, &LibraryEntry::copy, &LibraryEntry::show_folder,
                                        &LibraryEntry::remove};
    const QStringList names{tr("Rename…"), tr("Copy as text"), tr("Show in its folder"), tr("Remove")};
    offer_choices(anchor, names, -1, [entry = *this](int index) {
      QTimer::singleShot(0, entry.toast, [entry, index] { entry.attempt([&] { (entry.*actions.at(index))(); }); });
    });
  }

  Q_DECLARE_TR_FUNCTIONS(Library)
};

}  // namespace

void add_library_menu(GalleryCard& card, const QString& path, Toast& toast, const std::function<void()>& changed) {
  const LibraryEntry entry{path, card.text(), &toast, changed};
  Button* more = Button::icon_only(
      Icon::More, QCoreApplication::translate("Library", "Options for %1").arg(card.text()), Button::Look::Filled);
  auto* corner = new QHBoxLayout(&card);
  corner->setContentsMargins(6, 6, 6, 6);
  corner->addWidget(more, 0, Qt::AlignTop | Qt::AlignRight);
  QObject::connect(more, &Button::clicked, more, [entry, more] { entry.offer(*more); });
}

}  // namespace fb
