#include "app/features/steering/live_card.h"

#include <QHBoxLayout>

#include <cmath>
#include "app/forms/field_row.h"
#include "app/style/button.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/popover.h"
#include "app/style/slider.h"
#include "app/style/theme.h"
#include "document/document.h"
#include "document/playback.h"
#include "document/round_numbers.h"
#include "model/display_kinds.h"
#include "model/parameters.h"

namespace fb {

LiveCard::LiveCard(Document& document, Playback& playback, QWidget* parent)
    : Card(parent),
      document_(document),
      playback_(playback),
      reading_(make_label({})),
      slider_(new Slider(tr("Live frequency"))),
      range_(Button::icon_only(Icon::Sliders, tr("Range of the live sweep"))),
      forget_(new Button(Icon::Undo, tr("Forget live inputs"), Button::Look::Link)) {
  reading_->setFont(ui_font(12, QFont::Medium));
  reading_->setFixedSize(88, touch_target);
  reading_->setContentsMargins(10, 0, 0, 0);
  slider_->setFixedWidth(170);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(2, 2, 4, 2);
  row->setSpacing(0);
  row->setSizeConstraint(QLayout::SetFixedSize);
  for (QWidget* part : std::initializer_list<QWidget*>{reading_, slider_, range_, forget_}) row->addWidget(part);

  connect(slider_, &Slider::moved, this, &LiveCard::sweep);
  connect(range_, &Button::clicked, this, &LiveCard::offer_range);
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
  range_->setVisible(tuning_.has_value());
  forget_->set_text_shown(!tuning_);
  follow_frame();
}

// Unless the world says otherwise, its own frequency is in the middle.
Vec2 LiveCard::frequencies(const Tuning& tuning) const {
  const World& world = document_.world();
  const Vec2 given = ParameterValues(world).evaluate(world.view, view_key::live_frequency);
  if (given.y > std::max(given.x, 0.0)) return {std::max(given.x, 0.0), given.y};
  return {0, 2 * (tuning.frequency > 0 ? tuning.frequency : 1 / playback_.recording().natural_rate)};
}

void LiveCard::offer_range() {
  auto* page = new Page(document_, playback_);
  page->add(
      field_row(*page, subject_in_world(*page, {Section::View}), *view_kind().field(view_key::live_frequency.name)));
  connect(&document_, &Document::world_changed, page, &Page::world_changed);
  new Popover(*range_, page, 380);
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
  const Vec2 range = frequencies(*tuning_);
  slider_->show_fraction((frequency - range.x) / (range.y - range.x));
}

void LiveCard::sweep(double fraction) {
  if (!tuning_) return;
  const Vec2 range = frequencies(*tuning_);
  playback_.retune(tuning_->force,
                   snap_to(std::lerp(range.x, range.y, fraction), round_down((range.y - range.x) / 200)));
}

}  // namespace fb
