#include "app/panels/force_table.h"

#include <QVBoxLayout>
#include <algorithm>
#include <cmath>

#include "app/document/document.h"
#include "app/document/playback.h"
#include "app/panels/forms/page.h"
#include "app/panels/wording.h"
#include "app/style/button.h"
#include "app/style/label.h"
#include "app/style/list_row.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "model/edits.h"

namespace fb {
namespace {

QWidget* force_table_heading() {
  const auto caption = [](const QString& text) {
    QLabel* label = make_label(text, TextRole::Caption);
    label->setFont(ui_font(11));
    label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    return label;
  };
  QLabel* work = caption(ForceTable::tr("work"));
  work->setFixedWidth(ListRow::note_width - 6);
  QWidget* heading =
      side_by_side({make_label(ForceTable::tr("Forces"), TextRole::Heading), caption(ForceTable::tr("now")), work}, 0);
  heading->setContentsMargins(6, 16, 6, 4);
  return heading;
}

}  // namespace

ForceTable::ForceTable(Document& document, const Playback& playback, std::size_t body)
    : document_(document),
      playback_(playback),
      body_(body),
      column_(new QVBoxLayout(this)),
      components_(make_label({}, TextRole::Note)),
      edit_(new Button(tr("Edit"), Button::Look::Link)),
      detail_(make_detail()) {
  column_->setContentsMargins({});
  column_->setSpacing(0);
  column_->addWidget(force_table_heading());
  column_->addWidget(detail_);
  detail_->hide();
}

QWidget* ForceTable::make_detail() {
  auto* graph = new Button(tr("Graph"), Button::Look::Link);
  connect(graph, &Button::clicked, this, &ForceTable::graph_lit_force);
  connect(edit_, &Button::clicked, this, [this] {
    if (const auto lit = document_.highlighted_force()) document_.select(lit->source);
  });
  QWidget* detail = side_by_side({components_, graph, edit_}, 0);
  detail->setContentsMargins(32, 2, 0, 2);
  return detail;
}

void ForceTable::refresh() {
  const Snapshot& snapshot = playback_.snapshot();
  std::vector<ForceOnBody> forces;
  std::ranges::copy_if(snapshot.forces, std::back_inserter(forces),
                       [this](const ForceOnBody& force) { return force.body == body_; });
  if (!std::ranges::equal(forces, labels_, {}, &ForceOnBody::label)) make_rows(forces);

  double energy_scale = std::max(snapshot.kinetic_energy, std::abs(snapshot.potential_energy));
  double force_scale = 0;
  for (const ForceOnBody& force : forces) {
    energy_scale = std::max(energy_scale, std::abs(force.work));
    force_scale = std::max(force_scale, norm(force.force));
  }
  const UnitSystem units = document_.world().units();
  // Astronomical units of force and work are too long for a row. The detail gives the unit of force.
  const bool si = units == UnitSystem::Si;
  for (std::size_t index = 0; index < forces.size(); ++index) {
    const ForceOnBody& force = forces[index];
    rows_[index]->set_readings(with_unit(format_digits(without_noise(norm(force.force), force_scale), si ? 4 : 3),
                                         si ? unit_text(dimension::force, units) : ""),
                               with_unit(format_digits(without_noise(force.work, 100 * energy_scale), 3),
                                         si ? unit_text(dimension::energy, units) : ""));
    rows_[index]->setChecked(document_.highlighted_force() == force.label);
  }
  show_detail(forces);
}

void ForceTable::make_rows(const std::vector<ForceOnBody>& forces) {
  for (ListRow* row : rows_) {
    column_->removeWidget(row);
    row->hide();
    row->deleteLater();
  }
  rows_.clear();
  labels_.clear();
  for (const ForceOnBody& force : forces) {
    const ForceLabel label = force.label;
    auto* row = new ListRow(force_title(document_.world(), label));
    row->setCheckable(true);
    row->set_dot([label] { return force_color(label.kind); });
    connect(row, &ListRow::clicked, this,
            [this, label](bool lit) { document_.highlight_force(lit ? std::optional(label) : std::nullopt); });
    column_->addWidget(row);
    rows_.push_back(row);
    labels_.push_back(label);
  }
}

void ForceTable::show_detail(const std::vector<ForceOnBody>& forces) {
  const auto lit = std::ranges::find_if(
      forces, [this](const ForceOnBody& force) { return document_.highlighted_force() == force.label; });
  detail_->setVisible(lit != forces.end());
  if (lit == forces.end()) return;
  const int place = 2 + static_cast<int>(lit - forces.begin());
  if (column_->indexOf(detail_) != place) {
    column_->removeWidget(detail_);
    column_->insertWidget(place, detail_);
  }
  const auto component = [&](double value) {
    return with_unit(format_digits(without_noise(value, norm(lit->force))),
                     unit_text(dimension::force, document_.world().units()));
  };
  components_->setText(tr("x  %1\ny  %2").arg(component(lit->force.x), component(lit->force.y)));
  edit_->setVisible(lit->label.source.has_value());
}

void ForceTable::graph_lit_force() {
  const auto lit = document_.highlighted_force();
  if (!lit) return;
  Part graph(plot_kind());
  graph.set(graph_key::y, {quantity_name(document_.world(), {.body = body_, .label = *lit})});
  document_.edit(tr("Add graph"), [&graph](World& world) { add_part(world, graph); });
}

}  // namespace fb
