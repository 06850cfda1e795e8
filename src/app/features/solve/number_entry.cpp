#include "app/features/solve/number_entry.h"

#include "app/style/label.h"
#include "app/style/numbers.h"
#include "document/document.h"
#include "engine/observe/quantity.h"
#include "model/parameters.h"

namespace fb {

NumberEntry::NumberEntry(const QString& name, const Document& document) : Entry(name, Content::Formula) {
  set_help(number_help(document, [this] { return unit_; }));
  on_commit([this, &document](const QString& typed) -> std::optional<InputError> {
    const World& world = document.world();
    try {
      const bool empty = typed.trimmed().isEmpty();
      set_number(empty ? std::nullopt : std::optional(value_of_entry(typed, unit_, world)), unit_);
    } catch (const InputError& error) {
      return error;
    }
    emit changed();
    return std::nullopt;
  });
}

void NumberEntry::set_number(std::optional<double> value, const EntryUnit& unit) {
  value_ = value;
  unit_ = unit;
  set_unit(to_qt(unit_.symbol));
  show_value(value ? entry_text(*value, unit_) : QString());
}

double NumberEntry::required() const {
  if (!value_ || is_refused()) throw InputError(tr("“%1” needs a number.").arg(accessibleName()).toStdString());
  return *value_;
}

QString shown_text(double value, const EntryUnit& unit, int digits) {
  return format_quantity(to_shown(value, unit), unit.symbol, digits);
}

EntryUnit shown_unit(const Document& document, const std::string& formula) {
  try {
    const Quantity quantity(*document.system(), formula);
    return quantity.unit() == "rad" ? entry_unit(dimension::angle, UnitSystem::Si)
                                    : EntryUnit{quantity.unit(), false, quantity.dimension()};
  } catch (const InputError&) {
    return {};  // Running it gives the reason.
  }
}

}  // namespace fb
