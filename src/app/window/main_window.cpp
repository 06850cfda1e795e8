#include "app/window/main_window.h"

#include <QAbstractButton>
#include <QApplication>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMenu>
#include <QShortcut>

#include "app/features/gallery/gallery.h"
#include "app/features/library/library.h"
#include "app/features/preferences/preferences_form.h"
#include "app/features/recovery/recovery_offer.h"
#include "app/features/sharing/sharing.h"
#include "app/features/shelf/shelf_panel.h"
#include "app/input/interaction.h"
#include "app/platform/preferences.h"
#include "app/style/label.h"
#include "app/style/toast.h"
#include "app/view/world_view.h"
#include "app/window/stage.h"
#include "app/window/top_bar.h"
#include "app/window/workspace.h"
#include "io/step/step_import.h"
#include "io/world_file.h"

namespace fb {

MainWindow::MainWindow(QWidget* parent)
    : QStackedWidget(parent),
      playback_(document_),
      dialogs_(system_dialogs(this)),
      gallery_(new Gallery),
      workspace_(new Workspace(document_, playback_)) {
  addWidget(gallery_);
  addWidget(workspace_);
  setMinimumSize(600, 560);
  add_file_commands();
  add_world_commands();

  connect(gallery_, &Gallery::world_chosen, this, &MainWindow::open_copy);
  connect(gallery_, &Gallery::file_chosen, this, &MainWindow::open_file);
  connect(gallery_, &Gallery::new_requested, this, [this] { open_copy(preferred_world()); });
  connect(gallery_, &Gallery::open_requested, this, &MainWindow::choose_file);
  connect(gallery_, &Gallery::closed, this, &MainWindow::show_world);
  connect(&workspace_->top_bar(), &TopBar::gallery_requested, this, &MainWindow::show_gallery);
  connect(&document_, &Document::world_changed, this, &MainWindow::show_title);
  connect(&document_, &Document::file_state_changed, this, &MainWindow::show_title);
  connect(&autosave_, &Autosave::failed, this, [this](const QString& reason) {
    toast().show_error(tr("No backup of your changes can be kept, so save them soon. %1").arg(reason));
  });
  show_title();
}

// Pages and popovers refer to the document, and an entry commits as it loses focus, so they go first.
MainWindow::~MainWindow() {
  const auto widgets = [this] { return findChildren<QWidget*>(Qt::FindDirectChildrenOnly); };
  while (!widgets().isEmpty()) delete widgets().constLast();
}

void MainWindow::add_file_commands() {
  QMenu& menu = workspace_->top_bar().menu();
  const auto add = [&](QWidget* scope, const QString& text, const QKeySequence& keys, const auto& command) {
    QAction* action = menu.addAction(text, this, command);
    action->setShortcut(keys);
    scope->addAction(action);
    return action;
  };
  add(this, tr("New world"), QKeySequence::New, [this] { open_copy(preferred_world()); });
  add(this, tr("Open…"), QKeySequence::Open, [this] { choose_file(); });
  add(workspace_, tr("Save"), QKeySequence::Save, [this] { save(); });
  add(workspace_, tr("Save as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { save_as(); });
  QAction* recover = add(this, tr("Recover unsaved work…"), {}, [this] { offer_recovery(); });
  connect(&menu, &QMenu::aboutToShow, recover, [recover] { recover->setVisible(!find_abandoned_work().empty()); });
  menu.addSeparator();
  new Sharing(*this, *gallery_, menu);
  menu.addSeparator();
  QAction* restart = add(workspace_, tr("Start from here"), {}, [this] { playback_.start_from_here(); });
  add(workspace_, tr("Shelf…"), {}, [this] {
    ShelfPanel::offer(workspace_->top_bar(), document_, std::bind_front(&MainWindow::open_shelved, this));
  });
  add(workspace_, tr("Preferences…"), Qt::CTRL | Qt::Key_Comma,
      [this] { offer_preferences(workspace_->top_bar(), document_, playback_); });
  QAction* shade = add(this, {}, {}, [] { prefer_theme(theme().dark ? ThemeChoice::Light : ThemeChoice::Dark); });
  add(this, tr("Full screen"), Qt::Key_F11, [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
  add(this, tr("Quit"), Qt::CTRL | Qt::Key_Q, [this] { close(); });
  connect(&menu, &QMenu::aboutToShow, this, [this, restart, shade] {
    restart->setEnabled(!playback_.is_at_start());
    shade->setText(theme().dark ? tr("Light theme") : tr("Dark theme"));
  });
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
  return currentWidget() == gallery_ ? gallery_->toast() : workspace_->stage().toast();
}

void MainWindow::choose_file() {
  const QString path = dialogs_.choose_world_to_open();
  if (!path.isEmpty()) open_file(path);
}

void MainWindow::open_file(const QString& path) {
  const QFileInfo file(path);
  try {
    if (is_step_file(file.filesystemFilePath())) return open_step_file(*this, path);
    open_loaded(load_world(file.filesystemFilePath()), file.absoluteFilePath());
  } catch (const InputError& error) {
    toast().show_error(to_qt(error.what()));
  }
}

void MainWindow::open_copy(const World& world) { open_loaded(world, {}); }

bool MainWindow::open_shelved(const World& world) {
  if (!open_loaded(world, {})) return false;
  document_.mark_unsaved();
  return true;
}

bool MainWindow::open_loaded(const World& world, const QString& path) {
  const bool was_modified = document_.is_modified();
  if (!may_leave_world()) return false;
  // Saving has just replaced the very file that was read, and what it now holds is already open.
  const bool just_saved = was_modified && !document_.is_modified() && !path.isEmpty() && path == document_.path();
  if (const std::optional<InputError> refusal = just_saved ? std::nullopt : document_.open(world, path)) {
    toast().show_error(to_qt(refusal->what()));
    return false;
  }
  show_world();
  if (!path.isEmpty()) gallery_->add_recent(path);
  return true;
}

void MainWindow::offer_recovery() {
  const std::optional<AbandonedWork> chosen = offer_abandoned_work(*this);
  if (!chosen || !may_leave_world()) return;
  if (const std::optional<InputError> refusal = autosave_.recover(*chosen)) {
    toast().show_error(to_qt(refusal->what()));
    return;
  }
  show_world();
  toast().show_message(find_abandoned_work().empty()
                           ? tr("Recovered. It is not saved yet.")
                           : tr("Recovered. The rest is under “Recover unsaved work” in the menu."));
}

bool MainWindow::save() {
  if (document_.path().isEmpty()) return save_as();
  if (document_.file_has_changed()) {
    const ConflictChoice choice = dialogs_.ask_about_changed_file(QFileInfo(document_.path()).fileName());
    if (choice != ConflictChoice::Replace) return choice == ConflictChoice::SaveAs && save_as();
  }
  return save_to(document_.path());
}

bool MainWindow::save_as() {
  const QString named_by_title = file_name_for(document_.title());
  const QString path = dialogs_.choose_where_to_save(document_.path().isEmpty() ? named_by_title : document_.path());
  return !path.isEmpty() && save_to(path);
}

bool MainWindow::save_to(const QString& path) {
  // Leaving a field commits what has been typed in it.
  if (currentWidget() == workspace_) workspace_->stage().view().setFocus();
  if (const std::optional<InputError> error = document_.save_as(path)) {
    toast().show_error(to_qt(error->what()));
    return false;
  }
  gallery_->add_recent(document_.path());
  toast().show_message(tr("Saved %1").arg(QFileInfo(path).fileName()));
  return true;
}

bool MainWindow::may_leave_world() {
  if (currentWidget() == workspace_) workspace_->stage().view().setFocus();
  if (!document_.is_modified()) return true;
  playback_.pause();
  const UnsavedChoice choice = dialogs_.ask_about_unsaved(document_.title());
  return choice == UnsavedChoice::Discard || (choice == UnsavedChoice::Save && save());
}

void MainWindow::closeEvent(QCloseEvent* event) {
  event->setAccepted(may_leave_world());
  if (event->isAccepted()) autosave_.discard();
}

void MainWindow::show_gallery() {
  playback_.pause();
  gallery_->set_closable(true);
  setCurrentWidget(gallery_);
  show_title();
}

void MainWindow::show_world() {
  gallery_->toast().hide();
  setCurrentWidget(workspace_);
  workspace_->stage().view().setFocus();
  show_title();
}

void MainWindow::show_title() {
  const QString mark = document_.is_modified() ? QStringLiteral(" •") : QString();
  // Qt takes [*] for a placeholder unless it is doubled.
  const QString title = document_.title().replace(QStringLiteral("[*]"), QStringLiteral("[*][*]"));
  setWindowTitle(currentWidget() == gallery_ ? tr("Freebody") : tr("%1 – Freebody").arg(title + mark));
}

}  // namespace fb
