#include "app/features/inspector/parameter_rows.h"

#include <algorithm>
#include <cmath>

#include "app/features/inspector/parameter_form.h"
#include "app/forms/entry.h"
#include "app/forms/entry_text.h"
#include "app/forms/new_parameter.h"
#include "app/forms/parameter_slider.h"
#include "app/style/button.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/slider.h"
#include "app/style/theme.h"
#include "document/document.h"
#include "formula/text.h"
#include "model/parameters.h"

namespace fb {
namespace {

Entry* parameter_entry(Page& page, std::size_t index, QLabel* reason) {
  Document& document = page.document();
  auto* entry = new Entry(to_qt(document.world().parameters[index].name), Entry::Content::Formula);
  entry->explain_in(reason);
  entry->set_help(number_help(document, [&document, index] {
    return unit_of_entries(document.world(), document.world().parameters.at(index));
  }));
  entry->on_commit([&document, index](const QString& typed) {
    const Parameter parameter = document.world().parameters.at(index);
    return change_parameter(document, parameter.name, parse_entry(typed, entry_unit(parameter), document.world()));
  });
  page.follow_world([&document, index, entry] {
    const Parameter& parameter = document.world().parameters.at(index);
    const EntryUnit unit = entry_unit(parameter);
    // A formula gives the world's units, whatever the parameter's own.
    const bool is_converted = unit.is_angle || (parameter.role == UnitRole::Converts && parse_unit(parameter.unit));
    entry->set_unit(is_converted && !is_plain_number(parameter.value, unit) ? QString() : to_qt(unit.symbol));
    entry->show_value(entry_text(parameter.value, unit));
  });
  return entry;
}

}  // namespace

void add_parameter_rows(Page& page) {
  const World& world = page.document().world();
  if (world.parameters.empty()) return;
  page.add_heading(Page::tr("Parameters"));
  int name_width = touch_target;
  for (const Parameter& parameter : world.parameters) {
    name_width = std::max(name_width, page.fontMetrics().horizontalAdvance(to_qt(parameter.name)) + 12);
  }
  for (std::size_t index = 0; index < world.parameters.size(); ++index) {
    const Parameter& parameter = world.parameters[index];
    auto* name = new Button(to_qt(parameter.name), Button::Look::Link);
    name->setAccessibleName(Page::tr("Edit parameter %1").arg(name->text()));
    QObject::connect(name, &Button::clicked, name,
                     [&page, name, index] { offer_parameter_form(*name, page.document(), page.playback(), index); });
    name->setFixedWidth(std::min(name_width, 96));
    QLabel* reason = make_label({}, TextRole::Error);
    Entry* entry = parameter_entry(page, index, reason);
    const bool slides = has_slider(world, parameter);
    if (slides) entry->setFixedWidth(92);
    QWidget* row =
        slides ? side_by_side({name, parameter_slider(page, index, reason), entry}, 1) : side_by_side({name, entry}, 1);
    page.add(stacked({row, reason}));
    reason->hide();
  }
}

void add_parameter_list(Page& page) {
  Document& document = page.document();
  if (document.world().parameters.empty()) page.add_heading(Page::tr("Parameters"));
  add_parameter_rows(page);
  QObject::connect(page.add_link(Icon::Plus, Page::tr("Add a parameter")), &Button::clicked, &page, [&document] {
    document.edit(Page::tr("Add a parameter"), [](World& world) {
      world.parameters.push_back({free_parameter_name(world, "a"), 1.0, 0.0, 10.0, {}});
    });
  });
}

}  // namespace fb
