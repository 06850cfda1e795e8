#include "app/features/gallery/gallery.h"

#include <QFileInfo>
#include <QLineEdit>
#include <QPainter>
#include <QShortcut>
#include <QVBoxLayout>

#include "app/features/gallery/gallery_card.h"
#include "app/features/gallery/previews.h"
#include "app/features/library/library_menu.h"
#include "app/forms/page.h"
#include "app/style/button.h"
#include "app/style/card.h"
#include "app/style/chip_group.h"
#include "app/style/flick_area.h"
#include "app/style/flow_layout.h"
#include "app/style/label.h"
#include "app/style/phone.h"
#include "app/style/theme.h"
#include "app/style/toast.h"
#include "model/lesson_kinds.h"

namespace fb {
namespace {

constexpr int lessons_chip = 1;

GalleryCard* card_for(const Preview& preview, JobQueue& painter) {
  return new GalleryCard(preview.world, QFileInfo(preview.path).completeBaseName(), painter);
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

Gallery::Gallery(Platform platform, QWidget* parent)
    : QWidget(parent),
      storage_(platform.storage),
      example_painter_(platform.jobs.make_queue()),
      own_painter_(platform.jobs.make_queue()),
      search_(new QLineEdit),
      topics_(new ChipGroup),
      library_(new CardSection(tr("Your library"))),
      recent_(new CardSection(tr("Your recent worlds"))),
      examples_(new CardSection(tr("Examples"))),
      course_(stacked({}, 14)),
      nothing_found_(make_label(tr("Nothing matches. Try other words or another topic."), TextRole::Note)),
      toast_(new Toast(this)) {
  auto* content = new QWidget;
  auto* list = new QVBoxLayout(content);
  list->setContentsMargins(24, 18, 18, 24);
  list->setSpacing(14);
  for (QWidget* widget :
       std::initializer_list<QWidget*>{topics_, library_, recent_, examples_, course_, nothing_found_}) {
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
  connect(new QShortcut(QKeySequence::Paste, this), &QShortcut::activated, this, &Gallery::paste_requested);
}

QWidget* Gallery::make_header() {
  auto* back = Button::icon_only(Icon::Back, tr("Back"), Button::Look::Link);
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
  headline_ = make_label(tr("Freebody"), TextRole::Headline);
  row->addWidget(headline_);
  row->addStretch(1);
  row->addWidget(search_, 8);
  row->addWidget(paste);
  row->addWidget(open);
  row->addWidget(create);
  paste_ = paste;
  open_ = open;
  back_ = back;
  back_->hide();
  return header;
}

void Gallery::set_closable(bool closable) { back_->setVisible(closable); }

void Gallery::paintEvent(QPaintEvent* /*event*/) { QPainter(this).fillRect(rect(), theme().surface); }

void Gallery::resizeEvent(QResizeEvent* /*event*/) {
  paste_->set_text_shown(width() >= 800);
  open_->set_text_shown(!is_narrow(*this));
  headline_->setHidden(is_narrow(*this));
}

void Gallery::showEvent(QShowEvent* /*event*/) {
  if (topic_names_.isEmpty()) load_examples();
  load_own_worlds();
}

void Gallery::load_examples() {
  topic_names_ = {QString()};
  for (const Preview& example : example_previews()) {
    GalleryCard* card = card_for(example, *example_painter_);
    (example.world.settings.get(lesson_key::lesson) ? course_section(card->topic()) : examples_)->add(card);
    connect(card, &GalleryCard::clicked, this, [this, card] { emit world_chosen(card->world()); });
    if (!topic_names_.contains(card->topic())) topic_names_.append(card->topic());
  }
  topic_names_.insert(lessons_chip, tr("Lessons"));
  topics_->set_options(QStringList(tr("All")) + topic_names_.mid(1));
  topics_->choose(0);
  filter();
}

CardSection* Gallery::course_section(const QString& topic) {
  CardSection*& section = course_sections_[topic];
  if (section == nullptr) {
    section = new CardSection(tr("Lessons: %1").arg(topic));
    course_->layout()->addWidget(section);
  }
  return section;
}

void Gallery::load_own_worlds() {
  fetch_own_worlds(storage_, {this, std::bind_front(&Gallery::show_own_worlds, this)});
}

void Gallery::show_own_worlds(const OwnWorlds& worlds) {
  const auto add = [this](CardSection& section, const Preview& preview) {
    GalleryCard* card = card_for(preview, *own_painter_);
    section.add(card);
    // Queued, so that the card is done with its tap before anything can replace it.
    connect(
        card, &GalleryCard::clicked, this, [this, path = preview.path] { emit file_chosen(path); },
        Qt::QueuedConnection);
    return card;
  };
  library_->clear();
  recent_->clear();
  for (const Preview& preview : worlds.library)
    add_library_menu(*add(*library_, preview), preview.path, storage_, *toast_, [this] { load_own_worlds(); });
  for (const Preview& preview : worlds.recent) add(*recent_, preview);
  filter();
}

void Gallery::filter() {
  const QString topic = topic_names_.value(topics_->current());
  const bool any_in_library = library_->show_matching(search_->text(), topic);
  const bool any_recent = recent_->show_matching(search_->text(), topic);
  const bool any_example = examples_->show_matching(search_->text(), topic);
  bool any_lesson = false;
  for (CardSection* section : course_sections_)
    any_lesson =
        section->show_matching(search_->text(), topics_->current() == lessons_chip ? QString() : topic) || any_lesson;
  examples_->show_heading(any_in_library || any_recent);
  nothing_found_->setVisible(!any_in_library && !any_recent && !any_example && !any_lesson);
}

}  // namespace fb
