#include "app/features/doubts/doubt_card.h"

#include <QHBoxLayout>
#include <QLabel>

#include "app/forms/entry.h"
#include "app/style/button.h"
#include "app/style/label.h"
#include "document/playback.h"

namespace fb {

DoubtCard::DoubtCard(Document& document, const Playback& playback, const WorldView& view, QWidget* parent)
    : Card(parent),
      document_(document),
      playback_(playback),
      view_(view),
      text_(make_label({}, TextRole::Note)),
      remedy_(new Button({}, Button::Look::Soft)) {
  setAccessibleName(tr("Note on the run"));
  auto* dismiss = Button::icon_only(Icon::Close, tr("It is meant"));
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(14, 4, 2, 4);
  row->setSpacing(6);
  row->addWidget(text_, 1);
  row->addWidget(remedy_);
  row->addWidget(dismiss);
  setFixedSize(440, 56);
  hide();

  pause_.setSingleShot(true);
  pause_.setInterval(200);
  connect(&pause_, &QTimer::timeout, this, &DoubtCard::look_again);
  connect(&playback, &Playback::recording_changed, &pause_, qOverload<>(&QTimer::start));
  connect(&document, &Document::gesture_ended, &pause_, qOverload<>(&QTimer::start));
  // Its fix is for the world as it was.
  connect(&document, &Document::world_changed, this, &QWidget::hide);
  connect(&document, &Document::opened, this, [this] { dismissed_.clear(); });
  connect(dismiss, &Button::clicked, this, [this] {
    dismissed_ << text_->text();
    look_again();
  });
  connect(remedy_, &Button::clicked, this, [this] {
    if (const auto error = doubt_ ? document_.edit(doubt_->remedy, doubt_->fix) : std::nullopt)
      emit refused(reason_of(*error));
  });
}

void DoubtCard::look_again() {
  if (document_.in_gesture() || !document_.is_modified() || document_.is_only_explored()) return hide();
  if (!playback_.is_settled()) return pause_.start();
  std::vector<Doubt> doubts = doubts_about(document_, playback_.recording(), view_);
  std::erase_if(doubts, [this](const Doubt& doubt) { return dismissed_.contains(doubt.text); });
  if (doubts.empty()) return hide();
  doubt_ = doubts.front();
  text_->setText(doubt_->text);
  remedy_->set_label(doubt_->remedy);
  show();
}

}  // namespace fb
