#include "app/features/solve/adjustable_picker.h"

#include <QCoreApplication>
#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/forms/page.h"
#include "app/forms/wording.h"
#include "app/style/chip_group.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "compile/compile.h"
#include "document/document.h"
#include "engine/core/system.h"
#include "engine/observe/track_shape.h"
#include "formula/text.h"
#include "model/parameters.h"
#include "model/world_formulas.h"

namespace fb {
namespace {

/// Any other can be selected first.
constexpr std::size_t most_parts_of_a_section = 8;

QString picker_text(const char* text) { return QCoreApplication::translate("AdjustablePicker", text); }

QString chip_text(const Adjustable& what) {
  if (what.field == nullptr) return to_qt(what.name);
  QString text = translated(what.field->label);
  if (what.axis == nullptr) return text;
  if (what.field->type != FieldType::Vector) text += QStringLiteral(" %1").arg(what.item + 1);
  return text + (what.axis == &Point::x ? QStringLiteral(" x") : QStringLiteral(" y"));
}

bool is_offered(const Document& document, const Adjustable& what) {
  if (!what.part) return true;
  if (what.field->key.starts_with("contact.") && !document.world().part(*what.part).get(key::solid)) return false;
  return what.part->index < most_parts_of_a_section || what.part == document.selection();
}

/// Empty for one that has no end.
Box span_of_track(const World& world, const std::string& name) {
  const std::shared_ptr<const System> system = compile(world);
  const std::size_t index = system->names.at(name).index;
  const Track& track = system->surfaces[index].track;
  Box span;
  if (!is_finite(track.bounds().high)) return span;
  for (const std::vector<Vec2>& line : track_outline(*system, index, track.bounds(), 1e-4 * track.size())) {
    for (const Vec2 point : line) span.include(point);
  }
  return span;
}

const Parameter* parameter_of(const World& world, const Adjustable& what) {
  const auto found = std::ranges::find(world.parameters, what.name, &Parameter::name);
  return !what.part && found != world.parameters.end() ? &*found : nullptr;
}

}  // namespace

void offer_adjustables(QWidget& anchor, const Document& document,
                       const std::function<void(const Adjustable&)>& chosen) {
  std::vector<std::vector<Adjustable>> groups;
  QStringList names;
  int first = 0;
  for (const Adjustable& what : adjustables(document.world())) {
    if (!is_offered(document, what)) continue;
    if (groups.empty() || groups.back().front().part != what.part) {
      if (what.part && what.part == document.selection()) first = static_cast<int>(groups.size());
      groups.emplace_back();
      const QString name = what.part ? to_qt(document.world().part(*what.part).name()) : picker_text("Parameters");
      names.append(name.isEmpty() ? picker_text("world") : name);
    }
    groups.back().push_back(what);
  }
  auto* owners = new ChipGroup(names);
  auto* numbers = new ChipGroup;
  QWidget* content = stacked({make_label(picker_text("Of"), TextRole::Heading), owners,
                              make_label(picker_text("Number"), TextRole::Heading), numbers},
                             8);
  content->setContentsMargins(10, 10, 10, 10);
  QObject::connect(owners, &ChipGroup::chosen, numbers, [numbers, groups](int owner) {
    QStringList options;
    for (const Adjustable& what : groups[owner]) options.append(chip_text(what));
    numbers->set_options(options);
  });
  owners->choose(first);
  auto* popover = new Popover(anchor, content, 460);
  QObject::connect(&document, &Document::world_changed, popover, &Popover::close);
  QObject::connect(numbers, &ChipGroup::chosen, &anchor, [popover, owners, groups, chosen](int index) {
    popover->close();
    chosen(groups[owners->current()][index]);
  });
}

EntryUnit entry_unit(const World& world, const Adjustable& what) {
  if (const Parameter* parameter = parameter_of(world, what)) return unit_of_entries(world, *parameter);
  return what.unit == "rad"
             ? entry_unit(dimension::angle, world.units())
             : EntryUnit{what.unit, false, wanted_by(world.part(what.part.value_or(PartRef{})), *what.field)};
}

VariedRange usual_range(const World& world, const Adjustable& what) {
  const double value = what.value.value_or(0);
  const Bounds bounds = what.field != nullptr ? what.field->bounds : Bounds::Any;
  const double size = rounded_to(std::abs(value), 1);
  VariedRange range{what,
                    value > 0   ? size / 10
                    : value < 0 ? -3 * size
                                : -10,
                    value > 0   ? 3 * size
                    : value < 0 ? 0
                                : 10};
  if (entry_unit(world, what).is_angle) {
    const bool is_acute = value > 0 && value <= std::numbers::pi / 2;
    range = {what, is_acute ? 0 : -std::numbers::pi, is_acute ? std::numbers::pi / 2 : std::numbers::pi};
  } else if (bounds == Bounds::ZeroToOne || (bounds != Bounds::Any && value == 0)) {
    range = {what, 0, 1};
  }
  if (what.field != nullptr && what.part &&
      (what.field->key == placing_key::x.name || what.field->key == placing_key::y.name)) {
    const Box span = span_of_track(world, world.part(*what.part).get(placing_key::on));
    const auto axis = what.field->key == placing_key::x.name ? &Vec2::x : &Vec2::y;
    if (span.low.*axis < span.high.*axis) range = {what, span.low.*axis, span.high.*axis};
  }
  if (const Parameter* parameter = parameter_of(world, what);
      parameter != nullptr && parameter->min && parameter->max) {
    const ParameterValues values(world);
    range = {what, values.evaluate_as(what.name, *parameter->min), values.evaluate_as(what.name, *parameter->max)};
  }
  return range;
}

void set_as_typed(World& world, const Adjustable& what, double value) {
  const EntryUnit unit = entry_unit(world, what);
  if (what.part || !unit.is_angle) return what.set(world, value);
  set_parameter(world, what.name, from_shown(to_shown(value, unit), unit));
}

}  // namespace fb
