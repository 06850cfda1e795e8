#include "app/forms/field_binding.h"

#include <memory>

#include "app/forms/field_rules.h"
#include "app/forms/wording.h"
#include "app/forms/world_effects.h"
#include "app/style/label.h"
#include "document/document.h"
#include "document/present_state.h"
#include "model/bounds.h"
#include "model/parameters.h"
#include "model/world_formulas.h"

namespace fb {

FormSubject subject_in_world(Page& page, PartRef ref) {
  return {ref, [&page, ref]() -> const Part& { return page.document().world().part(ref); },
          [&page, ref](const Field& field, const std::optional<Value>& value) {
            return page.document().edit(FieldBinding::tr("Change %1").arg(translated(field.label)), [&](World& world) {
              if (ref.section == Section::Bodies && field.key.starts_with(body_key::position.name))
                pin_spring_lengths(world, page.document().start(), ref.index);
              set_field(world, ref, field, value);
              if (ref.section == Section::Bodies) follow_body_edit(world, page.document(), ref.index, field);
              const bool collisions_begin = field.key == settings_key::collisions.name && value == Value(true);
              if (collisions_begin && page.view() != nullptr)
                give_points_their_drawn_size(world, page.document(), *page.view());
            });
          }};
}

FormSubject draft_subject(Page& page, const Part& initial, const std::function<void(const Part&)>& accept) {
  const auto draft = std::make_shared<Part>(initial);
  return {std::nullopt, [draft]() -> const Part& { return *draft; },
          [&page, draft, accept](const Field& field, const std::optional<Value>& value) -> std::optional<InputError> {
            Part changed = *draft;
            try {
              if (!value && field.need == Need::Required)
                throw InputError(FieldBinding::tr("It cannot be empty.").toStdString());
              if (const auto* number = value ? std::get_if<Scalar>(&*value) : nullptr) {
                check_bounds(ParameterValues(page.document().world()).evaluate(*number, wanted_by(changed, field)),
                             field.bounds);
              }
              value ? changed.set_value(field.key, *value) : changed.reset(field.key);
              accept(changed);
            } catch (const InputError& error) {
              return error;
            }
            *draft = changed;
            page.world_changed();
            return std::nullopt;
          }};
}

FieldBinding::FieldBinding(Page& page, FormSubject subject, const Field& field, QLabel& reason)
    : page_(&page), subject_(std::move(subject)), field_(&field), reason_(&reason) {}

const World& FieldBinding::world() const { return page_->document().world(); }

QString FieldBinding::label() const { return translated(field_->label); }

EntryUnit FieldBinding::unit() const {
  EntryUnit unit = entry_unit(field_->unit, world().units());
  unit.dimension = wanted_by(part(), *field_);
  return unit;
}

std::optional<InputError> FieldBinding::try_set(const std::optional<Value>& value) const {
  return subject_.set(*field_, value);
}

void FieldBinding::set(const std::optional<Value>& value) const {
  const auto error = try_set(value);
  show_reason(*reason_, error);
  if (error) page_->world_changed();
}

FormulaHelp FieldBinding::help() const {
  switch (field_->type) {
    case FieldType::Formula: return function_help(page_->document(), *field_, subject_.part);
    case FieldType::Quantity:
    case FieldType::Quantities:
    case FieldType::AssignmentList:
    case FieldType::Condition: return quantity_help(page_->document());
    default: return number_help(page_->document(), [binding = *this] { return binding.unit(); });
  }
}

Entry* FieldBinding::make_entry(const QString& name, Entry::Content content) const {
  auto* entry = new Entry(name, content);
  entry->explain_in(reason_);
  entry->setAccessibleDescription(translated(field_->help));
  entry->set_help(help());
  return entry;
}

}  // namespace fb
