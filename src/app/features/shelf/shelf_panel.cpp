#include "app/features/shelf/shelf_panel.h"

#include <QVBoxLayout>
#include <algorithm>

#include "app/forms/entry.h"
#include "app/forms/page.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "document/document.h"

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

void ShelfPanel::offer(QWidget& anchor, const Document& document, const Opener& open) {
  auto* panel = new ShelfPanel(document, open);
  panel->popover_ = new Popover(anchor, panel, 340);
}

ShelfPanel::ShelfPanel(const Document& document, Opener open)
    : document_(document), open_(std::move(open)), problem_(make_label({}, TextRole::Error)) {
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

void ShelfPanel::list_worlds() {
  if (list_ != nullptr) {
    list_->hide();
    list_->deleteLater();
  }
  const std::vector<World> worlds = store_.worlds();
  std::vector<QWidget*> rows;
  for (std::size_t index = 0; index < std::min(worlds.size(), most_shelved_shown); ++index) {
    QLabel* name = make_label(shelved_name(worlds[index]), index == 0 ? TextRole::Strong : TextRole::Caption);
    name->setWordWrap(true);
    rows.push_back(name);
  }
  if (worlds.empty()) {
    rows.push_back(make_label(tr("The shelf is empty. Put a world aside here before you try something else with it."),
                              TextRole::Note));
  } else {
    auto* take_button = new Button(tr("Bring the top one back"), Button::Look::Soft);
    auto* clear = new Button(Icon::Trash, tr("Clear the shelf"), Button::Look::Danger);
    connect(take_button, &Button::clicked, this, &ShelfPanel::take);
    // This cannot be undone, so it takes a second tap.
    connect(clear, &Button::clicked, this, [this, clear] {
      const QString again = tr("Tap again to clear it for good");
      if (clear->text() != again) {
        clear->set_label(again);
        return;
      }
      store_.clear();
      list_worlds();
    });
    rows.insert(rows.end(), {take_button, clear});
  }
  list_ = stacked(rows, 8);
  layout()->addWidget(list_);
}

void ShelfPanel::put() {
  try {
    store_.put(document_.world());
    problem_->hide();
    list_worlds();
  } catch (const InputError& error) {
    show_reason(*problem_, error);
  }
}

// Opening may ask about unsaved work, and this panel is gone by the time that is answered.
void ShelfPanel::take() {
  ShelfStore store;
  const Opener open = open_;
  const std::optional<World> top = store.top();
  popover_->close();
  if (top && open(*top)) store.drop_top();
}

}  // namespace fb
