#include "app/features/lesson/hand_in.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>

#include "app/forms/entry.h"
#include "app/forms/page.h"
#include "app/platform/stored_worlds.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "io/table.h"

namespace fb {
namespace {

struct HandIn {
  Q_DECLARE_TR_FUNCTIONS(HandIn)
};

// A teacher may well paste it into a spreadsheet.
QString handed_in(const QString& name, const QString& title, const QString& answers) {
  QStringList lines = (title + u'\n' + HandIn::tr("Name: %1").arg(name) + u'\n' + answers).split(u'\n');
  for (QString& line : lines) line = to_qt(spreadsheet_safe(line.toStdString()));
  return lines.join(u'\n') + u'\n';
}

}  // namespace

void offer_to_hand_in(QWidget& anchor, Platform platform, const QString& title, const QString& answers,
                      const std::function<void(const QString&)>& say) {
  auto* name = new Entry(HandIn::tr("Your name"), Entry::Content::Words);
  name->setPlaceholderText(name->accessibleName());
  auto* copy = new Button(Icon::Copy, HandIn::tr("Copy my answers"), Button::Look::Soft);
  auto* save = new Button(Icon::Save, HandIn::tr("Save my answers…"), Button::Look::Soft);
  QWidget* content = stacked({make_label(HandIn::tr("Hand in"), TextRole::Title), name, copy, save,
                              make_label(HandIn::tr("Nothing is sent anywhere."), TextRole::Note)});
  content->setContentsMargins(14, 14, 14, 14);
  auto* popover = new Popover(anchor, content, 300);
  name->setFocus();
  QObject::connect(copy, &Button::clicked, popover, [=] {
    QGuiApplication::clipboard()->setText(handed_in(name->text(), title, answers));
    say(HandIn::tr("Copied your answers."));
    popover->close();
  });
  QObject::connect(save, &Button::clicked, popover, [=, &anchor] {
    const auto finish = [say](const Fallible<FileInfo>& stored) {
      say(stored.error() != nullptr ? to_qt(stored.error()->what())
                                    : HandIn::tr("Saved %1").arg(QFileInfo(stored.value().path).fileName()));
    };
    const auto store = [platform, finish, &anchor,
                        text = handed_in(name->text(), title, answers)](const QString& path) {
      platform.storage.store(path, text.toStdString(), {&anchor, finish});
    };
    const QString file =
        QFileInfo(file_name_for(title + u' ' + name->text())).completeBaseName() + QStringLiteral(".txt");
    popover->close();
    platform.prompts.choose_where_to_save(anchor, export_request(file), {&anchor, store});
  });
}

}  // namespace fb
