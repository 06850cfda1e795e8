#include "app/features/shelf/shelf_panel.h"

#include <QPointer>
#include <QVBoxLayout>
#include <algorithm>

#include "app/features/files/world_files.h"
#include "app/forms/entry.h"
#include "app/forms/page.h"
#include "app/style/label.h"
#include "app/style/popover.h"

namespace fb {
namespace {

constexpr std::size_t most_shelved_shown = 8;

QString shelved_name(const World& world) {
  const QString title = to_qt(world.settings.get(settings_key::title)).simplified();
  const QString size =
      world.bodies.size() == 1 ? ShelfPanel::tr("1 body") : ShelfPanel::tr("%1 bodies").arg(world.bodies.size());
  return QStringLiteral("%1 · %2").arg(title.isEmpty() ? ShelfPanel::tr("Untitled") : title.left(80), size);
}

}  // namespace

void ShelfPanel::offer(QWidget& anchor, Storage& storage, WorldFiles& files) {
  auto* panel = new ShelfPanel(storage, files);
  panel->popover_ = new Popover(anchor, panel, 340);
}

ShelfPanel::ShelfPanel(Storage& storage, WorldFiles& files)
    : files_(files), store_(storage), problem_(make_label({}, TextRole::Error)) {
  auto* put_button = new Button(Icon::Plus, tr("Put this world on the shelf"), Button::Look::Primary);
  connect(put_button, &Button::clicked, this, &ShelfPanel::put);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(12, 10, 12, 12);
  column->setSpacing(10);
  column->addWidget(make_label(tr("Shelf"), TextRole::Title));
  column->addWidget(put_button);
  column->addWidget(problem_);
  problem_->hide();
  list_worlds();
}

void ShelfPanel::list_worlds() { store_.list({this, std::bind_front(&ShelfPanel::show_worlds, this)}); }

void ShelfPanel::show_worlds(const std::vector<ShelvedWorld>& worlds) {
  if (list_ != nullptr) {
    list_->hide();
    list_->deleteLater();
  }
  std::vector<QWidget*> rows;
  for (std::size_t index = 0; index < std::min(worlds.size(), most_shelved_shown); ++index) {
    QLabel* name = make_label(shelved_name(worlds[index].world), index == 0 ? TextRole::Strong : TextRole::Caption);
    name->setWordWrap(true);
    rows.push_back(name);
  }
  if (worlds.empty()) {
    rows.push_back(make_label(tr("The shelf is empty. Put a world aside here before you try something else with it."),
                              TextRole::Note));
  } else {
    auto* take_button = new Button(tr("Bring the top one back"), Button::Look::Soft);
    auto* clear_button = new Button(Icon::Trash, tr("Clear the shelf"), Button::Look::Danger);
    connect(take_button, &Button::clicked, this, &ShelfPanel::take);
    // This cannot be undone, so it takes a second tap.
    connect(clear_button, &Button::clicked, this, [this, clear_button] {
      const QString again = tr("Tap again to clear it for good");
      if (clear_button->text() != again) {
        clear_button->set_label(again);
        return;
      }
      clear();
    });
    rows.insert(rows.end(), {take_button, clear_button});
  }
  list_ = stacked(rows, 8);
  layout()->addWidget(list_);
}

// What is asked of the shelf goes on if this panel is closed meanwhile.
void ShelfPanel::put() {
  const auto finish = [files = &files_, panel = QPointer(this)](const Fallible<FileInfo>& stored) {
    const InputError* error = stored.error();
    if (panel && error != nullptr) {
      show_reason(*panel->problem_, *error);
    } else if (panel) {
      panel->problem_->hide();
      panel->list_worlds();
    } else if (error != nullptr) {
      emit files->problem(to_qt(error->what()));
    }
  };
  store_.put(files_.document().world(), {&files_, finish});
}

void ShelfPanel::take() {
  const auto open_top = [files = &files_, store = store_](const std::vector<ShelvedWorld>& worlds) {
    if (!worlds.empty()) files->open_unsaved(worlds[0].world, {}, [store, top = worlds[0]] { store.drop(top); });
  };
  popover_->close();
  store_.list({&files_, open_top});
}

void ShelfPanel::clear() {
  const auto finish = [panel = QPointer(this)] {
    if (panel) panel->list_worlds();
  };
  store_.clear({&files_, finish});
}

}  // namespace fb
