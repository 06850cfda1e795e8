#include "app/forms/field_row.h"

#include <QVBoxLayout>

#include "app/forms/color_editor.h"
#include "app/forms/field_companions.h"
#include "app/forms/list_editors.h"
#include "app/forms/number_editors.h"
#include "app/forms/paragraph_editor.h"
#include "app/forms/start_editors.h"
#include "app/forms/wording.h"
#include "app/style/button.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "app/style/theme.h"
#include "app/style/toggle.h"
#include "model/amount.h"
#include "model/lesson_kinds.h"

namespace fb {
namespace {

constexpr int field_label_width = 86;

QWidget* flag_editor(const FieldBinding& binding) {
  auto* toggle = new Toggle(binding.label());
  QObject::connect(toggle, &Toggle::clicked, toggle, [binding](bool on) { binding.set(on); });
  binding.page().follow_world([binding, toggle] { toggle->setChecked(binding.get<bool>()); });
  return toggle;
}

QWidget* text_editor(const FieldBinding& binding, Entry::Content content) {
  Entry* entry = binding.make_entry(binding.label(), content);
  const bool has_unit = binding.field().type == FieldType::Formula;
  if (has_unit) {
    offer_parameter(*entry, binding, {.write = [binding](const std::optional<Scalar>& name) {
      return binding.try_set(formula_text(name.value_or(0.0)));
    }});
  }
  entry->on_commit([binding, has_unit](const QString& typed) {
    if (typed.trimmed().isEmpty()) return binding.try_set(std::nullopt);
    return binding.try_set(has_unit ? formula_text(parse_entry(typed, binding.unit(), binding.world()))
                                    : typed.trimmed().toStdString());
  });
  binding.page().follow_world([binding, entry, has_unit] {
    const bool has_its_own_unit = amount_in(binding.get<std::string>()) || binding.get<std::string>().ends_with("°");
    if (has_unit)
      entry->set_unit(has_its_own_unit ? QString() : to_qt(binding.unit().is_angle ? "rad" : binding.unit().symbol));
    entry->show_value(to_qt(binding.get<std::string>()));
  });
  return entry;
}

/// The values that a field may take. An empty one stands for "any" or "none".
QStringList options_of(const FieldBinding& binding) {
  QStringList options;
  if (binding.field().type == FieldType::Choice) {
    if (binding.field().key == body_key::shape.name) options.append(QString());
    for (const std::string_view choice : binding.field().choices) options.append(to_qt(choice));
    return options;
  }
  const bool takes_marks = binding.field().key == key::body.name || binding.field().key == action_key::kick_body.name;
  options = takes_marks ? names_of_bodies_and_marks(binding.world()) : names_of(binding.world().bodies);
  if (binding.field().type == FieldType::Body && binding.field().need == Need::Optional) options.prepend(QString());
  if (binding.field().type == FieldType::Subject)
    options = QStringList(QString()) + options + names_that_can_go_slack(binding.world());
  return options;
}

QWidget* choice_editor(const FieldBinding& binding) {
  auto* button = new Button(Icon::Down, {}, Button::Look::Filled);
  const auto shown = [type = binding.field().type,
                      is_base = binding.field().key == key::base.name](const QString& option) {
    if (option.isEmpty() && is_base) return FieldBinding::tr("the ground");
    if (option.isEmpty()) return type == FieldType::Subject ? FieldBinding::tr("any") : FieldBinding::tr("none");
    return type == FieldType::Choice ? choice_text(option.toStdString()) : option;
  };
  QObject::connect(button, &Button::clicked, button, [binding, button, shown] {
    const QStringList options = options_of(binding);
    QStringList labels;
    for (const QString& option : options) labels.append(shown(option));
    const auto current = static_cast<int>(options.indexOf(to_qt(binding.get<std::string>())));
    offer_choices(*button, labels, current, [binding, options](int index) {
      binding.set(options[index].isEmpty() ? std::nullopt : std::optional<Value>(options[index].toStdString()));
    });
  });
  binding.page().follow_world([binding, button, shown] {
    button->set_label(shown(to_qt(binding.get<std::string>())));
    button->setAccessibleName(binding.label());
  });
  return button;
}

/// Where a field's label goes.
enum class LabelPlace { Beside, Above, Inside };

std::pair<QWidget*, LabelPlace> editor_of(const FieldBinding& binding) {
  using enum LabelPlace;
  if (binding.field().key == body_key::velocity.name && binding.subject().ref)
    return {components_editor(binding), Beside};
  if (binding.field().key == action_key::burst_between.name) return {burst_editor(binding), Inside};
  switch (binding.field().type) {
    case FieldType::Flag:
    case FieldType::Switch: return {flag_editor(binding), Inside};
    case FieldType::Number: return {scalar_editor(binding, binding.label(), whole_field<Scalar>(binding)), Beside};
    case FieldType::Vector:
    case FieldType::Range: return {point_editor(binding, binding.label(), whole_field<Point>(binding)), Beside};
    case FieldType::Text:
      if (binding.field().key == settings_key::description.name || binding.field().key == question_key::ask.name)
        return {new ParagraphEditor(binding), Above};
      [[fallthrough]];
    case FieldType::Name: return {text_editor(binding, Entry::Content::Words), Beside};
    case FieldType::Color: return {color_editor(binding), Above};
    case FieldType::Choice:
    case FieldType::Body:
    case FieldType::Subject: return {choice_editor(binding), Beside};
    case FieldType::Formula:
    case FieldType::Quantity:
    case FieldType::Condition: return {text_editor(binding, Entry::Content::Formula), Beside};
    case FieldType::Quantities: return {quantities_editor(binding), Above};
    case FieldType::Bodies: return {bodies_editor(binding), Above};
    case FieldType::Track: return {placing_editor(binding), Beside};
    case FieldType::Elements: return {elements_editor(binding), Above};
    case FieldType::Parameters: return {sliders_editor(binding), Above};
    case FieldType::AssignmentList: return {assignments_editor(binding), Above};
    case FieldType::OneEnd:
    case FieldType::Pair:
    case FieldType::Route: return {ends_editor(binding), Above};
    case FieldType::MarkList: return {marks_editor(binding), Above};
    case FieldType::PairList: return {pairs_editor(binding), Above};
    case FieldType::SegmentList: return {segments_editor(binding), Above};
    case FieldType::Polyline: break;
  }
  return {polyline_editor(binding), Above};
}

}  // namespace

QWidget* captioned(const QString& caption, QWidget* editor) {
  QLabel* label = make_label(caption, TextRole::Caption);
  label->setWordWrap(true);
  label->setFixedSize(field_label_width, touch_target);
  QWidget* row = side_by_side({label, editor}, 1);
  row->layout()->setAlignment(label, Qt::AlignTop);
  return row;
}

QWidget* field_row(Page& page, const FormSubject& subject, const Field& field) {
  auto* row = new QWidget;
  auto* column = new QVBoxLayout(row);
  column->setContentsMargins({});
  column->setSpacing(6);
  if (!field.help.empty()) row->setToolTip(Qt::convertFromPlainText(translated(field.help), Qt::WhiteSpaceNormal));

  QLabel* reason = make_label({}, TextRole::Error, row);
  reason->hide();
  const FieldBinding binding(page, subject, field, *reason);
  const auto [editor, place] = editor_of(binding);
  if (place == LabelPlace::Beside) {
    column->addWidget(captioned(binding.label(), editor));
  } else if (place == LabelPlace::Above) {
    QLabel* label = make_label(binding.label(), TextRole::Caption);
    label->setContentsMargins(0, 6, 0, 0);
    column->addWidget(stacked({label, editor}));
  } else {
    column->addWidget(editor);
  }
  if (subject.ref) add_companions(*column, binding);
  column->addWidget(reason);
  return row;
}

}  // namespace fb
