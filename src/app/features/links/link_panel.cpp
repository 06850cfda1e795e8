#include "app/features/links/link_panel.h"

#include <QBuffer>
#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QUrl>
#include <QVBoxLayout>
#include <algorithm>

#include "app/features/links/qr_code.h"
#include "app/forms/entry.h"
#include "app/forms/page.h"
#include "app/platform/preferences.h"
#include "app/platform/stored_worlds.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "document/document.h"
#include "io/link.h"
#include "io/link_page.h"
#include "io/world_file.h"
#include "model/lesson_kinds.h"

namespace fb {

LinkPanel* LinkPanel::offer(QWidget& anchor, const Document& document, Platform platform) {
  auto* panel = new LinkPanel(document, platform);
  auto* popover = new Popover(anchor, panel, 400);
  // A file can be dropped on the window meanwhile.
  connect(&document, &Document::world_changed, popover, &Popover::close);
  return panel;
}

LinkPanel::LinkPanel(const Document& document, Platform platform)
    : document_(document),
      platform_(platform),
      address_(new Entry(tr("Web address"), Entry::Content::Words)),
      problem_(make_label({}, TextRole::Error)),
      about_(make_label({}, TextRole::Note)),
      code_view_(new QrView),
      code_part_(make_code_part()),
      link_part_(make_link_part()) {
  address_->setPlaceholderText(QStringLiteral("https://school.example/freebody/"));
  address_->setInputMethodHints(Qt::ImhUrlCharactersOnly | Qt::ImhNoAutoUppercase);
  address_->explain_in(problem_);
  address_->show_value(link_address());
  address_->on_commit([this](const QString& typed) { return use_address(typed); });
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(14, 12, 14, 12);
  column->setSpacing(6);
  for (QWidget* row : std::initializer_list<QWidget*>{make_label(tr("Share as a link"), TextRole::Title),
                                                      make_label(tr("Web address of Freebody"), TextRole::Caption),
                                                      address_, problem_, about_, link_part_, code_part_})
    column->addWidget(row);
  problem_->hide();
  show_link();
}

QWidget* LinkPanel::make_link_part() {
  auto* copy = new Button(Icon::Copy, tr("Copy link"), Button::Look::Primary);
  auto* page = new Button(Icon::Save, tr("Save web page…"), Button::Look::Soft);
  connect(copy, &Button::clicked, this, [this] {
    if (address_->is_refused() || link_.empty()) return;
    QGuiApplication::clipboard()->setText(to_qt(link_));
    emit message(tr("Copied the link"));
  });
  connect(page, &Button::clicked, this,
          [this] { save(QStringLiteral("html"), link_page(document_.title().toStdString(), link_)); });
  return side_by_side({copy, page}, 0);
}

QWidget* LinkPanel::make_code_part() {
  auto* enlarge = new Button(Icon::Search, tr("Enlarge code"), Button::Look::Soft);
  auto* picture = new Button(Icon::Picture, tr("Save code…"), Button::Look::Soft);
  connect(enlarge, &Button::clicked, this, &LinkPanel::enlarge_code);
  connect(picture, &Button::clicked, this, &LinkPanel::save_code);
  return stacked({code_view_, side_by_side({enlarge, picture}, 0)});
}

std::optional<InputError> LinkPanel::use_address(const QString& typed) {
  try {
    set_link_address(typed.trimmed().isEmpty() ? QString() : to_qt(base_address(typed.toStdString())));
  } catch (const LinkError& error) {
    return error;
  }
  address_->show_value(link_address());
  show_link();
  return std::nullopt;
}

void LinkPanel::show_link() {
  link_.clear();
  QString about =
      tr("Type where the browser version of Freebody is published. A link opens it there with this world in it, and "
         "nothing is uploaded.");
  try {
    if (!link_address().isEmpty()) link_ = make_link(link_address().toStdString(), world_text(document_.world()));
  } catch (const LinkError& error) {
    about = reason_of(error);
  }
  code_ = link_.empty() ? QImage() : qr_code(link_);
  about_->setText(link_.empty() ? about : what_it_opens());
  code_view_->set_code(code_);
  code_part_->setHidden(code_.isNull());
  link_part_->setHidden(link_.empty());
}

QString LinkPanel::what_it_opens() const {
  QString text = document_.world().settings.get(lesson_key::lesson)
                     ? tr("The link holds this lesson as it is now, and opens it as students see it.")
                     : tr("The link holds this world as it is now, and opens a copy to edit.");
  if (const QString host = QUrl(link_address()).host();
      host == u"localhost" || host.startsWith(u"127.") || host == u"::1")
    text += u' ' + tr("That address works only on this computer.");
  if (makes_qr_codes && code_.isNull())
    text += u' ' + tr("At %1 characters it is too long for a QR code.").arg(link_.size());
  return text;
}

void LinkPanel::enlarge_code() {
  if (address_->is_refused()) return;
  constexpr int margins = 32;
  auto* view = new QrView(code_);
  auto* middle = new QWidget(window());
  const int side = view->heightForWidth(std::min(window()->width(), window()->height()) - margins) + margins / 2;
  // A popover hangs from the lower right corner of its anchor.
  middle->setGeometry((window()->width() + side) / 2, (window()->height() - side - margins / 2) / 2, 0, 0);
  new Popover(*middle, view, side);
  delete middle;
}

void LinkPanel::save_code() {
  constexpr int pixels_in_a_square = 8;
  QBuffer png;
  code_.scaled(pixels_in_a_square * code_.size()).save(&png, "PNG");
  save(QStringLiteral("png"), png.data().toStdString());
}

void LinkPanel::save(const QString& suffix, const std::string& bytes) {
  if (address_->is_refused() || link_.empty()) return;
  const auto finish = [this](const Fallible<FileInfo>& stored) {
    if (const InputError* error = stored.error()) return show_reason(*problem_, InputError(error->what()));
    problem_->hide();
    emit message(tr("Saved %1").arg(QFileInfo(stored.value().path).fileName()));
  };
  const auto store = [this, bytes, finish](const QString& path) {
    platform_.storage.store(path, bytes, {this, finish});
  };
  const QString name = QFileInfo(file_name_for(document_.title())).completeBaseName() + u'.' + suffix;
  platform_.prompts.choose_where_to_save(*this, export_request(name), {this, store});
}

}  // namespace fb
