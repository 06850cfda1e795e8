#include "app/forms/list_editors.h"

#include <algorithm>

#include "app/forms/field_row.h"
#include "app/forms/field_rules.h"
#include "app/forms/list_rows.h"
#include "app/forms/number_editors.h"
#include "app/forms/quantity_picker.h"
#include "app/forms/wording.h"
#include "app/style/button.h"
#include "app/style/flow_layout.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "document/document.h"
#include "model/parameters.h"

namespace fb {
namespace {

Vec2 place_of_end(const FieldBinding& binding, const End& end) {
  if (const auto* point = std::get_if<Point>(&end))
    return ParameterValues(binding.world()).evaluate(*point, dimension::length);
  const auto body = binding.world().find(body_at(end));
  return body ? binding.page().document().start().bodies.at(body->index).position : Vec2{};
}

QString end_title(const End& end) {
  if (const auto* name = std::get_if<std::string>(&end)) return to_qt(*name);
  const auto* rim = std::get_if<Rim>(&end);
  if (rim == nullptr) return FieldBinding::tr("A fixed point");
  return (rim->turn == Turn::Clockwise ? FieldBinding::tr("Clockwise round %1")
                                       : FieldBinding::tr("Anticlockwise round %1"))
      .arg(to_qt(rim->body));
}

void choose_end(const FieldBinding& binding, std::size_t index, QWidget& anchor) {
  const End end = binding.get<Ends>().at(index);
  const Vec2 place = place_of_end(binding, end);
  Ends choices{Point{place.x, place.y}};
  for (const QString& name : names_of_bodies_and_marks(binding.world())) choices.emplace_back(name.toStdString());
  for (const Part& body : binding.world().bodies) {
    if (binding.field().type != FieldType::Route || !body.has(body_key::shape) || !body.has(body_key::radius)) continue;
    for (const Turn turn : {Turn::Clockwise, Turn::Anticlockwise}) choices.emplace_back(Rim{body.name(), turn});
  }
  QStringList options;
  for (const End& choice : choices) options.append(end_title(choice));
  const auto current = static_cast<int>(options.lastIndexOf(end_title(end)));
  offer_choices(anchor, options, current, [binding, index, choices, current](int choice) {
    if (choice != current) binding.set(list_with<Ends>(binding, index, choices.at(static_cast<std::size_t>(choice))));
  });
}

QWidget* rim_radius_editor(const FieldBinding& binding, std::size_t index) {
  const auto rim = [binding, index] {
    const End end = binding.get<Ends>().at(index);
    return std::holds_alternative<Rim>(end) ? std::get<Rim>(end) : Rim{};
  };
  const QString name = FieldBinding::tr("Rim radius");
  return captioned(
      name,
      scalar_editor(binding, name,
                    {[rim] { return rim().radius; },
                     [binding, index, rim](const std::optional<Scalar>& radius) {
                       return binding.try_set(list_with<Ends>(binding, index, Rim{rim().body, rim().turn, radius}));
                     }}));
}

QWidget* end_editor(const FieldBinding& binding, std::size_t index) {
  auto* chooser = new Button(Icon::Down, {}, Button::Look::Filled);
  QObject::connect(chooser, &Button::clicked, chooser,
                   [binding, index, chooser] { choose_end(binding, index, *chooser); });
  const Access<Point> access{[binding, index]() -> std::optional<Point> {
                               const End end = binding.get<Ends>().at(index);
                               return std::holds_alternative<Point>(end) ? std::get<Point>(end) : Point{};
                             },
                             [binding, index](const std::optional<Point>& point) {
                               return binding.try_set(list_with<Ends>(binding, index, point.value_or(Point{})));
                             }};
  QWidget* coordinates = point_editor(binding, item_name(binding, index), access);
  QWidget* radius = rim_radius_editor(binding, index);
  QWidget* row = stacked({side_by_side({chooser, coordinates}, 1), radius});
  binding.page().follow_world([binding, index, chooser, coordinates, radius] {
    const End end = binding.get<Ends>().at(index);
    const bool is_point = std::holds_alternative<Point>(end);
    chooser->set_label(is_point ? item_name(binding, index) : end_title(end));
    chooser->set_text_shown(!is_point);
    coordinates->setHidden(!is_point);
    radius->setHidden(!std::holds_alternative<Rim>(end));
  });
  return row;
}

}  // namespace

QWidget* quantities_editor(const FieldBinding& binding) {
  const std::size_t least = binding.field().need == Need::Required ? 1 : 0;
  const auto rows = item_rows<Texts>(binding, least, [&](std::size_t index) {
    Entry* entry = binding.make_entry(item_name(binding, index));
    entry->on_commit([binding, index](const QString& typed) {
      if (typed.trimmed().isEmpty()) return binding.try_set(list_without<Texts>(binding, index));
      return binding.try_set(list_with<Texts>(binding, index, typed.trimmed().toStdString()));
    });
    binding.page().follow_world([binding, index, entry] { entry->show_value(to_qt(binding.get<Texts>().at(index))); });
    return entry;
  });
  return with_add_button(rows, FieldBinding::tr("Add a quantity"), [binding](Button& anchor) {
    offer_quantities(anchor, binding.page().document(), FieldBinding::tr("Add"), [binding](const std::string& formula) {
      auto list = binding.get<Texts>();
      list.push_back(formula);
      return binding.try_set(list);
    });
  });
}

QWidget* bodies_editor(const FieldBinding& binding) {
  auto* chips = new QWidget;
  auto* flow = new FlowLayout(chips, 6);
  for (const QString& name : names_of(binding.world().bodies).mid(0, most_items_shown)) {
    auto* chip = new Button(name, Button::Look::Filled);
    chip->setCheckable(true);
    flow->addWidget(chip);
    const std::string body = name.toStdString();
    QObject::connect(chip, &Button::clicked, chip,
                     [binding, body] { binding.set(bodies_toggled(binding.world(), binding.part(), body)); });
    binding.page().follow_world([binding, chip, body] {
      chip->setChecked(std::ranges::count(bodies_held(binding.world(), binding.part()), body) > 0);
    });
  }
  return chips;
}

QWidget* ends_editor(const FieldBinding& binding) {
  const auto rows = item_rows<Ends>(binding, 2, [&](std::size_t index) { return end_editor(binding, index); });
  if (binding.field().type != FieldType::Route) return stacked(rows);
  return with_add_button(rows, FieldBinding::tr("Add a pulley"), [binding](Button& /*anchor*/) {
    auto ends = binding.get<Ends>();
    const Vec2 middle = 0.5 * (place_of_end(binding, ends.back()) + place_of_end(binding, ends.at(ends.size() - 2)));
    ends.insert(ends.end() - 1, Point{middle.x, middle.y});
    binding.set(ends);
  });
}

QWidget* polyline_editor(const FieldBinding& binding) {
  const auto rows = item_rows<Points>(binding, 2, [&](std::size_t index) {
    return point_editor(binding, item_name(binding, index),
                        {[binding, index] { return binding.get<Points>().at(index); },
                         [binding, index](const std::optional<Point>& point) {
                           return binding.try_set(list_with<Points>(binding, index, point.value_or(Point{})));
                         }});
  });
  return with_add_button(rows, FieldBinding::tr("Add a point"), [binding](Button& /*anchor*/) {
    auto points = binding.get<Points>();
    const Vec2 next = 2 * place_of_end(binding, points.back()) - place_of_end(binding, points.at(points.size() - 2));
    points.push_back({next.x, next.y});
    binding.set(points);
  });
}

}  // namespace fb
