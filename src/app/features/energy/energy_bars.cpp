#include "app/features/energy/energy_bars.h"

#include <QPainter>
#include <algorithm>

#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "app/view/framing.h"
#include "document/document.h"
#include "document/energy_zero.h"
#include "document/playback.h"
#include "model/display_kinds.h"

namespace fb {
namespace {

constexpr double bar_pitch = 13.3;

void widen_to(double& lowest, double& highest, const Energies& energies) {
  for (const double value : {energies.kinetic, energies.potential, energies.thermal, energies.total()}) {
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
  zero_ = energy_zero(*document_.system());
  const double at_rest = potential_at_rest(*document_.system(), document_.start(), zero_);
  for (std::size_t sample = 0; sample < count; ++sample) {
    Energies energies = recording.energies[sample];
    energies.potential -= at_rest;
    widen_to(lowest_, highest_, energies);
  }
  const auto ever_has = [&](double Energies::*kind) {
    return std::ranges::any_of(
        recording.energies, [&](const Energies& each) { return without_noise(each.*kind, highest_ - lowest_) != 0; });
  };
  has_spin_ = ever_has(&Energies::rotational);
  has_heat_ = ever_has(&Energies::thermal);
  setFixedHeight(qRound(8 + bar_pitch * static_cast<double>(bars().size())));
  update();
}

std::vector<EnergyBars::Bar> EnergyBars::bars() const {
  Energies now = playback_.frame().energies;
  // These two are known before the run is.
  now.kinetic = playback_.snapshot().kinetic_energy;
  const double at_rest = potential_at_rest(*document_.system(), playback_.snapshot(), zero_);
  now.potential = without_noise(playback_.snapshot().potential_energy - at_rest, at_rest);
  double lowest = lowest_;
  double highest = highest_;
  widen_to(lowest, highest, now);
  const double span = highest - lowest;
  const auto bar = [&](const QString& name, double value, const QColor& color) {
    const auto across = [&](double energy) { return span > 0 && std::isfinite(energy) ? (energy - lowest) / span : 0; };
    const std::string unit = unit_text(dimension::energy, document_.world().units());
    return Bar{name, with_unit(format_digits(without_noise(value, span), 3), unit.size() <= 1 ? unit : ""), across(0),
               across(value), color};
  };
  std::vector<Bar> all{
      bar(has_spin_ ? tr("Linear") : tr("Kinetic"), now.kinetic - now.rotational, energy_color(EnergyKind::Kinetic))};
  if (has_spin_) all.push_back(bar(tr("Rotational"), now.rotational, energy_color(EnergyKind::Rotational)));
  all.push_back(bar(tr("Potential"), now.potential, energy_color(EnergyKind::Potential)));
  if (has_heat_) all.push_back(bar(tr("Thermal"), now.thermal, energy_color(EnergyKind::Thermal)));
  all.push_back(bar(tr("Total"), now.total(), energy_color(EnergyKind::Total)));
  return all;
}

void EnergyBars::set_see_through(bool see_through) {
  if (std::exchange(see_through_, see_through) != see_through) update();
}

void EnergyBars::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setOpacity(see_through_ ? 0.3 : 1);
  paint_card(painter, rect());
  painter.setFont(ui_font(11, QFont::Medium));
  QRectF row(12, 4, width() - 24, bar_pitch);
  for (const Bar& bar : bars()) {
    const QRectF room = row.adjusted(62, 3.5, -70, -3);
    const double from = room.left() + bar.from * room.width();
    painter.fillRect(room, theme().sunken);
    painter.fillRect(QRectF(from, room.top(), (bar.to - bar.from) * room.width(), room.height()).normalized(),
                     bar.color);
    painter.fillRect(QRectF(std::floor(from), row.top(), 1, row.height()), theme().faint);
    painter.setPen(theme().muted);
    painter.drawText(row, Qt::AlignLeft | Qt::AlignVCenter, bar.name);
    painter.setPen(theme().text);
    painter.drawText(row, Qt::AlignRight | Qt::AlignVCenter, bar.reading);
    row.translate(0, row.height());
  }
}

}  // namespace fb
