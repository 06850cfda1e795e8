#include "app/features/inspector/force_table.h"

#include <QVBoxLayout>
#include <algorithm>
#include <cmath>
#include <utility>

#include "app/forms/field_row.h"
#include "app/forms/form.h"
#include "app/forms/wording.h"
#include "app/style/button.h"
#include "app/style/label.h"
#include "app/style/list_row.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "document/document.h"
#include "document/playback.h"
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

/// Weight and friction are no parts of their own, and a track may hold other bodies too.
void remove_force(World& world, std::size_t body, const ForceLabel& label) {
  Part& owner = world.bodies.at(body);
  if (!label.source) {
    owner.set(body_key::gravity, false);
  } else if (label.kind == ForceKind::Friction) {
    owner.set(key::static_friction, 0.0).set(key::kinetic_friction, 0.0);
  } else if (Part& source = world.part(*label.source); label.source->section == Section::Tracks) {
    source.set(track_key::bodies, bodies_toggled(world, source, owner.name()));
  } else {
    remove_part(world, *label.source);
  }
}

/// The numbers that say how large a force is, rather than where it acts.
bool sets_the_force(const Part& source, const Field& field) {
  if (!is_relevant(source, field) || group_of(source, field) != FieldGroup::Main) return false;
  if (source.kind().section == Section::Tracks) return field.key.starts_with("friction");
  return source.kind().section != Section::Bodies &&
         (field.type == FieldType::Number || field.type == FieldType::Formula || field.unit == dimension::force);
}

}  // namespace

ForceTable::ForceTable(Page& page, std::size_t body) : page_(page), body_(body), column_(new QVBoxLayout(this)) {
  column_->setContentsMargins({});
  column_->setSpacing(0);
  column_->addWidget(force_table_heading());
  page.follow_frame([this] { refresh(); });
  page.follow_world([this] {
    if (detail_ == nullptr) return;
    detail_shape(detailed_) == shape_ ? detail_->world_changed() : drop_detail();
  });
}

void ForceTable::refresh() {
  const Snapshot& snapshot = page_.playback().snapshot();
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
  const UnitSystem units = page_.document().world().units();
  // Astronomical units of force and work are too long for a row. The detail gives the unit of force.
  const bool si = units == UnitSystem::Si;
  for (std::size_t index = 0; index < forces.size(); ++index) {
    const ForceOnBody& force = forces[index];
    const bool is_couple = force.force == Vec2{} && force.torque != 0;
    rows_[index]->set_readings(
        with_unit(format_digits(is_couple ? force.torque : without_noise(norm(force.force), force_scale), si ? 4 : 3),
                  si ? unit_text(is_couple ? dimension::torque : dimension::force, units) : ""),
        with_unit(format_digits(without_noise(force.work, 100 * energy_scale), 3),
                  si ? unit_text(dimension::energy, units) : ""));
    rows_[index]->setChecked(page_.document().highlighted_force() == force.label);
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
    auto* row = new ListRow(force_title(page_.document().world(), label));
    row->setCheckable(true);
    row->set_dot([label] { return force_color(label.kind); });
    connect(row, &ListRow::clicked, this,
            [this, label](bool lit) { page_.document().highlight_force(lit ? std::optional(label) : std::nullopt); });
    column_->addWidget(row);
    rows_.push_back(row);
    labels_.push_back(label);
  }
}

void ForceTable::show_detail(const std::vector<ForceOnBody>& forces) {
  const World& world = page_.document().world();
  // The run on show may for a moment be that of a world with other parts.
  const auto lit = std::ranges::find_if(forces, [&](const ForceOnBody& force) {
    const std::optional<PartRef> source = force.label.source;
    return page_.document().highlighted_force() == force.label &&
           (!source || source->index < world.list(source->section).size());
  });
  if (lit == forces.end() || lit->label != detailed_) drop_detail();
  if (lit == forces.end()) return;
  if (detail_ == nullptr) make_detail(lit->label);
  const int place = 2 + static_cast<int>(lit - forces.begin());
  if (column_->indexOf(detail_) != place) {
    column_->removeWidget(detail_);
    column_->insertWidget(place, detail_);
  }
  const auto component = [&](double value) {
    return with_unit(format_digits(without_noise(value, norm(lit->force))),
                     unit_text(dimension::force, page_.document().world().units()));
  };
  components_->setText(tr("x  %1      y  %2").arg(component(lit->force.x), component(lit->force.y)));
}

QStringList ForceTable::detail_shape(const ForceLabel& label) const {
  return label.source ? form_shape(page_.document().world().part(*label.source)) : QStringList();
}

void ForceTable::drop_detail() {
  if (detail_ == nullptr) return;
  column_->removeWidget(detail_);
  detail_->hide();
  std::exchange(detail_, nullptr)->deleteLater();
}

void ForceTable::make_detail(const ForceLabel& label) {
  detailed_ = label;
  shape_ = detail_shape(label);
  detail_ = new Page(page_.document(), page_.playback());
  detail_->layout()->setContentsMargins(0, 6, 0, 6);
  components_ = make_label({}, TextRole::Note);
  components_->setContentsMargins(26, 0, 0, 2);
  detail_->add(components_);
  if (label.kind == ForceKind::Weight) {
    detail_->add(field_row(*detail_, subject_in_world(*detail_, {Section::Settings}),
                           *settings_kind().field(settings_key::gravity.name)));
  } else if (label.source && label.kind != ForceKind::Normal) {
    const FormSubject source = subject_in_world(*detail_, *label.source);
    for (const Field& field : source.part().kind().fields) {
      if (sets_the_force(source.part(), field)) detail_->add(field_row(*detail_, source, field));
    }
  }
  detail_->add(make_actions(label));
}

QWidget* ForceTable::make_actions(const ForceLabel& label) {
  Document& document = page_.document();
  QWidget* actions = side_by_side({}, 0);
  const auto add = [&](Button* button, const auto& action) {
    actions->layout()->addWidget(button);
    connect(button, &Button::clicked, this, action);
  };
  add(new Button(Icon::Graph, tr("Graph"), Button::Look::Link), [&document, label, body = body_] {
    Part graph(plot_kind());
    graph.set(graph_key::y, {quantity_name(document.world(), {.body = body, .label = label})});
    document.edit(tr("Add graph"), [&graph](World& world) { add_part(world, graph); });
  });
  if (label.source)
    add(new Button(Icon::Settings, tr("Edit"), Button::Look::Link),
        [&document, label] { document.select(label.source); });
  const bool is_contact = label.kind == ForceKind::Normal || label.kind == ForceKind::Friction;
  const bool is_own_part = label.source && (!is_contact || label.source->section == Section::Tracks);
  if (!is_own_part && label.kind != ForceKind::Weight) return actions;
  auto* remove = new Button(Icon::Trash, tr("Remove"), Button::Look::Danger);
  remove->setAccessibleName(tr("Remove %1").arg(force_title(document.world(), label)));
  add(remove, [&document, label, body = body_] {
    document.highlight_force(std::nullopt);
    document.edit(tr("Remove force"), [&](World& world) { remove_force(world, body, label); });
  });
  return actions;
}

}  // namespace fb
