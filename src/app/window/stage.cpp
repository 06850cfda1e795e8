#include "app/window/stage.h"

#include <QEvent>
#include <QHBoxLayout>
#include <algorithm>
#include <array>
#include <cmath>

#include "app/document/document.h"
#include "app/input/interaction.h"
#include "app/panels/answer_card.h"
#include "app/panels/toast.h"
#include "app/style/button.h"
#include "app/view/diagram.h"
#include "app/view/world_view.h"
#include "app/window/tool_rail.h"

namespace fb {
namespace {

constexpr int stage_margin = 12;
constexpr int coordinate_room = 30;
constexpr int least_height_for_column = 442;

// How much of interest a card would hide.
int hidden_by(const QRect& card, const Scene& scene) {
  const QRectF near = QRectF(card).adjusted(-24, -24, 24, 24);
  const auto discs = std::ranges::count_if(scene.discs, [&](const Disc& disc) { return near.contains(disc.centre); });
  const auto tips =
      std::ranges::count_if(arrows_in(scene), [&](const Arrow& arrow) { return near.contains(arrow.line.p2()); });
  std::ptrdiff_t joints = 0;
  for (const LinkState& link : scene.snapshot.links) {
    joints +=
        std::ranges::count_if(link.points, [&](Vec2 point) { return near.contains(scene.camera.to_screen(point)); });
  }
  return static_cast<int>(3 * discs + tips + joints);
}

}  // namespace

Stage::Stage(Document& document, Playback& playback, QWidget* parent)
    : QWidget(parent),
      view_(new WorldView(document, playback, this)),
      interaction_(new Interaction(document, playback, *view_, this)),
      rail_(new ToolRail(*interaction_, this)),
      zoom_buttons_(make_zoom_buttons()),
      answer_(new AnswerCard(document, playback, this)),
      toast_(new Toast(this)) {
  answer_->installEventFilter(this);
  connect(answer_, &AnswerCard::resized, this, &Stage::place_answer);
  connect(interaction_, &Interaction::tool_changed, this, &Stage::show_hint);
  connect(interaction_, &Interaction::message, this, [this](const QString& text) { toast_->show_message(text); });
  connect(interaction_, &Interaction::removed, this, [this, &document](const QString& text) {
    toast_->show_message(text, tr("Undo"), [&document] { document.undo_stack().undo(); });
  });
  // A toast is about the latest change; after another its Undo would take back the wrong one.
  connect(&document, &Document::world_changed, toast_, &Toast::hide);
}

Stage::~Stage() { answer_->removeEventFilter(this); }

QWidget* Stage::make_zoom_buttons() {
  auto* card = new Card(this);
  auto* row = new QHBoxLayout(card);
  row->setContentsMargins(2, 2, 2, 2);
  row->setSpacing(0);
  const auto add = [&](Icon icon, const QString& name, const auto& action) {
    Button* button = Button::icon_only(icon, name);
    connect(button, &Button::clicked, this, action);
    row->addWidget(button);
  };
  add(Icon::Minus, tr("Zoom out"), [this] { zoom_by(-1); });
  add(Icon::Fit, tr("Show the whole run"), [this] { view_->frame_run(); });
  add(Icon::Plus, tr("Zoom in"), [this] { zoom_by(1); });
  card->adjustSize();
  return card;
}

void Stage::zoom_by(int steps) { view_->zoom(std::pow(1.4, steps), view_->camera().viewport().center()); }

void Stage::show_hint() {
  if (toast_->text() == hint_) toast_->hide();
  hint_ = tool_hint(interaction_->tool());
  if (!hint_.isEmpty()) toast_->show_message(hint_);
}

void Stage::resizeEvent(QResizeEvent* /*event*/) {
  const bool column = height() >= least_height_for_column && width() > height();
  rail_->set_orientation(column ? Qt::Vertical : Qt::Horizontal);
  rail_->move(stage_margin, stage_margin);
  const int zoom_top = height() - coordinate_room - zoom_buttons_->height();
  if (!column) {
    zoom_buttons_->move(width() - stage_margin - zoom_buttons_->width(),
                        rail_->geometry().center().y() - zoom_buttons_->height() / 2);
  } else if (zoom_top > rail_->geometry().bottom() + stage_margin) {
    zoom_buttons_->move(stage_margin, zoom_top);
  } else {
    zoom_buttons_->move(rail_->geometry().right() + stage_margin, stage_margin);
  }
  view_->setGeometry(rect());
  view_->set_insets(column ? QMarginsF(rail_->geometry().right(), 0, 0, 0)
                           : QMarginsF(0, rail_->geometry().bottom(), 0, 0));
  place_answer();
}

// In the top right corner, unless the card would hide less in another.
void Stage::place_answer() {
  const bool column = rail_->height() > rail_->width();
  const int left = column ? rail_->geometry().right() + stage_margin : stage_margin;
  const int right = width() - answer_->width() - stage_margin;
  const int top = column ? stage_margin : rail_->geometry().bottom() + stage_margin;
  const int bottom = std::max(top, height() - answer_->height() - coordinate_room);
  const std::array corners{QPoint(right, top), QPoint(left, top), QPoint(right, bottom), QPoint(left, bottom)};
  const Scene scene = view_->current_scene();
  answer_->move(std::ranges::min(corners, {}, [&](QPoint corner) {
    const QRect card(corner, answer_->size());
    return hidden_by(card, scene) + (card.intersects(zoom_buttons_->geometry()) ? 2 : 0);
  }));
  std::vector<QRectF> covered{rail_->geometry(), zoom_buttons_->geometry()};
  if (!answer_->isHidden()) covered.emplace_back(answer_->geometry());
  view_->set_covered(covered);
}

bool Stage::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent) place_answer();
  return QWidget::eventFilter(watched, event);
}

}  // namespace fb
