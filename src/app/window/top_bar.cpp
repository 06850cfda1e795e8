#include "app/window/top_bar.h"

#include <QHBoxLayout>
#include <QMenu>
#include <algorithm>

#include "app/platform/platform.h"
#include "app/style/button.h"
#include "app/style/label.h"
#include "app/style/phone.h"
#include "app/style/popover.h"
#include "app/style/theme.h"
#include "document/document.h"

namespace fb {

TopBar::TopBar(Document& document, QWidget* parent)
    : Pane(Qt::BottomEdge, parent),
      document_(document),
      menu_(new QMenu(this)),
      title_(make_label({}, TextRole::Strong, this)),
      back_(new Button(Icon::Back, tr("Gallery"), Button::Look::Link)) {
  title_->setFont(ui_font(16, QFont::DemiBold));
  title_->setAlignment(Qt::AlignCenter);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(6, 6, 8, 7);
  row->setSpacing(0);
  row->addWidget(back_);
  row->addStretch(1);
  const auto add = [&](Icon icon, const QString& name) {
    commands_.push_back(new Button(icon, name));
    row->addWidget(commands_.back());
    return commands_.back();
  };
  UndoHistory* history = &document.history();
  Button* undo = add(Icon::Undo, tr("Undo"));
  Button* redo = add(Icon::Redo, tr("Redo"));
  const auto follow_history = [history, undo, redo] {
    undo->setEnabled(history->can_undo());
    redo->setEnabled(history->can_redo());
  };
  follow_history();
  connect(undo, &Button::clicked, history, &UndoHistory::undo);
  connect(redo, &Button::clicked, history, &UndoHistory::redo);
  connect(history, &UndoHistory::moved, this, follow_history);
  connect(back_, &Button::clicked, this, &TopBar::gallery_requested);
  connect(add(Icon::Build, tr("Build")), &Button::clicked, this, &TopBar::build_requested);
  connect(add(Icon::Solve, tr("Solve")), &Button::clicked, this, &TopBar::analysis_requested);
  connect(add(Icon::Working, tr("Working")), &Button::clicked, this, &TopBar::working_requested);
  connect(add(Icon::Lesson, tr("Lesson")), &Button::clicked, this, &TopBar::lesson_requested);
  connect(add(Icon::Settings, tr("World")), &Button::clicked, this, &TopBar::settings_requested);
  connect(add(Icon::Export, tr("Export")), &Button::clicked, this, &TopBar::export_requested);
  connect(add(Icon::Help, tr("Help")), &Button::clicked, this, &TopBar::help_requested);

  Button* more = Button::icon_only(Icon::More, tr("Menu"));
  row->addWidget(more);
  connect(more, &Button::clicked, this, [this, more] { show_menu(*more); });
  connect(&document, &Document::world_changed, this, &TopBar::show_title);
  connect(&document, &Document::file_state_changed, this, &TopBar::show_title);
}

// A page may be too low for a QMenu, which a finger cannot scroll, and too narrow for most of the buttons.
void TopBar::show_menu(QWidget& anchor) {
  if (!is_in_browser)
    return menu_->popup(anchor.mapToGlobal(QPoint(anchor.width() - menu_->sizeHint().width(), anchor.height())));
  emit menu_->aboutToShow();
  QStringList names;
  std::vector<std::function<void()>> choices;
  for (Button* command : commands_) {
    if (!command->isHidden()) continue;
    names << command->text();
    choices.emplace_back([command] { command->click(); });
  }
  for (QAction* action : menu_->actions()) {
    if (action->isSeparator() || !action->isVisible() || !action->isEnabled()) continue;
    names << action->text();
    choices.emplace_back([action] { action->trigger(); });
  }
  offer_choices(anchor, names, -1, [choices](int index) { choices.at(static_cast<std::size_t>(index))(); });
}

void TopBar::resizeEvent(QResizeEvent* /*event*/) {
  // Undo and Redo are known by their icons.
  for (std::size_t index = 0; index < commands_.size(); ++index) {
    commands_[index]->set_text_shown(width() >= (index < 2 ? 1440 : 1200));
    commands_[index]->setHidden(index >= 2 && is_narrow(*this));
  }
  back_->set_text_shown(width() >= 720);
  layout()->invalidate();
  layout()->activate();
  show_title();
}

// Centred on the window while there is room, and otherwise between the buttons.
void TopBar::show_title() {
  const int left = back_->geometry().right() + 8;
  const int right = commands_.front()->x() - 8;
  const QFontMetrics metrics = title_->fontMetrics();
  const QString mark = document_.is_modified() ? QStringLiteral(" •") : QString();
  title_->setText(metrics.elidedText(document_.title(), Qt::ElideRight, right - left - 24) + mark);
  const int wide = metrics.horizontalAdvance(title_->text()) + 4;
  title_->setGeometry(std::max(left, std::min((width() - wide) / 2, right - wide)), 0, wide, height() - 1);
}

}  // namespace fb
