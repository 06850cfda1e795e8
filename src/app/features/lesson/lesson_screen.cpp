#include "app/features/lesson/lesson_screen.h"

#include <QHBoxLayout>
#include <QRandomGenerator>
#include <QStackedWidget>
#include <algorithm>
#include <cmath>

#include "app/features/graphs/graph_card.h"
#include "app/features/lesson/hand_in.h"
#include "app/features/lesson/prediction_figure.h"
#include "app/features/lesson/question_card.h"
#include "app/features/lesson/sketch_pad.h"
#include "app/features/solve/task_bar.h"
#include "app/features/transport/transport_bar.h"
#include "app/features/working/working_panel.h"
#include "app/forms/parameter_slider.h"
#include "app/style/chip_group.h"
#include "app/style/flick_area.h"
#include "app/style/label.h"
#include "app/style/phone.h"
#include "app/style/popover.h"
#include "app/style/toast.h"
#include "app/view/world_view.h"
#include "model/lesson_kinds.h"

namespace fb {
namespace {

constexpr int lesson_bar_height = 57;
constexpr int lesson_foot_height = 68;

/// Each answer at the middle of each column of a sketch.
std::vector<std::vector<double>> curves_to_sketch(const ProblemVersion& key, double start, const Monitor& monitor) {
  std::vector<double> times(SketchPad::columns);
  for (std::size_t column = 0; column < times.size(); ++column)
    times[column] = std::lerp(start, key.end_time, (static_cast<double>(column) + 0.5) / SketchPad::columns);
  Texts formulas;
  for (const Part& question : key.world.questions) formulas.push_back(question.get(question_key::answer));
  std::vector<std::vector<double>> curves = values_over(key.world, formulas, times, monitor);
  // A quantity that is zero all along has only rounding error for a shape.
  for (std::size_t index = 0; index < curves.size(); ++index) {
    const KeyAnswer& answer = key.answers[index];
    const auto is_noise = [&](double value) { return std::abs(value) <= 100 * answer.error; };
    if (answer.value == 0 && std::ranges::all_of(curves[index], is_noise)) std::ranges::fill(curves[index], 0);
  }
  return curves;
}

}  // namespace

LessonScreen::LessonScreen(const World& world, const QString& way_back, LessonProgress& progress, Platform platform,
                           QWidget* parent)
    : QWidget(parent),
      original_(world),
      progress_(progress),
      platform_(platform),
      playback_(document_, platform.jobs),
      task_(platform.jobs),
      top_bar_(new Pane(Qt::BottomEdge, this)),
      figures_(new QStackedWidget(this)),
      side_(new Pane(Qt::LeftEdge, this)),
      bottom_(new QStackedWidget(this)),
      toast_(new Toast(this)) {
  document_.open(progress.as_left.value_or(world));
  figure_ = new PredictionFigure(document_, playback_, std::bind_front(&LessonScreen::paint_predictions, this));
  figures_->addWidget(figure_);
  toast_->set_lift(lesson_foot_height);
  make_top_bar(way_back);
  make_questions();
  make_bottom_bar();
  connect(figure_, &PredictionFigure::touched, this, [this](Vec2 place, double reach) {
    if (attended_ != nullptr) attended_->take_mark(place, reach);
  });
  connect(&task_, &BackgroundTask::failed, this,
          [this](const QString& cause) { toast_->show_error(tr("These numbers give no answer. %1").arg(cause)); });
  connect(&document_, &Document::world_changed, this, [this] {
    progress_.as_left = document_.world();
    page_->world_changed();
    if (!original_.questions.empty()) conceal();
  });
  original_.questions.empty() ? show_the_run() : conceal();
}

// Its widgets refer to the document.
LessonScreen::~LessonScreen() {
  document_.disconnect(this);
  cards_.clear();
  const auto widgets = [this] { return findChildren<QWidget*>(Qt::FindDirectChildrenOnly); };
  while (!widgets().isEmpty()) delete widgets().constLast();
}

void LessonScreen::make_top_bar(const QString& way_back) {
  back_ = new Button(Icon::Back, way_back, Button::Look::Link);
  QLabel* title = make_label(document_.title(), TextRole::Strong);
  title->setAlignment(Qt::AlignCenter);
  title->setWordWrap(true);
  title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  hand_in_ = new Button(Icon::Export, tr("Hand in"));
  hand_in_->setEnabled(!progress_.tries.isEmpty());
  Button* more = Button::icon_only(Icon::More, tr("For teachers"));
  auto* row = new QHBoxLayout(top_bar_);
  row->setContentsMargins(6, 6, 8, 7);
  row->setSpacing(0);
  for (QWidget* widget : std::initializer_list<QWidget*>{back_, title, hand_in_, more})
    row->addWidget(widget, widget == title ? 1 : 0);
  connect(back_, &Button::clicked, this, &LessonScreen::closed);
  connect(hand_in_, &Button::clicked, this, [this] {
    offer_to_hand_in(*hand_in_, platform_, document_.title(), progress_.tries.join(u'\n'),
                     [this](const QString& text) { toast_->show_message(text); });
  });
  connect(more, &Button::clicked, this, [this, more] {
    offer_choices(*more, {tr("Edit a copy of this lesson")}, -1, [this](int /*index*/) { emit edit_requested(); });
  });
}

void LessonScreen::make_bottom_bar() {
  auto* bar = new Pane(Qt::TopEdge);
  auto* check = new TaskBar(tr("Check and run"), task_);
  auto* row = new QHBoxLayout(bar);
  row->setContentsMargins(18, 4, 18, 12);
  row->addWidget(check);
  bottom_->addWidget(bar);
  connect(check, &TaskBar::requested, this, &LessonScreen::check);
}

void LessonScreen::make_questions() {
  page_ = new Page(document_, playback_);
  QLabel* problem = make_label({});
  problem->setFont(ui_font(15));
  problem->setWordWrap(true);
  problem->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  page_->add(problem);
  page_->follow_world([this, problem] { problem->setText(to_qt(problem_text(document_.world()))); });
  const Texts sliders = original_.settings.get(lesson_key::sliders);
  for (std::size_t index = 0; index < original_.parameters.size(); ++index) {
    if (std::ranges::count(sliders, original_.parameters[index].name) > 0)
      page_->add(bare_slider_row(*page_, index, 14));
  }
  new_numbers_in_list_ = new Button(tr("New numbers"), Button::Look::Soft);
  page_->add(new_numbers_in_list_);
  card_holder_ = stacked({}, 0);
  warnings_ = make_label({}, TextRole::Warning);
  page_->add(card_holder_);
  page_->add(warnings_);
  questions_ = new FlickArea;
  questions_->set_content(page_);
  pages_ = new QStackedWidget;
  pages_->addWidget(questions_);
  tabs_ = new ChipGroup({tr("Questions"), tr("Working")});
  if (!original_.graphs.empty()) tabs_->set_options({tr("Questions"), tr("Working"), tr("Graphs")});
  tabs_->choose(0);
  new_numbers_ = new Button(tr("New numbers"), Button::Look::Soft);
  QWidget* row = side_by_side({tabs_, new_numbers_}, 0);
  row->setContentsMargins(16, 8, 16, 0);
  auto* column = new QVBoxLayout(side_);
  column->setContentsMargins(1, 1, 0, 0);
  column->setSpacing(0);
  column->addWidget(row);
  column->addWidget(pages_, 1);
  connect(tabs_, &ChipGroup::chosen, pages_, &QStackedWidget::setCurrentIndex);
  for (Button* button : {new_numbers_, new_numbers_in_list_})
    connect(button, &Button::clicked, this, &LessonScreen::draw_new_numbers);
}

// A phone has no room beside the tabs, nor for tabs that cannot be used yet.
void LessonScreen::fit_tabs() {
  const bool is_cramped = is_narrow(*this) || is_low(*this);
  const bool has_new_numbers =
      !original_.questions.empty() &&
      std::ranges::any_of(original_.parameters, [](const Parameter& each) { return each.step.has_value(); });
  new_numbers_->setVisible(has_new_numbers && !is_cramped);
  new_numbers_in_list_->setVisible(has_new_numbers && is_cramped);
  tabs_->parentWidget()->setVisible(is_revealed_ || !is_cramped);
}

void LessonScreen::make_cards() {
  cards_.clear();
  for (std::size_t index = 0; index < original_.questions.size(); ++index) {
    QuestionCard* card = cards_.emplace_back(new QuestionCard(document_, index));
    card_holder_->layout()->addWidget(card);
    passing_.emplace_back(card);
    if (card->pad() != nullptr) {
      figures_->addWidget(card->pad());
      passing_.emplace_back(card->pad());
    }
    connect(card, &QuestionCard::attended, this, [this, card] { show_figure_for(card); });
  }
}

void LessonScreen::show_figure_for(QuestionCard* card) {
  attended_ = card;
  const bool is_sketching = card != nullptr && card->way() == QuestionCard::Way::Sketch;
  figures_->setCurrentWidget(is_sketching ? static_cast<QWidget*>(card->pad()) : figure_);
  figure_->update();
}

// Before the run, a line for a typed number would let the figure be measured.
void LessonScreen::paint_predictions(QPainter& painter, const Camera& camera) const {
  for (const QuestionCard* card : cards_) {
    if (is_revealed_ || card->way() == QuestionCard::Way::Mark) card->paint_prediction(painter, camera);
  }
}

void LessonScreen::conceal() {
  task_.cancel();
  toast_->hide();
  playback_.seek(playback_.start_time());
  warnings_->hide();
  if (!std::exchange(is_revealed_, false) && !cards_.empty()) {
    std::ranges::for_each(cards_, &QuestionCard::start_afresh);
    return;
  }
  tabs_->choose(0);
  tabs_->setEnabled(false);
  fit_tabs();
  bottom_->setCurrentIndex(0);
  show_figure_for(nullptr);
  for (const QPointer<QWidget>& widget : std::exchange(passing_, {})) delete widget;
  make_cards();
}

void LessonScreen::check() {
  const auto unready = std::ranges::find_if_not(cards_, &QuestionCard::check_is_ready);
  if (unready != cards_.end()) return scroll_into_sight(**unready);
  task_.start([this, world = document_.world(), start = document_.start().time](Monitor& monitor) {
    const ProblemVersion key = answered(world, {}, monitor);
    return [this, key, curves = curves_to_sketch(key, start, monitor)] { reveal(key, curves); };
  });
}

void LessonScreen::reveal(const ProblemVersion& key, const std::vector<std::vector<double>>& curves) {
  QStringList record{QString(), tr("Try %1").arg(progress_.tries.size() + 1), to_qt(problem_text(key.world))};
  for (std::size_t index = 0; index < cards_.size(); ++index) {
    cards_[index]->reveal(key.answers[index], curves[index]);
    record << cards_[index]->record();
  }
  progress_.tries << record.join(u'\n');
  hand_in_->setEnabled(true);
  QStringList warnings;
  for (const std::string& warning : key.warnings) warnings << to_qt(warning);
  warnings_->setText(warnings.join(u'\n'));
  show_the_run();
  playback_.play();
}

void LessonScreen::show_the_run() {
  is_revealed_ = true;
  warnings_->setVisible(!warnings_->text().isEmpty());
  auto* view = new WorldView(document_, playback_);
  view->show_only(1);
  view->set_insets({0, 16, 0, 0}, 0);
  view->set_overlay([this](QPainter& painter, const Scene& scene) { paint_predictions(painter, scene.camera); });
  auto* transport = new TransportBar(document_, playback_);
  transport->hide_editing();
  auto* working = new WorkingPanel(document_, playback_, platform_.jobs);
  working->hide_close_button();
  working->set_lines({});
  connect(working, &WorkingPanel::message, this, [this](const QString& text) { toast_->show_message(text); });
  auto* graphs = new Page(document_, playback_);
  for (std::size_t graph = 0; graph < original_.graphs.size(); ++graph) {
    auto* card = new GraphCard(document_, playback_, graph);
    card->hide_menu();
    card->setFixedHeight(250);
    graphs->add(card);
  }
  auto* graph_area = new FlickArea;
  graph_area->set_content(graphs);
  figures_->setCurrentIndex(figures_->addWidget(view));
  bottom_->setCurrentIndex(bottom_->addWidget(transport));
  pages_->addWidget(working);
  pages_->addWidget(graph_area);
  passing_.insert(passing_.end(), {view, transport, working, graph_area});
  tabs_->setEnabled(true);
  fit_tabs();
}

void LessonScreen::draw_new_numbers() {
  task_.start([this, world = original_, now = document_.world().parameters,
               seed = QRandomGenerator::global()->generate64()](Monitor& monitor) {
    const Worksheet sheet = draw_worksheet(world, 2, seed, {}, monitor);
    const std::vector<Parameter>& first = sheet.versions.front().world.parameters;
    return [this, fresh = first != now ? first : sheet.versions.back().world.parameters] {
      document_.edit(tr("New numbers"), [&](World& edited) { edited.parameters = fresh; });
      questions_->ensureVisible(0, 0);
    };
  });
}

void LessonScreen::resizeEvent(QResizeEvent* /*event*/) {
  top_bar_->setGeometry(0, 0, width(), lesson_bar_height);
  bottom_->setGeometry(0, height() - lesson_foot_height, width(), lesson_foot_height);
  const QRect room = rect().adjusted(0, lesson_bar_height, 0, -lesson_foot_height);
  const bool is_upright = (width() < 940 || height() > width()) && !is_low(*this);
  const int side_width = is_low(*this) ? width() / 2 : std::max(width() / 3, 460);
  const QSize figure = is_upright ? QSize(width(), room.height() * 2 / 5) : QSize(width() - side_width, room.height());
  for (Button* button : {back_, hand_in_}) button->set_text_shown(!is_narrow(*this));
  fit_tabs();
  figures_->setGeometry({room.topLeft(), figure});
  side_->setGeometry(is_upright ? room.adjusted(0, figure.height(), 0, 0) : room.adjusted(figure.width(), 0, 0, 0));
  side_->set_lines(is_upright ? Qt::TopEdge : Qt::LeftEdge);
}

}  // namespace fb
