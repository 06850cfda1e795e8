#include "app/features/steering/live_card.h"

#include <QHBoxLayout>

#include "app/style/button.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/slider.h"
#include "app/style/theme.h"
#include "document/document.h"
#include "document/playback.h"
#include "document/round_numbers.h"

namespace fb {

LiveCard::LiveCard(Document& document, Playback& playback, QWidget* parent)
    : Card(parent),
      document_(document),
      playback_(playback),
      reading_(make_label({})),
      slider_(new Slider(tr("Live frequency"))),
      forget_(new Button(Icon::Undo, tr("Forget live inputs"), Button::Look::Link)) {
  reading_->setFont(ui_font(12, QFont::Medium));
  reading_->setFixedSize(88, touch_target);
  reading_->setContentsMargins(10, 0, 0, 0);
  slider_->setFixedWidth(170);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(2, 2, 4, 2);
  row->setSpacing(0);
  row->setSizeConstraint(QLayout::SetFixedSize);
  for (QWidget* part : std::initializer_list<QWidget*>{reading_, slider_, forget_}) row->addWidget(part);

  connect(slider_, &Slider::moved, this, &LiveCard::sweep);
  connect(forget_, &Button::clicked, &playback, &Playback::forget_inputs);
  connect(&document, &Document::world_changed, this, &LiveCard::follow_world);
  connect(&document, &Document::selection_changed, this, &LiveCard::follow_world);
  connect(&playback, &Playback::frame_changed, this, &LiveCard::follow_frame);
  follow_world();
}

void LiveCard::follow_world() {
  tuning_.reset();
  for (const Tuning& tuning : tunings_of(document_.world())) {
    if (!tuning_ || document_.selection() == PartRef{Section::Forces, tuning.force}) tuning_ = tuning;
  }
  reading_->setVisible(tuning_.has_value());
  slider_->setVisible(tuning_.has_value());
  forget_->set_text_shown(!tuning_);
  follow_frame();
}

// The world's own frequency is in the middle.
double LiveCard::highest_frequency(const Tuning& tuning) const {
  return 2 * (tuning.frequency > 0 ? tuning.frequency : 1 / playback_.recording().natural_rate);
}

void LiveCard::follow_frame() {
  const bool has_inputs = !playback_.input_log().inputs().empty();
  forget_->setEnabled(has_inputs);
  if (isHidden() == (tuning_ || has_inputs)) setVisible(isHidden());
  if (!tuning_) return;
  const double frequency =
      playback_.input_log().frequency_at(tuning_->force, playback_.time()).value_or(tuning_->frequency);
  const std::string unit = unit_text(dimension::frequency, document_.world().units());
  reading_->setText(tr("Live sweep\n%1").arg(with_unit(format_digits(frequency, 3), unit)));
  slider_->show_fraction(frequency / highest_frequency(*tuning_));
}

void LiveCard::sweep(double fraction) {
  if (!tuning_) return;
  const double highest = highest_frequency(*tuning_);
  playback_.retune(tuning_->force, snap_to(fraction * highest, round_down(highest / 200)));
}

}  // namespace fb
