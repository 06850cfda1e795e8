#include "app/panels/forms/field_binding.h"

#include "app/document/document.h"
#include "app/panels/forms/field_rules.h"
#include "app/panels/wording.h"
#include "app/style/label.h"

namespace fb {

FieldBinding::FieldBinding(Page& page, PartRef part, const Field& field, QLabel& reason)
    : page_(&page), part_(part), field_(&field), reason_(&reason) {}

const World& FieldBinding::world() const { return page_->document().world(); }

QString FieldBinding::label() const { return translated(field_->label); }

EntryUnit FieldBinding::unit() const { return entry_unit(field_->unit, world().units()); }

std::optional<InputError> FieldBinding::try_set(const std::optional<Value>& value) const {
  return page_->document().edit(tr("Change %1").arg(label()),
                                [&](World& world) { set_field(world, part_, *field_, value); });
}

void FieldBinding::set(const std::optional<Value>& value) const {
  const auto error = try_set(value);
  show_reason(*reason_, error);
  if (error) page_->world_changed();
}

Entry* FieldBinding::make_entry(const QString& name, Entry::Content content) const {
  auto* entry = new Entry(name, content);
  entry->explain_in(reason_);
  entry->setAccessibleDescription(translated(field_->help));
  QStringList names;
  for (const std::string_view local : field_->locals) names.append(to_qt(local));
  for (const Parameter& parameter : world().parameters) names.append(to_qt(parameter.name));
  entry->set_names(names);
  return entry;
}

}  // namespace fb
