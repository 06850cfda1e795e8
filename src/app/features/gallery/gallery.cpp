#include "app/features/gallery/gallery.h"

#include <QDir>
#include <QLineEdit>
#include <QPainter>
#include <QSettings>
#include <QVBoxLayout>

#include "app/features/gallery/gallery_card.h"
#include "app/features/library/library.h"
#include "app/features/library/library_menu.h"
#include "app/forms/page.h"
#include "app/style/button.h"
#include "app/style/card.h"
#include "app/style/chip_group.h"
#include "app/style/flick_area.h"
#include "app/style/flow_layout.h"
#include "app/style/label.h"
#include "app/style/theme.h"
#include "app/style/toast.h"
#include "formula/input_error.h"
#include "io/world_file.h"

namespace fb {
namespace {

constexpr auto recent_worlds_key = "recent_worlds";
constexpr qsizetype most_recent_worlds = 4;

/// In the order of resources/gallery.txt, and then any others.
QStringList example_files() {
  QFile order(QStringLiteral(":/resources/gallery.txt"));
  QStringList names;
  if (order.open(QIODevice::ReadOnly)) names = QString::fromUtf8(order.readAll()).simplified().split(u' ');
  names += QDir(QStringLiteral(":/examples")).entryList(QDir::Files, QDir::Name);
  names.removeDuplicates();
  return names;
}

/// A file that is damaged, or too big to run for a picture, gets a card that says so.
GalleryCard* card_for(const QString& path, QThreadPool& painters) {
  QFile file(path);
  World world;
  const auto explain = [&world](const QString& text) {
    world.settings.set(settings_key::description, text.toStdString());
  };
  try {
    if (file.size() > 1'000'000) {
      explain(Gallery::tr("Too large for a preview."));
    } else if (file.open(QIODevice::ReadOnly)) {
      world = parse_world(file.readAll().toStdString());
    } else {
      explain(file.errorString());
    }
  } catch (const InputError& error) {
    explain(Gallery::tr("This cannot be opened: %1").arg(to_qt(error.what())));
  }
  return new GalleryCard(world, QFileInfo(path).completeBaseName(), painters);
}

}  // namespace

/// Cards under a heading.
class CardSection : public QWidget {
 public:
  explicit CardSection(const QString& title) : heading_(make_label(title, TextRole::Title)), grid_(new QWidget) {
    grid_->setLayout(new FlowLayout(nullptr, 16, 256));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(14);
    column->addWidget(heading_);
    column->addWidget(grid_);
  }

  void add(GalleryCard* card) { grid_->layout()->addWidget(card); }
  void clear() { qDeleteAll(findChildren<GalleryCard*>()); }
  void show_heading(bool shown) { heading_->setVisible(shown); }

  /// Returns whether any card is left in sight. An empty topic allows all.
  bool show_matching(const QString& words, const QString& topic) {
    bool any = false;
    for (GalleryCard* card : findChildren<GalleryCard*>()) {
      const bool wanted = card->matches(words) && (topic.isEmpty() || card->topic() == topic);
      card->setVisible(wanted);
      any = any || wanted;
    }
    setVisible(any);
    return any;
  }

 private:
  QLabel* heading_;
  QWidget* grid_;
};

Gallery::Gallery(QWidget* parent)
    : QWidget(parent),
      search_(new QLineEdit),
      topics_(new ChipGroup),
      library_(new CardSection(tr("Your library"))),
      recent_(new CardSection(tr("Your recent worlds"))),
      examples_(new CardSection(tr("Examples"))),
      nothing_found_(make_label(tr("Nothing matches. Try other words or another topic."), TextRole::Note)),
      toast_(new Toast(this)) {
  example_painter_.setMaxThreadCount(1);
  own_painter_.setMaxThreadCount(1);
  auto* content = new QWidget;
  auto* list = new QVBoxLayout(content);
  list->setContentsMargins(24, 18, 18, 24);
  list->setSpacing(14);
  for (QWidget* widget : std::initializer_list<QWidget*>{topics_, library_, recent_, examples_, nothing_found_}) {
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
  auto* paste = new Button(Icon::Copy, tr("Paste"), Button::Look::Filled);
  auto* create = new Button(Icon::Plus, tr("New"), Button::Look::Primary);
  connect(back, &Button::clicked, this, &Gallery::closed);
  connect(open, &Button::clicked, this, &Gallery::open_requested);
  connect(paste, &Button::clicked, this, &Gallery::paste_requested);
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
  row->addWidget(paste);
  row->addWidget(open);
  row->addWidget(create);
  paste_ = paste;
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

void Gallery::resizeEvent(QResizeEvent* /*event*/) { paste_->set_text_shown(width() >= 800); }

void Gallery::showEvent(QShowEvent* /*event*/) {
  if (topic_names_.isEmpty()) load_examples();
  load_own_worlds();
}

void Gallery::load_examples() {
  topic_names_ = {QString()};
  for (const QString& name : example_files()) {
    GalleryCard* card = card_for(QStringLiteral(":/examples/") + name, example_painter_);
    examples_->add(card);
    connect(card, &GalleryCard::clicked, this, [this, card] { emit world_chosen(card->world()); });
    if (!topic_names_.contains(card->topic())) topic_names_.append(card->topic());
  }
  topics_->set_options(QStringList(tr("All")) + topic_names_.mid(1));
  topics_->choose(0);
}

void Gallery::load_own_worlds() {
  const auto add = [this](CardSection& section, const QString& path) {
    GalleryCard* card = card_for(path, own_painter_);
    section.add(card);
    // Queued, so that the card is done with its tap before anything can replace it.
    connect(
        card, &GalleryCard::clicked, this, [this, path] { emit file_chosen(path); }, Qt::QueuedConnection);
    return card;
  };
  library_->clear();
  recent_->clear();
  const QStringList in_library = library_files();
  for (const QString& path : in_library)
    add_library_menu(*add(*library_, path), path, *toast_, [this] { load_own_worlds(); });
  for (const QString& path : QSettings().value(recent_worlds_key).toStringList()) {
    if (QFileInfo(path).isFile() && !in_library.contains(path)) add(*recent_, path);
  }
  filter();
}

void Gallery::filter() {
  const QString topic = topic_names_.value(topics_->current());
  const bool any_in_library = library_->show_matching(search_->text(), topic);
  const bool any_recent = recent_->show_matching(search_->text(), topic);
  const bool any_example = examples_->show_matching(search_->text(), topic);
  examples_->show_heading(any_in_library || any_recent);
  nothing_found_->setVisible(!any_in_library && !any_recent && !any_example);
}

}  // namespace fb
