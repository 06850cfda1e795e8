#include "app/window/main_window.h"

#include <QAbstractButton>
#include <QApplication>
#include <QCloseEvent>
#include <QMenu>
#include <QShortcut>
#include <utility>

#include "app/features/gallery/gallery.h"
#include "app/features/lesson/lesson_screen.h"
#include "app/features/links/link_panel.h"
#include "app/features/preferences/preferences_form.h"
#include "app/features/presenting/presentation.h"
#include "app/features/recovery/recovery_file.h"
#include "app/features/recovery/recovery_offer.h"
#include "app/features/sharing/sharing.h"
#include "app/features/shelf/shelf_panel.h"
#include "app/input/interaction.h"
#include "app/input/touch_router.h"
#include "app/platform/preferences.h"
#include "app/style/phone.h"
#include "app/style/toast.h"
#include "app/view/world_view.h"
#include "app/window/stage.h"
#include "app/window/top_bar.h"
#include "app/window/workspace.h"
#include "io/world_file.h"
#include "model/display_kinds.h"

namespace fb {

MainWindow::MainWindow(Platform platform, QWidget* parent)
    : QStackedWidget(parent),
      platform_(platform),
      playback_(document_, platform.jobs),
      autosave_(document_, platform.storage),
      files_(document_, playback_, platform, *this),
      gallery_(new Gallery(platform)),
      workspace_(new Workspace(document_, playback_, platform)) {
  addWidget(gallery_);
  addWidget(workspace_);
  setMinimumSize(least_window);
  new TouchRouter(*this);
  add_file_commands();
  add_world_commands();
  connect_files();

  connect(gallery_, &Gallery::closed, this, &MainWindow::leave_gallery);
  connect(workspace_, &Workspace::preview_requested, this,
          [this] { show_lesson(document_.world(), LessonUse::Preview); });
  connect(this, &QStackedWidget::currentChanged, this, [this] {
    if (passing_page_ && currentWidget() != passing_page_) std::exchange(passing_page_, nullptr)->deleteLater();
    if (std::exchange(owes_recovery_, false)) offer_recovery();
  });
  connect(&workspace_->top_bar(), &TopBar::gallery_requested, this, &MainWindow::show_gallery);
  connect(&document_, &Document::world_changed, this, &MainWindow::show_title);
  connect(&document_, &Document::file_state_changed, this, &MainWindow::show_title);
  connect(&autosave_, &Autosave::failed, this, [this](const QString& reason) {
    show_problem(tr("No backup of your changes can be kept, so save them soon. %1").arg(reason));
  });
  show_title();
}

// Pages and popovers refer to the document, and an entry commits as it loses focus, so they go first.
MainWindow::~MainWindow() {
  passing_page_ = nullptr;
  const auto widgets = [this] { return findChildren<QWidget*>(Qt::FindDirectChildrenOnly); };
  while (!widgets().isEmpty()) delete widgets().constLast();
}

void MainWindow::connect_files() {
  connect(gallery_, &Gallery::world_chosen, &files_, &WorldFiles::open_copy);
  connect(gallery_, &Gallery::file_chosen, &files_, &WorldFiles::open_file);
  connect(gallery_, &Gallery::new_requested, this, [this] { files_.open_copy(preferred_world()); });
  connect(gallery_, &Gallery::open_requested, &files_, &WorldFiles::choose_file);
  connect(&files_, &WorldFiles::opened, this, &MainWindow::show_world);
  connect(&files_, &WorldFiles::lesson_opened, this,
          [this](const World& lesson) { show_lesson(lesson, LessonUse::Study); });
  connect(&files_, &WorldFiles::message, this, &MainWindow::show_message);
  connect(&files_, &WorldFiles::problem, this, &MainWindow::show_problem);
  // Leaving a field commits what has been typed in it.
  connect(&files_, &WorldFiles::world_needed, this, [this] {
    if (currentWidget() == workspace_) workspace_->stage().view().setFocus();
  });
}

void MainWindow::add_file_commands() {
  QMenu& menu = workspace_->top_bar().menu();
  const auto add = [&](QWidget* scope, const QString& text, const QKeySequence& keys, const auto& command) {
    QAction* action = menu.addAction(text, this, command);
    action->setShortcut(keys);
    scope->addAction(action);
    return action;
  };
  add(this, tr("New world"), QKeySequence::New, [this] { files_.open_copy(preferred_world()); });
  add(this, tr("Open…"), QKeySequence::Open, [this] { files_.choose_file(); });
  add(workspace_, tr("Save"), QKeySequence::Save, [this] { files_.save(); });
  add(workspace_, tr("Save as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { files_.save_as(); });
  QAction* recover = add(this, tr("Recover unsaved work…"), {}, [this] { offer_recovery(); });
  recover->setVisible(false);
  connect(&menu, &QMenu::aboutToShow, recover, [this, recover] {
    const auto show_if_any = [recover](const std::vector<AbandonedWork>& found) {
      recover->setVisible(!found.empty());
    };
    find_abandoned_work(platform_.storage, {recover, show_if_any});
  });
  menu.addSeparator();
  add(workspace_, tr("Share as a link…"), {}, [this] { offer_link(); });
  auto* sharing = new Sharing(*this, files_, platform_, menu);
  connect(gallery_, &Gallery::paste_requested, sharing, &Sharing::paste);
  connect(sharing, &Sharing::message, this, &MainWindow::show_message);
  connect(sharing, &Sharing::problem, this, &MainWindow::show_problem);
  connect(&playback_, &Playback::remarked, this, &MainWindow::show_message);
  menu.addSeparator();
  add_showing_commands(menu);
  QAction* restart = add(workspace_, tr("Start from here"), {}, [this] { playback_.start_from_here(); });
  add(workspace_, tr("Shelf…"), {}, [this] { ShelfPanel::offer(workspace_->top_bar(), platform_.storage, files_); });
  add(workspace_, tr("Preferences…"), Qt::CTRL | Qt::Key_Comma,
      [this] { offer_preferences(workspace_->top_bar(), document_, playback_); });
  QAction* shade = add(this, {}, {}, [] { prefer_theme(theme().dark ? ThemeChoice::Light : ThemeChoice::Dark); });
  if (!is_in_browser) {
    add(this, tr("Full screen"), Qt::Key_F11, [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
    add(this, tr("Quit"), Qt::CTRL | Qt::Key_Q, [this] { close(); });
  }
  connect(&menu, &QMenu::aboutToShow, this, [this, restart, shade] {
    restart->setEnabled(!playback_.is_at_start());
    shade->setText(theme().dark ? tr("Light theme") : tr("Dark theme"));
  });
}

void MainWindow::add_showing_commands(QMenu& menu) {
  QAction* presenting = menu.addAction(tr("Present"), this, &MainWindow::present);
  presenting->setShortcut(Qt::Key_F5);
  workspace_->addAction(presenting);
  const auto has_strobe = [this] { return document_.world().view.get(view_key::strobe); };
  QAction* strobe = menu.addAction({}, this, [this, has_strobe] {
    document_.edit(tr("Strobe"), [&](World& world) { world.view.set(view_key::strobe, !has_strobe()); });
  });
  connect(&menu, &QMenu::aboutToShow, strobe,
          [strobe, has_strobe] { strobe->setText(has_strobe() ? tr("Strobe off") : tr("Strobe")); });
}

void MainWindow::add_world_commands() {
  Stage* stage = &workspace_->stage();
  Interaction* interaction = &stage->interaction();
  const auto bind = [this](const QList<QKeySequence>& keys, const auto& command) {
    auto* shortcut = new QShortcut(workspace_);
    shortcut->setKeys(keys);
    connect(shortcut, &QShortcut::activated, this, command);
    return shortcut;
  };
  bind({QKeySequence::Undo}, [this] { document_.history().undo(); });
  bind({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y}, [this] { document_.history().redo(); });
  bind({Qt::CTRL | Qt::Key_E}, [this] { workspace_->show_panel(Workspace::Panel::Export); });
  bind({Qt::CTRL | Qt::Key_B}, [this] { emit workspace_->top_bar().build_requested(); });
  bind({Qt::CTRL | Qt::Key_G}, [this] { show_gallery(); });
  bind({Qt::Key_F1}, [this] { workspace_->show_panel(Workspace::Panel::Help); });
  bind({Qt::Key_Period}, [this] { playback_.step(); });
  bind({Qt::Key_Comma}, [this] { playback_.step_back(); });
  bind({Qt::Key_Home}, [this] { playback_.rewind(); });
  bind({Qt::Key_Plus, Qt::Key_Equal}, [stage] { stage->zoom_by(1); });
  bind({Qt::Key_Minus}, [stage] { stage->zoom_by(-1); });
  bind({Qt::Key_0}, [stage] { stage->view().frame_run(); });
  bind({Qt::Key_F}, [interaction] { interaction->centre_on_next_body(); });
  bind({Qt::Key_Delete, Qt::Key_Backspace}, [interaction] { interaction->remove_selection(); });

  // Buttons and fields have their own uses for these two.
  QShortcut* play = bind({Qt::Key_Space}, [this] { playback_.toggle(); });
  QShortcut* escape = bind({Qt::Key_Escape}, [interaction] { interaction->back_out(); });
  connect(qApp, &QApplication::focusChanged, workspace_, [play, escape](QWidget* /*old*/, QWidget* focus) {
    play->setEnabled(qobject_cast<QAbstractButton*>(focus) == nullptr);
    escape->setEnabled(focus == nullptr || !focus->testAttribute(Qt::WA_InputMethodEnabled));
  });
}

Toast& MainWindow::toast() const {
  if (const auto* lesson = qobject_cast<LessonScreen*>(currentWidget())) return lesson->toast();
  return currentWidget() == gallery_ ? gallery_->toast() : workspace_->stage().toast();
}

void MainWindow::show_message(const QString& text) const { toast().show_message(text); }

void MainWindow::show_problem(const QString& text) const { toast().show_error(text); }

void MainWindow::offer_link() {
  finish_typing();
  const LinkPanel* panel = LinkPanel::offer(workspace_->top_bar(), document_, platform_);
  connect(panel, &LinkPanel::message, this, &MainWindow::show_message);
}

void MainWindow::offer_recovery() {
  owes_recovery_ = qobject_cast<LessonScreen*>(currentWidget()) != nullptr;
  if (!owes_recovery_) offer_abandoned_work(*this, platform_.storage, files_, autosave_);
}

// Leave to close may come at once, or after a question, and then the window closes itself again.
void MainWindow::closeEvent(QCloseEvent* event) {
  if (closing_ == Closing::No) {
    closing_ = Closing::Asking;
    files_.leave_world([this] {
      if (std::exchange(closing_, Closing::Allowed) == Closing::No) close();
    });
  }
  event->setAccepted(std::exchange(closing_, Closing::No) == Closing::Allowed);
  if (event->isAccepted()) autosave_.discard();
}

void MainWindow::show_gallery() {
  playback_.pause();
  gallery_->set_closable(true);
  setCurrentWidget(gallery_);
  show_title();
}

void MainWindow::leave_gallery() {
  way_back_ && !has_shown_a_world_ ? show_lesson(*way_back_, LessonUse::Study) : show_world();
}

void MainWindow::show_world() {
  has_shown_a_world_ = true;
  gallery_->toast().hide();
  setCurrentWidget(workspace_);
  workspace_->stage().view().setFocus();
  show_title();
}

void MainWindow::show_passing_page(QWidget* page) {
  addWidget(page);
  setCurrentWidget(page);
  passing_page_ = page;
  show_title();
}

void MainWindow::show_lesson(const World& lesson, LessonUse use) {
  playback_.pause();
  const bool is_preview = use == LessonUse::Preview;
  LessonProgress& progress = progress_[world_text(lesson)];
  if (is_preview) progress.as_left.reset();
  auto* screen = new LessonScreen(lesson, is_preview ? tr("Edit") : tr("Gallery"), progress, platform_);
  connect(screen, &LessonScreen::closed, this, [this, is_preview, lesson] {
    way_back_ = lesson;
    is_preview ? show_world() : show_gallery();
  });
  connect(screen, &LessonScreen::edit_requested, this,
          [this, is_preview, lesson] { is_preview ? show_world() : files_.open_to_edit(lesson); });
  show_passing_page(screen);
}

void MainWindow::present() {
  document_.select(std::nullopt);
  auto* presentation = new Presentation(document_, playback_, workspace_->stage().answer());
  connect(presentation, &Presentation::closed, this, &MainWindow::show_world);
  // Its sliders and graphs are those of this world.
  connect(&document_, &Document::opened, presentation, [presentation] { delete presentation; });
  show_passing_page(presentation);
}

void MainWindow::show_title() {
  auto* lesson = qobject_cast<LessonScreen*>(currentWidget());
  const QString mark = lesson == nullptr && document_.is_modified() ? QStringLiteral(" •") : QString();
  // Qt takes [*] for a placeholder unless it is doubled.
  const QString title = (lesson != nullptr ? lesson->document() : document_)
                            .title()
                            .replace(QStringLiteral("[*]"), QStringLiteral("[*][*]"));
  setWindowTitle(currentWidget() == gallery_ ? tr("Freebody") : tr("%1 – Freebody").arg(title + mark));
}

}  // namespace fb
