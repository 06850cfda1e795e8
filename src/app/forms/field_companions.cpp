#include "app/forms/field_companions.h"

#include <QLayout>
#include <algorithm>
#include <cmath>

#include "app/forms/field_row.h"
#include "app/forms/number_editors.h"
#include "app/forms/start_editors.h"
#include "app/forms/world_effects.h"
#include "app/style/button.h"
#include "app/style/label.h"
#include "app/view/world_view.h"
#include "compile/slips.h"
#include "document/document.h"
#include "document/round_numbers.h"
#include "formula/text.h"
#include "model/display_kinds.h"

namespace fb {
namespace {

/// It shows while `text` gives any.
void add_warning(QLayout& column, Page& page, const std::function<QString()>& text) {
  QLabel* label = make_label({}, TextRole::Warning);
  column.addWidget(label);
  page.follow_world([label, text] {
    label->setText(text());
    label->setHidden(label->text().isEmpty());
  });
}

Button* add_offer(QLayout& column, const FieldBinding& binding, const QString& text, const Document::Change& change) {
  auto* button = new Button(text, Button::Look::Soft);
  column.addWidget(button);
  QObject::connect(button, &Button::clicked, button, [binding, text, change] {
    show_reason(binding.reason(), binding.page().document().edit(text, change));
  });
  return button;
}

QString hidden_parameter_warning(const FieldBinding& binding) {
  const std::optional<PartRef> ref = binding.subject().ref;
  const System& system = *binding.page().document().system();
  if (!ref || ref->index >= system.world.list(ref->section).size()) return {};
  const std::vector<std::string> hidden = hidden_parameters(system, *ref, binding.field());
  if (hidden.empty()) return {};
  return FieldBinding::tr("Here %1 is this formula's own variable, not the parameter %1.").arg(to_qt(hidden.front()));
}

Point rounded_range(double low, double high) {
  const double step = std::pow(10.0, std::floor(std::log10(high - low)) - 2);
  return {snap_to(low, step), snap_to(high, step)};
}

}  // namespace

void add_companions(QLayout& column, const FieldBinding& binding) {
  Page& page = binding.page();
  const Section section = binding.part().kind().section;
  const std::string_view key = binding.field().key;
  if (binding.field().type == FieldType::Formula) {
    add_warning(column, page, [binding] { return hidden_parameter_warning(binding); });
  } else if (section == Section::Bodies && key == body_key::velocity.name) {
    column.addWidget(captioned(FieldBinding::tr("or speed and angle"), polar_editor(binding)));
  } else if (key == settings_key::integrator.name) {
    add_warning(column, page, [binding] { return integrator_warning(binding.world()); });
  } else if (key == settings_key::collision_restitution.name) {
    Button* offer = add_offer(column, binding, FieldBinding::tr("Use it for the surfaces too"), share_restitution);
    page.follow_world([binding, offer] {
      World shared = binding.world();
      share_restitution(shared);
      offer->setHidden(shared == binding.world());
    });
  } else if (section == Section::View && key == view_key::y.name && page.view() != nullptr) {
    add_offer(column, binding, FieldBinding::tr("Keep the present view"), [view = page.view()](World& world) {
      const Box shown = view->camera().visible();
      world.view.set(view_key::x, rounded_range(shown.low.x, shown.high.x))
          .set(view_key::y, rounded_range(shown.low.y, shown.high.y));
    });
  }
}

}  // namespace fb
