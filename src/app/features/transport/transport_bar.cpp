#include "app/features/transport/transport_bar.h"

#include <QHBoxLayout>
#include <algorithm>
#include <array>
#include <cmath>

#include "app/features/halts/stop_when.h"
#include "app/features/transport/timeline.h"
#include "app/forms/page.h"
#include "app/input/touch_router.h"
#include "app/style/button.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/phone.h"
#include "app/style/popover.h"
#include "app/style/theme.h"
#include "document/document.h"
#include "document/playback.h"
#include "model/display_kinds.h"

namespace fb {
namespace {

constexpr std::array playback_speeds{0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0};

QString speed_text(double speed) { return format_number(speed) + u'×'; }

/// As many decimals all along the timeline, so that the clock does not jitter.
QString clock_text(double time, double longest) {
  if (longest < 0.01 || longest >= 1e5) return format_digits(time, 4);
  const int decimals = std::clamp(3 - static_cast<int>(std::floor(std::log10(longest))), 0, 5);
  const double shown = std::abs(time) < std::pow(10.0, -decimals) / 2 ? 0 : time;
  return QString::number(shown, 'f', decimals).replace(u'-', u'−');
}

}  // namespace

TransportBar::TransportBar(Document& document, Playback& playback, QWidget* parent)
    : Pane(Qt::TopEdge, parent),
      document_(document),
      playback_(playback),
      play_(Button::icon_only(Icon::Play, tr("Play"), Button::Look::Round)),
      step_(Button::icon_only(Icon::Step, tr("Step"))),
      clock_(make_label({}, TextRole::Strong)),
      lag_(make_label({}, TextRole::Warning)),
      speed_(new Button({}, Button::Look::Filled)) {
  auto* rewind = Button::icon_only(Icon::Rewind, tr("Rewind"));
  stop_when_ = new Button(tr("Stop when…"), Button::Look::Soft);
  when_then_ = new Button(Icon::Action, tr("When… then…"), Button::Look::Soft);
  step_->setAutoRepeat(true);
  for (Button* button : {rewind, play_, step_}) TouchRouter::give_any_finger(*button);
  speed_->setFixedWidth(56);
  stop_when_->setFixedSize(stop_when_->sizeHint() + QSize(8, 0));
  clock_->setAccessibleName(tr("Clock"));
  lag_->setFont(ui_font(11));
  QWidget* readout = stacked({clock_, lag_}, 0);
  readout->setMinimumWidth(76);
  readout->setSizePolicy(QSizePolicy::Minimum, QSizePolicy::Fixed);

  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(12, 4, 12, 4);
  row->setSpacing(8);
  row->addWidget(rewind);
  row->addWidget(play_);
  row->addWidget(step_);
  row->addWidget(readout);
  row->addWidget(new Timeline(playback), 1);
  row->addWidget(speed_);
  row->addWidget(when_then_);
  row->addWidget(stop_when_);
  setFixedHeight(68);

  connect(rewind, &Button::clicked, &playback, &Playback::rewind);
  connect(play_, &Button::clicked, &playback, &Playback::toggle);
  connect(step_, &Button::clicked, &playback, &Playback::step);
  connect(speed_, &Button::clicked, this, &TransportBar::choose_speed);
  connect(stop_when_, &Button::clicked, this,
          [this] { StopWhen::offer(*stop_when_, document_, playback_, StopWhen::Outcome::Halt); });
  connect(when_then_, &Button::clicked, this,
          [this] { StopWhen::offer(*when_then_, document_, playback_, StopWhen::Outcome::Action); });
  connect(&playback, &Playback::state_changed, this, &TransportBar::show_state);
  connect(&playback, &Playback::frame_changed, this, &TransportBar::show_time);
  connect(&playback, &Playback::recording_changed, this, &TransportBar::show_time);
  show_state();
  show_time();
}

void TransportBar::hide_editing() {
  offers_editing_ = false;
  fit_buttons();
}

void TransportBar::resizeEvent(QResizeEvent* /*event*/) { fit_buttons(); }

void TransportBar::fit_buttons() {
  when_then_->set_text_shown(width() >= 900);
  step_->setHidden(is_narrow(*this));
  for (Button* button : {when_then_, stop_when_}) button->setHidden(!offers_editing_ || is_narrow(*this));
}

void TransportBar::show_state() {
  play_->set_icon(playback_.is_playing() ? Icon::Pause : Icon::Play);
  play_->set_label(playback_.is_playing() ? tr("Pause") : tr("Play"));
  speed_->set_label(speed_text(playback_.speed()));
  speed_->setAccessibleName(tr("Speed"));
  const auto lag = playback_.lagging_fraction();
  if (lag) lag_->setText(tr("at %1% speed").arg(format_number(100 * *lag, 2)));
  lag_->setVisible(lag.has_value());
}

void TransportBar::show_time() {
  clock_->setVisible(document_.world().view.get(view_key::clock));
  const double longest = std::max(std::abs(playback_.start_time()), std::abs(playback_.end_time()));
  clock_->setText(
      with_unit(clock_text(playback_.time(), longest), unit_text(dimension::time, document_.world().units())));
}

void TransportBar::choose_speed() {
  QStringList options;
  for (const double speed : playback_speeds) options.append(speed_text(speed));
  offer_choices(*speed_, options, static_cast<int>(options.indexOf(speed_text(playback_.speed()))),
                [this](int index) { playback_.set_speed(playback_speeds.at(static_cast<std::size_t>(index))); });
}

}  // namespace fb
