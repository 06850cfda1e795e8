#include "app/window/stage.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QShortcut>
#include <algorithm>
#include <array>
#include <cmath>

#include "app/features/answer/answer_card.h"
#include "app/features/doubts/doubt_card.h"
#include "app/features/energy/energy_bars.h"
#include "app/features/steering/live_card.h"
#include "app/features/steering/steering_pad.h"
#include "app/features/tools/edit_bar.h"
#include "app/features/tools/tag_entry.h"
#include "app/features/tools/tool_palette.h"
#include "app/features/tools/tool_rail.h"
#include "app/input/interaction.h"
#include "app/input/key_filter.h"
#include "app/style/button.h"
#include "app/style/phone.h"
#include "app/style/toast.h"
#include "app/view/diagram.h"
#include "app/view/world_view.h"
#include "document/document.h"
#include "document/playback.h"

namespace fb {
namespace {

constexpr int stage_margin = 12;
constexpr int card_gap = 8;
constexpr int coordinate_room = 30;
constexpr int least_height_for_bars = 420;
constexpr int least_width_for_corners = 720;

// How much of interest a card would hide.
int hidden_by(const QRect& card, const Scene& scene) {
  const QRectF around = QRectF(card).adjusted(-24, -24, 24, 24);
  const auto discs = std::ranges::count_if(scene.discs, [&](const Disc& disc) { return around.contains(disc.centre); });
  const auto tips =
      std::ranges::count_if(arrows_in(scene), [&](const Arrow& arrow) { return around.contains(arrow.line.p2()); });
  std::ptrdiff_t joints = 0;
  for (const LinkState& link : scene.snapshot.links) {
    joints +=
        std::ranges::count_if(link.points, [&](Vec2 point) { return around.contains(scene.camera.to_screen(point)); });
  }
  return static_cast<int>(3 * discs + tips + joints);
}

}  // namespace

Stage::Stage(Document& document, Playback& playback, Jobs& jobs, QWidget* parent)
    : QWidget(parent),
      view_(new WorldView(document, playback, this)),
      interaction_(new Interaction(document, playback, *view_, this)),
      rail_(new ToolRail(*interaction_, this)),
      zoom_buttons_(make_zoom_buttons()),
      edit_bar_(new EditBar(document, interaction_->commands(), this)),
      live_card_(new LiveCard(document, playback, this)),
      energy_bars_(new EnergyBars(document, playback, this)),
      doubt_card_(new DoubtCard(document, playback, *view_, this)),
      pad_(new SteeringPad(document, playback, this)),
      answer_(new AnswerCard(document, playback, jobs, this)),
      palette_(new ToolPalette(*interaction_, this)),
      toast_(new Toast(this)) {
  new KeyFilter(document, playback, *view_, *interaction_);
  add_shortcuts();
  for (QWidget* card : std::initializer_list<QWidget*>{answer_, live_card_, energy_bars_, doubt_card_, pad_, palette_})
    card->installEventFilter(this);
  connect(answer_, &AnswerCard::resized, this, &Stage::place_answer);
  connect(interaction_, &Interaction::tool_changed, this, &Stage::show_hint);
  connect(interaction_, &Interaction::message, this, [this](const QString& text) { toast_->show_message(text); });
  const auto say = [this](const QString& text) { toast_->show_message(text); };
  connect(doubt_card_, &DoubtCard::refused, this, say);
  connect(interaction_, &Interaction::tag_tapped, this,
          [this, &document, say](const Tag& tag) { type_over_tag(*this, document, tag, say); });
  connect(&playback, &Playback::frame_changed, this, [this, &playback] { fade_bars_over_bodies(playback.snapshot()); });
  connect(&interaction_->commands(), &Commands::removed, this, [this, &document](const QString& text) {
    toast_->show_message(text, tr("Undo"), [&document] { document.history().undo(); });
  });
  connect(&document, &Document::world_changed, this, [this] { zoom_buttons_->setEnabled(!view_->is_locked()); });
  // A toast is about the latest change; after another its Undo would take back the wrong one.
  connect(&document, &Document::world_changed, toast_, &Toast::hide);
}

Stage::~Stage() {
  for (QObject* child : children()) child->removeEventFilter(this);
  // It watches the view, which as the older child would otherwise go first.
  delete interaction_;
}

void Stage::add_shortcuts() {
  Commands* commands = &interaction_->commands();
  const auto bind = [this](const QKeySequence& keys, const auto& command) {
    connect(new QShortcut(keys, this), &QShortcut::activated, this, command);
  };
  bind(QKeySequence::Copy, [commands] { commands->copy_selection(); });
  bind(QKeySequence::Cut, [commands] { commands->cut_selection(); });
  bind(QKeySequence::Paste, [commands] { commands->paste(); });
  bind(Qt::CTRL | Qt::Key_D, [commands] { commands->duplicate_selection(); });
}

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
  add(Icon::Target, tr("Centre on a body"), [this] { interaction_->centre_on_next_body(); });
  card->adjustSize();
  return card;
}

