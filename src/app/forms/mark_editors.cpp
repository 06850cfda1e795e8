// The editors of a body's marks and of the world's exceptions for pairs.
#include "app/forms/field_row.h"
#include "app/forms/list_editors.h"
#include "app/forms/list_rows.h"
#include "app/forms/number_editors.h"
#include "app/forms/wording.h"
#include "app/style/popover.h"
#include "app/style/toggle.h"

namespace fb {
namespace {

/// Access to one member of one item of a list.
template <class List, class Member>
std::optional<InputError> try_member(const FieldBinding& binding, std::size_t index, Member List::value_type::*member,
                                     const Member& value) {
  auto item = binding.get<List>().at(index);
  item.*member = value;
  return binding.try_set(list_with<List>(binding, index, item));
}

QWidget* mark_editor(const FieldBinding& binding, std::size_t index) {
  Entry* name =
      binding.make_entry(FieldBinding::tr("Name of %1").arg(item_name(binding, index)), Entry::Content::Words);
  name->on_commit([binding, index](const QString& typed) {
    return try_member<Marks>(binding, index, &Mark::name, typed.trimmed().toStdString());
  });
  binding.page().follow_world([binding, index, name] { name->show_value(to_qt(binding.get<Marks>().at(index).name)); });
  return stacked({name, point_editor(binding, item_name(binding, index),
                                     {[binding, index] { return binding.get<Marks>().at(index).offset; },
                                      [binding, index](const std::optional<Point>& point) {
                                        return try_member<Marks>(binding, index, &Mark::offset,
                                                                 point.value_or(Point{}));
                                      }})});
}

QStringList names_that_touch(const World& world) { return names_of(world.bodies) + names_of(world.tracks); }

QWidget* party_editor(const FieldBinding& binding, std::size_t index, std::string PairRule::*party) {
  auto* button = new Button(Icon::Down, {}, Button::Look::Filled);
  const auto name = [binding, index, party] { return to_qt(binding.get<PairRules>().at(index).*party); };
  QObject::connect(button, &Button::clicked, button, [binding, index, party, button, name] {
    const QStringList options = names_that_touch(binding.world());
    offer_choices(
        *button, options, static_cast<int>(options.indexOf(name())), [binding, index, party, options](int choice) {
          show_reason(binding.reason(), try_member<PairRules>(binding, index, party, options[choice].toStdString()));
        });
  });
  binding.page().follow_world([button, name] { button->set_label(name()); });
  return button;
}

QWidget* pair_editor(const FieldBinding& binding, std::size_t index) {
  const auto number = [&](const QString& name, std::optional<Scalar> PairRule::*member) {
    return captioned(name,
                     scalar_editor(binding, name + u' ' + QString::number(index + 1),
                                   {[binding, index, member] { return binding.get<PairRules>().at(index).*member; },
                                    [binding, index, member](const std::optional<Scalar>& value) {
                                      return try_member<PairRules>(binding, index, member, value);
                                    }}));
  };
  const auto flag = [&](const QString& name, bool PairRule::*member) {
    auto* toggle = new Toggle(name);
    QObject::connect(toggle, &Toggle::clicked, toggle, [binding, index, member](bool on) {
      show_reason(binding.reason(), try_member<PairRules>(binding, index, member, on));
    });
    binding.page().follow_world(
        [binding, index, member, toggle] { toggle->setChecked(binding.get<PairRules>().at(index).*member); });
    return toggle;
  };
  return stacked(
      {side_by_side({party_editor(binding, index, &PairRule::first), party_editor(binding, index, &PairRule::second)}),
       flag(FieldBinding::tr("They collide"), &PairRule::collides),
       flag(FieldBinding::tr("They stick"), &PairRule::sticks),
       number(FieldBinding::tr("Restitution"), &PairRule::restitution),
       number(FieldBinding::tr("Static friction"), &PairRule::static_friction),
       number(FieldBinding::tr("Kinetic friction"), &PairRule::kinetic_friction)});
}

// The first pair that has none yet.
std::optional<PairRule> new_pair(const World& world, const PairRules& rules) {
  const QStringList names = names_that_touch(world);
  for (qsizetype first = 0; first < std::ssize(world.bodies); ++first) {
    for (qsizetype second = first + 1; second < names.size(); ++second) {
      const PairRule rule{names[first].toStdString(), names[second].toStdString()};
      const auto is_same = [&](const PairRule& each) {
        return std::minmax(each.first, each.second) == std::minmax(rule.first, rule.second);
      };
      if (std::ranges::none_of(rules, is_same)) return rule;
    }
  }
  return std::nullopt;
}

}  // namespace

QWidget* marks_editor(const FieldBinding& binding) {
  const auto rows = item_rows<Marks>(binding, 0, [&](std::size_t index) { return mark_editor(binding, index); });
  return with_add_button(rows, FieldBinding::tr("Add a mark"), [binding](Button& /*anchor*/) {
    auto marks = binding.get<Marks>();
    std::string name;
    for (int number = 1; name.empty() || binding.world().find(name) || std::ranges::count(marks, name, &Mark::name) > 0;
         ++number)
      name = "mark" + std::to_string(number);
    marks.push_back({name});
    binding.set(marks);
  });
}

QWidget* pairs_editor(const FieldBinding& binding) {
  const auto rows = item_rows<PairRules>(binding, 0, [&](std::size_t index) { return pair_editor(binding, index); });
  return with_add_button(rows, FieldBinding::tr("Add an exception"), [binding](Button& /*anchor*/) {
    auto rules = binding.get<PairRules>();
    const std::optional<PairRule> rule = new_pair(binding.world(), rules);
    if (!rule)
      return show_reason(binding.reason(), InputError(FieldBinding::tr("There is no other pair.").toStdString()));
    rules.push_back(*rule);
    binding.set(rules);
  });
}

}  // namespace fb
