#include "app/forms/list_editors.h"
#include "app/forms/list_rows.h"
#include "app/forms/wording.h"
#include "app/style/flow_layout.h"
#include "app/style/popover.h"
#include "app/style/toggle.h"
#include "model/edits.h"
#include "model/parameters.h"

namespace fb {
namespace {

/// The parameters, then the velocities of the bodies that move freely.
QStringList settable_names(const World& world) {
  QStringList names;
  for (const Parameter& parameter : world.parameters) names.append(to_qt(parameter.name));
  for (const Part& body : world.bodies) {
    if (!moves_freely(body) || std::cmp_greater(names.size(), most_items_shown)) continue;
    names << to_qt(body.name() + ".vx") << to_qt(body.name() + ".vy");
    if (body.has(body_key::shape) || body.has(body_key::inertia)) names << to_qt(body.name() + ".omega");
  }
  return names;
}

QWidget* assignment_editor(const FieldBinding& binding, std::size_t index) {
  const auto target = [binding, index] { return binding.get<Assignments>().at(index).target; };
  QLabel* name = make_label({}, TextRole::Strong);
  Entry* entry = binding.make_entry(FieldBinding::tr("New value of %1").arg(to_qt(target())));
  entry->on_commit([binding, index, target](const QString& typed) {
    if (typed.trimmed().isEmpty()) return binding.try_set(list_without<Assignments>(binding, index));
    return binding.try_set(
        list_with<Assignments>(binding, index, {target(), formula_text(parse_entry(typed, {}, binding.world()))}));
  });
  binding.page().follow_world([binding, index, target, name, entry] {
    name->setText(to_qt(target()) + QStringLiteral(" ="));
    entry->show_value(to_qt(binding.get<Assignments>().at(index).formula));
  });
  return side_by_side({name, entry}, 1);
}

QWidget* listed_names_editor(const FieldBinding& binding, const QStringList& names) {
  const auto name_of = [names](std::size_t chip) { return names[static_cast<qsizetype>(chip)].toStdString(); };
  return switch_chips(
      binding.page(), binding.label(), names,
      [binding, name_of](std::size_t chip) { return std::ranges::count(binding.get<Texts>(), name_of(chip)) > 0; },
      [binding, name_of](std::size_t chip) {
        auto listed = binding.get<Texts>();
        if (std::erase(listed, name_of(chip)) == 0) listed.push_back(name_of(chip));
        binding.set(listed.empty() ? std::nullopt : std::optional<Value>(listed));
      });
}

}  // namespace

QWidget* elements_editor(const FieldBinding& binding) {
  const QStringList names =
      (names_of(binding.world().constraints) + names_of(binding.world().forces)).mid(0, most_items_shown);
  if (names.isEmpty()) return make_label(FieldBinding::tr("This world has no links or forces."), TextRole::Note);
  return listed_names_editor(binding, names);
}

QWidget* sliders_editor(const FieldBinding& binding) {
  QStringList names;
  for (const Parameter& parameter : binding.world().parameters) {
    if (parameter.min && parameter.max) names << to_qt(parameter.name);
  }
  return listed_names_editor(binding, names);
}

QWidget* switch_chips(Page& page, const QString& label, const QStringList& names,
                      const std::function<bool(std::size_t)>& is_on, const std::function<void(std::size_t)>& toggle) {
  auto* chips = new QWidget;
  auto* flow = new FlowLayout(chips, 6);
  for (const QString& name : names) {
    const auto index = static_cast<std::size_t>(flow->count());
    auto* chip = new Button(name, Button::Look::Filled);
    chip->setCheckable(true);
    chip->setAccessibleName(label + u' ' + name);
    flow->addWidget(chip);
    QObject::connect(chip, &Button::clicked, chip, [toggle, index] { toggle(index); });
    page.follow_world([is_on, chip, index] { chip->setChecked(is_on(index)); });
  }
  return chips;
}

// A new one starts as no change.
QWidget* assignments_editor(const FieldBinding& binding) {
  const auto rows =
      item_rows<Assignments>(binding, 0, [&](std::size_t index) { return assignment_editor(binding, index); });
  return with_add_button(rows, FieldBinding::tr("Set a value"), [binding](Button& anchor) {
    QStringList names = settable_names(binding.world());
    for (const Assignment& each : binding.get<Assignments>()) names.removeAll(to_qt(each.target));
    if (names.isEmpty())
      return show_reason(binding.reason(), InputError(FieldBinding::tr("There is nothing else to set.").toStdString()));
    offer_choices(anchor, names, -1, [binding, names](int index) {
      auto assignments = binding.get<Assignments>();
      assignments.push_back({names[index].toStdString(), names[index].toStdString()});
      binding.set(assignments);
    });
  });
}

QWidget* burst_editor(const FieldBinding& binding) {
  auto* toggle = new Toggle(FieldBinding::tr("Burst"));
  QObject::connect(toggle, &Toggle::clicked, toggle, [binding](bool on) {
    Ends ends;
    for (const QString& name : names_of(binding.world().bodies).mid(0, 2)) ends.emplace_back(name.toStdString());
    binding.set(on ? std::optional<Value>(ends) : std::nullopt);
  });
  binding.page().follow_world([binding, toggle] { toggle->setChecked(binding.find<Ends>().has_value()); });
  return binding.find<Ends>() ? stacked({toggle, ends_editor(binding)}) : toggle;
}

}  // namespace fb