void Stage::zoom_by(int steps) { view_->zoom(std::pow(1.4, steps), view_->camera().viewport().center()); }

void Stage::set_covered_height(int height) {
  if (std::exchange(covered_height_, height) != height) place_controls();
}

void Stage::show_hint() {
  if (toast_->text() == hint_) toast_->hide();
  hint_ = tool_hint(interaction_->tool(), interaction_->body_form());
  if (!hint_.isEmpty()) toast_->show_message(hint_);
}

void Stage::resizeEvent(QResizeEvent* /*event*/) {
  rail_->fit_into(size());
  palette_->fit_into(width());
  const bool column = rail_->height() > rail_->width();
  rail_->move(std::min(stage_margin, (width() - rail_->width()) / 2), stage_margin);
  energy_bars_->set_cramped(height() < least_height_for_bars);
  view_->setGeometry(rect());
  const int under_rail = height() - 2 * stage_margin - (column ? 0 : rail_->height() + stage_margin);
  answer_->set_room(
      width() < least_width_for_corners ? width() - 2 * stage_margin - (column ? rail_->width() + card_gap : 0) : 0,
      std::max(120, is_narrow(*this) ? under_rail / 2 : under_rail));
  const int bars = height() < least_height_for_bars ? 0 : EnergyBars::greatest_height;
  if (column) {
    view_->set_insets(QMarginsF(rail_->geometry().right(), 0, 0, 0),
                      stage_margin + std::max(edit_bar_->height(), bars - 10));
  } else {
    view_->set_insets(QMarginsF(0, rail_->geometry().bottom(), 0, 0), bars);
  }
  place_controls();
}

// Cards go in rows along the top, since weights and the ground fill the bottom of most worlds.
void Stage::place_controls() {
  const QRect rail = rail_->geometry();
  const bool column = rail.height() > rail.width();
  const int beside_rail = rail.right() + 1 + stage_margin;
  // Unless it fits at the end of a row of tools, the edit bar shares a place with the palette.
  const bool shares_place = column || is_narrow(*this);
  QPoint next = column ? QPoint(beside_rail, stage_margin) : rail.bottomLeft() + QPoint(0, 1 + card_gap);
  palette_->move(next);
  if (shares_place) {
    edit_bar_->move(next);
    next.rx() += edit_bar_->width() + card_gap;
  } else {
    edit_bar_->move(width() - stage_margin - edit_bar_->width(), rail.center().y() + 1 - edit_bar_->height() / 2);
  }
  // A phone has room for the answer or the edit bar, and is zoomed by pinching.
  const bool is_cramped = is_narrow(*this) && height() < least_height_for_bars;
  edit_bar_->setVisible((palette_->isHidden() || !shares_place) && !(is_cramped && !answer_->isHidden()));
  if (!palette_->isHidden()) next = palette_->geometry().topRight() + QPoint(1 + card_gap, 0);
  view_->set_zero_line_shown(!energy_bars_->isHidden());
  int row_height = (palette_->isHidden() ? edit_bar_ : palette_)->height();
  for (QWidget* card : std::initializer_list<QWidget*>{energy_bars_, live_card_, doubt_card_}) {
    if (card->isHidden()) continue;
    if (next.x() + card->width() > width() - stage_margin)
      next = {column ? beside_rail : stage_margin, next.y() + std::exchange(row_height, 0) + card_gap};
    row_height = std::max(row_height, card->height());
    card->move(next);
    next.rx() += card->width() + card_gap;
  }
  const bool has_strip = !answer_->isHidden() && width() < least_width_for_corners;
  const int bottom = has_strip ? height() - answer_->height() - 2 * card_gap : height() - coordinate_room;
  zoom_buttons_->setVisible(!has_strip && !is_cramped);
  toast_->set_lift(covered_height_ + (has_strip ? answer_->height() : 0));
  const int zoom_top = bottom - zoom_buttons_->height();
  zoom_buttons_->move(column && zoom_top < rail.bottom() + stage_margin ? beside_rail : stage_margin, zoom_top);
  pad_->move(width() - stage_margin - pad_->width(), bottom - pad_->height());
  place_answer();
}

