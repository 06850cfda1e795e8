#include "app/features/presenting/presentation.h"

#include <QPainter>
#include <QShortcut>
#include <QVBoxLayout>

#include "app/features/answer/answer_card.h"
#include "app/features/graphs/graph_card.h"
#include "app/features/transport/transport_bar.h"
#include "app/forms/parameter_slider.h"
#include "app/style/flick_area.h"
#include "app/style/label.h"
#include "app/view/world_view.h"
#include "document/document.h"
#include "document/playback.h"
#include "model/given_values.h"
#include "model/kinds.h"

namespace fb {
namespace {

constexpr double magnification = 1.6;
constexpr int large_text = 22;

/// A graph that is laid out small, off the screen, and painted large.
class LargeGraph : public QWidget {
 public:
  LargeGraph(Document& document, Playback& playback, std::size_t graph)
      : card_(new GraphCard(document, playback, graph, this)) {
    card_->setWindowFlag(Qt::Window);
    card_->setAttribute(Qt::WA_DontShowOnScreen);
    card_->hide_menu();
    card_->show();
    setFixedHeight(320);
    setAccessibleName(card_->accessibleName());
    connect(&playback, &Playback::frame_changed, this, qOverload<>(&QWidget::update));
    connect(&playback, &Playback::recording_changed, this, qOverload<>(&QWidget::update));
  }

 protected:
  void resizeEvent(QResizeEvent* /*event*/) override { card_->resize(size() / magnification); }
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.scale(magnification, magnification);
    card_->render(&painter);
  }

 private:
  GraphCard* card_;
};

QLabel* large_label(int size, QFont::Weight weight) {
  QLabel* label = make_label({});
  label->setFont(ui_font(size, weight));
  label->setWordWrap(true);
  label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  return label;
}

void fill_presentation_page(Page& page, const AnswerCard& card) {
  Document& document = page.document();
  QLabel* question = large_label(large_text, QFont::Normal);
  page.add(question);
  page.follow_world([&document, question] {
    question->setText(
        to_qt(with_given_values(document.world(), document.world().settings.get(settings_key::description))));
  });
  for (std::size_t index = 0; index < document.world().parameters.size(); ++index) {
    if (has_slider(document.world(), document.world().parameters[index]))
      page.add(bare_slider_row(page, index, large_text));
  }
  QLabel* answer = large_label(large_text + 2, QFont::DemiBold);
  page.add(answer);
  answer->setText(card.in_words());
  QObject::connect(&card, &AnswerCard::resized, answer, [&card, answer] { answer->setText(card.in_words()); });
  for (std::size_t graph = 0; graph < std::min<std::size_t>(document.world().graphs.size(), 4); ++graph)
    page.add(new LargeGraph(document, page.playback(), graph));
}

}  // namespace

Presentation::Presentation(Document& document, Playback& playback, const AnswerCard& answer, QWidget* parent)
    : QWidget(parent),
      view_(new WorldView(document, playback, this)),
      side_(new Pane(Qt::LeftEdge, this)),
      transport_(new TransportBar(document, playback, this)) {
  view_->show_only(magnification);
  transport_->hide_editing();
  auto* page = new Page(document, playback);
  QLabel* title = large_label(large_text + 6, QFont::Bold);
  title->setText(document.title());
  auto* close = Button::icon_only(Icon::Close, tr("Stop presenting"));
  page->add(side_by_side({title, close}, 0));
  fill_presentation_page(*page, answer);
  auto* area = new FlickArea;
  area->set_content(page);
  auto* column = new QVBoxLayout(side_);
  column->setContentsMargins(1, 1, 0, 0);
  column->addWidget(area);
  connect(&document, &Document::world_changed, page, &Page::world_changed);
  connect(&playback, &Playback::frame_changed, page, &Page::frame_changed);
  connect(&playback, &Playback::state_changed, page, &Page::frame_changed);
  connect(close, &Button::clicked, this, &Presentation::closed);
  connect(new QShortcut(Qt::Key_Escape, this), &QShortcut::activated, this, &Presentation::closed);
  connect(new QShortcut(Qt::Key_Space, this), &QShortcut::activated, &playback, &Playback::toggle);
}

void Presentation::resizeEvent(QResizeEvent* /*event*/) {
  const int room = height() - transport_->height();
  transport_->setGeometry(0, room, width(), transport_->height());
  const bool is_upright = height() > width();
  const QSize world = is_upright ? QSize(width(), room / 2) : QSize(width() - std::max(width() / 3, 400), room);
  view_->setGeometry({{}, world});
  side_->setGeometry(
      QRect(is_upright ? QPoint(0, world.height()) : QPoint(world.width(), 0), QPoint(width() - 1, room - 1)));
  side_->set_lines(is_upright ? Qt::TopEdge : Qt::LeftEdge);
}

}  // namespace fb
