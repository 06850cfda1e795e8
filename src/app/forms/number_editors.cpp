#include "app/forms/number_editors.h"

#include <QBoxLayout>
#include <QRegularExpression>
#include <QtMath>
#include <algorithm>
#include <cmath>

#include "app/forms/new_parameter.h"
#include "app/forms/wording.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "document/document.h"
#include "engine/core/system.h"
#include "formula/text.h"
#include "model/display_kinds.h"
#include "model/fields.h"
#include "model/parameters.h"

namespace fb {
namespace {

/// What an empty field comes to, where that depends on the rest of the world.
std::optional<double> implied_value(const FieldBinding& binding) {
  const std::string_view name = binding.field().key;
  const std::optional<PartRef> part = binding.subject().ref;
  if (!part) return std::nullopt;
  const ParameterValues values(binding.world());
  if (part->section == Section::Settings && name == settings_key::gravity.name) return values.gravity();
  if (name == settings_key::gravitational_constant.name) return values.gravitational_constant();
  if (name == body_key::inertia.name && part->index < binding.world().bodies.size() &&
      binding.part().has(body_key::shape))
    return binding.page().document().system()->nodes[part->index].inertia;
  const auto& links = binding.page().document().start().links;
  const auto link = std::ranges::find(links, *part, &LinkState::part);
  return name == key::length.name && link != links.end() ? std::optional(link->rest_length) : std::nullopt;
}

QString placeholder_of(const FieldBinding& binding) {
  const std::string_view key = binding.field().key;
  if (key == placing_key::angle.name) return FieldBinding::tr("below");
  if (key == placing_key::heading.name) return FieldBinding::tr("along");
  if (key == halt_key::count.name) return FieldBinding::tr("every time");
  const std::optional<double> implied = implied_value(binding);
  if (!implied)
    return binding.field().type == FieldType::Range || key == view_key::energy_zero.name ? FieldBinding::tr("auto")
                                                                                         : FieldBinding::tr("not set");
  return binding.field().key == key::length.name ? FieldBinding::tr("%1 as placed").arg(format_number(*implied))
                                                 : format_number(*implied, 6);
}

/// Where an empty field starts when one of its two numbers is typed. A range must rise.
Point completed(const Field& field, Scalar Point::*typed, const Scalar& value) {
  const auto* number = std::get_if<double>(&value);
  if (field.type != FieldType::Range || number == nullptr) return {};
  return typed == &Point::x ? Point{*number, *number + 10} : Point{*number - 10, *number};
}

Access<Scalar> coordinate(const Field& field, const Access<Point>& access, Scalar Point::*member) {
  return {[access, member]() -> std::optional<Scalar> {
            const auto point = access.read();
            return point ? std::optional((*point).*member) : std::nullopt;
          },
          [&field, access, member](const std::optional<Scalar>& value) {
            if (!value && field.type == FieldType::Range) return access.write(std::nullopt);
            const Scalar typed = value.value_or(0.0);
            Point point = access.read().value_or(completed(field, member, typed));
            point.*member = typed;
            return access.write(point);
          },
          member == &Point::x ? "x" : "y"};
}

}  // namespace

void offer_parameter(Entry& entry, const FieldBinding& binding, const Access<Scalar>& access) {
  if (!binding.subject().ref) return;
  FormulaHelp help = binding.help();
  help.make_parameter = [binding, access](const QString& typed) {
    Document& document = binding.page().document();
    const Scalar blank = implied_value(binding).value_or(binding.field().bounds == Bounds::Positive ? 1 : 0);
    const Scalar value = typed.trimmed().isEmpty() ? blank : parse_entry(typed, binding.unit(), binding.world());
    const Parameter parameter = new_parameter(binding.world(), binding.part(), binding.field(), access.axis, value);
    document.begin_gesture();
    auto error = document.edit({}, [&parameter](World& world) { world.parameters.push_back(parameter); });
    if (!error) error = access.write(parameter.name);
    error ? document.cancel_gesture() : document.end_gesture();
    show_reason(binding.reason(), error);
  };
  entry.set_help(help);
}

Entry* scalar_editor(const FieldBinding& binding, const QString& name, const Access<Scalar>& access) {
  Entry* entry = binding.make_entry(name);
  offer_parameter(*entry, binding, access);

  entry->on_commit([binding, access](const QString& typed) {
    if (typed.trimmed().isEmpty()) return access.write(std::nullopt);
    return access.write(parse_entry(typed, binding.unit(), binding.world()));
  });
  binding.page().follow_world([binding, access, entry] {
    const EntryUnit unit = binding.unit();
    const auto value = access.read();
    // A formula for an angle gives radians, so a degree sign beside it would mislead.
    const auto* text = value ? std::get_if<std::string>(&*value) : nullptr;
    const bool has_its_own_unit = text != nullptr && (amount_in(*text) || text->ends_with(']'));
    entry->set_unit(has_its_own_unit || (unit.is_angle && value && !is_plain_number(*value, unit))
                        ? QString()
                        : to_qt(unit.symbol));
    if (!value) entry->setPlaceholderText(placeholder_of(binding));
    entry->show_value(value ? entry_text(*value, unit) : QString());
  });
  return entry;
}

QWidget* point_editor(const FieldBinding& binding, const QString& name, const Access<Point>& access) {
  const bool is_range = binding.field().type == FieldType::Range;
  const QString first = is_range ? FieldBinding::tr("%1 from") : FieldBinding::tr("%1 x");
  const QString second = is_range ? FieldBinding::tr("%1 to") : FieldBinding::tr("%1 y");
  Entry* x = scalar_editor(binding, first.arg(name), coordinate(binding.field(), access, &Point::x));
  Entry* y = scalar_editor(binding, second.arg(name), coordinate(binding.field(), access, &Point::y));

  auto* pair = new QWidget;
  auto* box = new QBoxLayout(QBoxLayout::LeftToRight, pair);
  box->setContentsMargins({});
  box->setSpacing(6);
  box->addWidget(x, 1);
  box->addWidget(y, 1);
  binding.page().follow_world([binding, access, box] {
    const auto is_long = [&](const Scalar& value) {
      return !is_plain_number(value, binding.unit()) && entry_text(value, binding.unit()).size() > 6;
    };
    const Point point = access.read().value_or(Point{});
    const auto direction = is_long(point.x) || is_long(point.y) ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight;
    if (box->direction() != direction) box->setDirection(direction);
  });
  return pair;
}

}  // namespace fb
