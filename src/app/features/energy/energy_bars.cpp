#include "app/features/energy/energy_bars.h"

#include <QPainter>
#include <algorithm>

#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "app/view/framing.h"
#include "document/document.h"
#include "document/playback.h"
#include "model/display_kinds.h"

namespace fb {
namespace {

void widen_to(double& lowest, double& highest, const Energies& energies) {
  for (const double value : {energies.kinetic, energies.potential, energies.kinetic + energies.potential}) {
    if (!std::isfinite(value)) continue;
    lowest = std::min(lowest, value);
    highest = std::max(highest, value);
  }
}

}  // namespace

EnergyBars::EnergyBars(Document& document, Playback& playback, QWidget* parent)
    : Card(parent), document_(document), playback_(playback) {
  setAccessibleName(tr("Energy bars"));
  setAttribute(Qt::WA_TransparentForMouseEvents);
  setFixedSize(244, 48);
  hide();
  connect(&playback, &Playback::recording_changed, this, &EnergyBars::follow_recording);
  connect(&playback, &Playback::frame_changed, this, qOverload<>(&QWidget::update));
}

void EnergyBars::set_cramped(bool cramped) {
  if (std::exchange(cramped_, cramped) != cramped) follow_recording();
}

void EnergyBars::follow_recording() {
  const World& world = document_.world();
  const bool is_wanted = world.view.get(view_key::energy) && (!cramped_ || world.view.has(view_key::energy));
  setVisible(is_wanted && std::ranges::any_of(world.bodies, moves_freely));
  if (isHidden()) return;
  const Recording& recording = playback_.recording();
  const std::size_t count = samples_worth_framing(recording);
  lowest_ = highest_ = 0;
  for (std::size_t sample = 0; sample < count; ++sample) widen_to(lowest_, highest_, recording.energies[sample]);
  update();
}

std::array<EnergyBars::Bar, 3> EnergyBars::bars() const {
  const Energies now{playback_.snapshot().kinetic_energy, playback_.snapshot().potential_energy};
  double lowest = lowest_;
  double highest = highest_;
  widen_to(lowest, highest, now);
  const double span = highest - lowest;
  const auto bar = [&](const QString& name, double value) {
    const auto across = [&](double energy) { return span > 0 && std::isfinite(energy) ? (energy - lowest) / span : 0; };
    const std::string unit = unit_text(dimension::energy, document_.world().units());
    return Bar{name, with_unit(format_digits(without_noise(value, span), 3), unit.size() <= 1 ? unit : ""), across(0),
               across(value)};
  };
  return {bar(tr("Kinetic"), now.kinetic), bar(tr("Potential"), now.potential),
          bar(tr("Total"), now.kinetic + now.potential)};
}

void EnergyBars::paintEvent(QPaintEvent* event) {
  Card::paintEvent(event);
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(ui_font(11, QFont::Medium));
  const std::array colors{force_color(ForceKind::Friction), force_color(ForceKind::Weight), theme().ink};
  QRectF row(12, 4, width() - 24, 13.3);
  const auto* color = colors.begin();
  for (const Bar& bar : bars()) {
    const QRectF room = row.adjusted(56, 3.5, -76, -3);
    const double from = room.left() + bar.from * room.width();
    painter.fillRect(room, theme().sunken);
    painter.fillRect(QRectF(from, room.top(), (bar.to - bar.from) * room.width(), room.height()).normalized(),
                     *color++);
    painter.fillRect(QRectF(std::floor(from), row.top(), 1, row.height()), theme().faint);
    painter.setPen(theme().muted);
    painter.drawText(row, Qt::AlignLeft | Qt::AlignVCenter, bar.name);
    painter.setPen(theme().text);
    painter.drawText(row, Qt::AlignRight | Qt::AlignVCenter, bar.reading);
    row.translate(0, row.height());
  }
}

}  // namespace fb