std::vector<QRectF> Stage::control_boxes() const {
  std::vector<QRectF> boxes;
  for (const QWidget* control : std::initializer_list<QWidget*>{rail_, zoom_buttons_, edit_bar_, live_card_,
                                                                energy_bars_, doubt_card_, pad_, palette_}) {
    if (!control->isHidden()) boxes.emplace_back(control->geometry());
  }
  return boxes;
}

// On a narrow stage it is a strip along the bottom. Wherever it would hide something, the view makes room for it.
void Stage::place_answer() {
  std::vector<QRectF> covered = control_boxes();
  if (!answer_->isHidden()) {
    const bool is_strip = width() < least_width_for_corners;
    is_strip ? answer_->move(width() - stage_margin - answer_->width(),
                             std::max(0, height() - covered_height_ - answer_->height() - card_gap))
             : place_in_a_corner(covered);
    if (is_strip) view_->reserve({0, 0, 0, std::min(answer_->height() + card_gap, height() / 2) + 0.0});
    if (!is_strip && hidden_by(answer_->geometry(), view_->current_scene()) > 0 &&
        view_->reserve({0, 0, answer_->width() + stage_margin + 0.0, 0}))
      answer_->move(width() - stage_margin - answer_->width(), answer_->y());
    covered.emplace_back(answer_->geometry());
  }
  view_->set_covered(covered);
}

void Stage::fade_bars_over_bodies(const Snapshot& instant) {
  const QRectF bars = QRectF(energy_bars_->geometry()).adjusted(-16, -16, 16, 16);
  const auto is_behind = [&](const BodyState& body) { return bars.contains(view_->camera().to_screen(body.position)); };
  energy_bars_->set_see_through(instant.bodies.size() <= 24 && std::ranges::any_of(instant.bodies, is_behind));
}

// The top right one, unless the card would hide less in another.
void Stage::place_in_a_corner(const std::vector<QRectF>& controls) {
  const bool column = rail_->height() > rail_->width();
  const int left = column ? rail_->geometry().right() + stage_margin : stage_margin;
  const int right = width() - answer_->width() - stage_margin;
  const int top = column ? stage_margin : rail_->geometry().bottom() + stage_margin;
  const int bottom = std::max(top, height() - answer_->height() - coordinate_room);
  const bool has_cards = column || !live_card_->isHidden() || !energy_bars_->isHidden();
  const int card_height = std::max(edit_bar_->height(), energy_bars_->isHidden() ? 0 : energy_bars_->height());
  const int under_bar = top + (has_cards ? card_height + card_gap : 0);
  const std::array corners{QPoint(right, top), QPoint(right, under_bar), QPoint(left, under_bar), QPoint(right, bottom),
                           QPoint(left, bottom)};
  const Scene scene = view_->current_scene();
  answer_->move(std::ranges::min(corners, {}, [&](QPoint corner) {
    const QRect card(corner, answer_->size());
    return hidden_by(card, scene) + (rect().contains(card) ? 0 : 1000) +
           20 * std::ranges::count_if(controls, [&](const QRectF& box) { return box.intersects(card); });
  }));
}

bool Stage::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent ||
      (watched != answer_ && event->type() == QEvent::Resize))
    place_controls();
  return QWidget::eventFilter(watched, event);
}

}  // namespace fb
