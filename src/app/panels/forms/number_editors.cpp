#include "app/panels/forms/number_editors.h"

#include <QBoxLayout>
#include <algorithm>

#include "app/document/document.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "model/parameters.h"

namespace fb {
namespace {

/// What an empty field comes to, where that depends on the rest of the world.
QString placeholder_of(const FieldBinding& binding) {
  const std::string_view name = binding.field().key;
  const PartRef part = binding.part();
  if (part.section == Section::Settings && name == settings_key::gravity.name)
    return format_number(ParameterValues(binding.world()).gravity());
  if (name == settings_key::gravitational_constant.name)
    return format_number(ParameterValues(binding.world()).gravitational_constant(), 6);
  const auto& links = binding.page().document().start().links;
  const auto link = std::ranges::find(links, part, &LinkState::part);
  if (name == key::length.name && link != links.end())
    return FieldBinding::tr("%1 as placed").arg(format_number(link->rest_length));
  return FieldBinding::tr("not set");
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
          }};
}

}  // namespace

Entry* scalar_editor(const FieldBinding& binding, const QString& name, const Access<Scalar>& access) {
  Entry* entry = binding.make_entry(name);

  entry->on_commit([binding, access](const QString& typed) {
    if (typed.trimmed().isEmpty()) return access.write(std::nullopt);
    return access.write(parse_entry(typed, binding.unit(), binding.world()));
  });
  binding.page().follow_world([binding, access, entry] {
    const EntryUnit unit = binding.unit();
    const auto value = access.read();
    // A formula for an angle gives radians, so a degree sign beside it would mislead.
    entry->set_unit(unit.is_angle && value && !is_plain_number(*value, unit) ? QString() : to_qt(unit.symbol));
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
