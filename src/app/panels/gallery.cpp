#include "app/panels/gallery.h"

#include <QDir>
#include <QLineEdit>
#include <QPainter>
#include <QSettings>
#include <QVBoxLayout>

#include "app/panels/forms/page.h"
#include "app/panels/gallery_card.h"
#include "app/style/button.h"
#include "app/style/card.h"
#include "app/style/chip_group.h"
#include "app/style/flick_area.h"
#include "app/style/flow_layout.h"
#include "app/style/label.h"
#include "app/style/theme.h"
#include "formula/input_error.h"
#include "io/world_file.h"

namespace fb {
namespace {

constexpr auto recent_worlds_key = "recent_worlds";
constexpr qsizetype most_recent_worlds = 4;

QWidget* card_grid() {
  auto* grid = new QWidget;
  grid->setLayout(new FlowLayout(nullptr, 16, 256));
  return grid;
}

/// In the order of resources/gallery.txt, and then any others.
QStringList example_files() {
  QFile order(QStringLiteral(":/resources/gallery.txt"));
  QStringList names;
  if (order.open(QIODevice::ReadOnly)) names = QString::fromUtf8(order.readAll()).simplified().split(u' ');
  names += QDir(QStringLiteral(":/examples")).entryList(QDir::Files, QDir::Name);
  names.removeDuplicates();
  return names;
}

/// Null for a file that is gone, is no longer a world, or is too big to run for a picture.
GalleryCard* card_for(const QString& path) {
  QFile file(path);
  if (file.size() > 1'000'000 || !file.open(QIODevice::ReadOnly)) return nullptr;
  try {
    return new GalleryCard(parse_world(file.readAll().toStdString()), QFileInfo(path).completeBaseName());
  } catch (const InputError&) {
    return nullptr;
  }
}

/// Returns whether any card is left in sight. An empty topic allows all.
bool show_matching(const QWidget& grid, const QString& words, const QString& topic) {
  bool any = false;
  for (GalleryCard* card : grid.findChildren<GalleryCard*>()) {
    const bool wanted = card->matches(words) && (topic.isEmpty() || card->topic() == topic);
    card->setVisible(wanted);
    any = any || wanted;
  }
  return any;
}

}  // namespace

Gallery::Gallery(QWidget* parent)
    : QWidget(parent),
      search_(new QLineEdit),
      topics_(new ChipGroup),
      recent_heading_(make_label(tr("Your recent worlds"), TextRole::Title)),
      recent_grid_(card_grid()),
      example_heading_(make_label(tr("Examples"), TextRole::Title)),
      example_grid_(card_grid()),
      nothing_found_(make_label(tr("Nothing matches. Try other words or another topic."), TextRole::Note)) {
  auto* content = new QWidget;
  auto* list = new QVBoxLayout(content);
  list->setContentsMargins(24, 18, 18, 24);
  list->setSpacing(14);
  for (QWidget* widget : std::initializer_list<QWidget*>{topics_, recent_heading_, recent_grid_, example_heading_,
                                                         example_grid_, nothing_found_}) {
    list->addWidget(widget);
  }
  list->addStretch(1);
  auto* area = new FlickArea;
  area->set_content(content);

  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(make_header());
  column->addWidget(area, 1);
  connect(search_, &QLineEdit::textChanged, this, &Gallery::filter);
  connect(topics_, &ChipGroup::chosen, this, &Gallery::filter);
}

QWidget* Gallery::make_header() {
  auto* back = Button::icon_only(Icon::Back, tr("Back to the open world"), Button::Look::Link);
  auto* open = new Button(Icon::Open, tr("Open"), Button::Look::Filled);
  auto* create = new Button(Icon::Plus, tr("New"), Button::Look::Primary);
  connect(back, &Button::clicked, this, &Gallery::closed);
  connect(open, &Button::clicked, this, &Gallery::open_requested);
  connect(create, &Button::clicked, this, &Gallery::new_requested);
  search_->setAccessibleName(tr("Search"));
  search_->setPlaceholderText(tr("Search"));
  search_->addAction(menu_icon(Icon::Search), QLineEdit::LeadingPosition);
  search_->setMaximumWidth(320);
  search_->setFocusPolicy(Qt::ClickFocus);

  auto* header = new Pane(Qt::BottomEdge);
  auto* row = new QHBoxLayout(header);
  row->setContentsMargins(24, 14, 24, 14);
  row->setSpacing(8);
  row->addWidget(back);
  row->addWidget(make_label(tr("Freebody"), TextRole::Headline));
  row->addStretch(1);
  row->addWidget(search_, 8);
  row->addWidget(open);
  row->addWidget(create);
  back_ = back;
  back_->hide();
  return header;
}

void Gallery::add_recent(const QString& path) {
  QSettings settings;
  QStringList paths = settings.value(recent_worlds_key).toStringList();
  paths.prepend(QFileInfo(path).absoluteFilePath());
  paths.removeDuplicates();
  settings.setValue(recent_worlds_key, paths.mid(0, most_recent_worlds));
}

void Gallery::set_closable(bool closable) { back_->setVisible(closable); }

void Gallery::paintEvent(QPaintEvent* /*event*/) { QPainter(this).fillRect(rect(), theme().surface); }

void Gallery::showEvent(QShowEvent* /*event*/) {
  if (topic_names_.isEmpty()) load_examples();
  load_recent();
  filter();
}

void Gallery::load_examples() {
  topic_names_ = {QString()};
  for (const QString& name : example_files()) {
    GalleryCard* card = card_for(QStringLiteral(":/examples/") + name);
    if (card == nullptr) continue;
    example_grid_->layout()->addWidget(card);
    connect(card, &GalleryCard::clicked, this, [this, card] { emit world_chosen(card->world()); });
    if (!topic_names_.contains(card->topic())) topic_names_.append(card->topic());
  }
  topics_->set_options(QStringList(tr("All")) + topic_names_.mid(1));
  topics_->choose(0);
}

void Gallery::load_recent() {
  qDeleteAll(recent_grid_->findChildren<GalleryCard*>());
  for (const QString& path : QSettings().value(recent_worlds_key).toStringList()) {
    GalleryCard* card = card_for(path);
    if (card == nullptr) continue;
    recent_grid_->layout()->addWidget(card);
    // Queued, so that the card is done with its tap before anything can replace it.
    connect(
        card, &GalleryCard::clicked, this, [this, path] { emit file_chosen(path); }, Qt::QueuedConnection);
  }
}

void Gallery::filter() {
  const QString topic = topic_names_.value(topics_->current());
  const bool any_recent = show_matching(*recent_grid_, search_->text(), topic);
  const bool any_example = show_matching(*example_grid_, search_->text(), topic);
  recent_heading_->setVisible(any_recent);
  recent_grid_->setVisible(any_recent);
  example_heading_->setVisible(any_recent && any_example);
  nothing_found_->setVisible(!any_recent && !any_example);
}

}  // namespace fb
