#include "app/forms/list_editors.h"

#include <algorithm>

#include "app/forms/field_rules.h"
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

/// A longer list is for a text editor: each item costs several widgets.
constexpr std::size_t most_items_shown = 100;

QString item_name(const FieldBinding& binding, std::size_t index) {
  return QStringLiteral("%1 %2").arg(binding.label(), QString::number(index + 1));
}

template <class List>
std::optional<Value> list_without(const FieldBinding& binding, std::size_t index) {
  auto list = binding.get<List>();
  list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
  return list.empty() ? std::nullopt : std::optional<Value>(list);
}

template <class List>
Value list_with(const FieldBinding& binding, std::size_t index, const typename List::value_type& item) {
  auto list = binding.get<List>();
  list.at(index) = item;
  return list;
}

/// The editor of each item, beside a button that removes it while there are more than `least`.
template <class List, class MakeEditor>
std::vector<QWidget*> item_rows(const FieldBinding& binding, std::size_t least, MakeEditor make_editor) {
  const std::size_t count = binding.get<List>().size();
  std::vector<QWidget*> rows;
  for (std::size_t index = 0; index < std::min(count, most_items_shown); ++index) {
    rows.push_back(make_editor(index));
    if (count <= least) continue;
    auto* remove = Button::icon_only(Icon::Close, FieldBinding::tr("Remove %1").arg(item_name(binding, index)));
    QObject::connect(remove, &Button::clicked, remove,
                     [binding, index] { binding.set(list_without<List>(binding, index)); });
    rows.back() = side_by_side({rows.back(), remove}, 0);
  }
  return rows;
}

QWidget* with_add_button(std::vector<QWidget*> rows, const QString& text, const std::function<void(Button&)>& add) {
  auto* button = new Button(Icon::Plus, text, Button::Look::Link);
  QObject::connect(button, &Button::clicked, button, [button, add] { add(*button); });
  rows.push_back(side_by_side({button}));
  return stacked(rows);
}

Vec2 place_of_end(const FieldBinding& binding, const End& end) {
  if (const auto* point = std::get_if<Point>(&end)) return ParameterValues(binding.world()).evaluate(*point);
  const auto body = binding.world().find(std::get<std::string>(end));
  return body ? binding.page().document().start().bodies.at(body->index).position : Vec2{};
}

void choose_end(const FieldBinding& binding, std::size_t index, QWidget& anchor) {
  QStringList options = names_of(binding.world().bodies);
  options.prepend(FieldBinding::tr("A fixed point"));
  const End end = binding.get<Ends>().at(index);
  const auto* name = std::get_if<std::string>(&end);
  const int current = name != nullptr ? static_cast<int>(options.lastIndexOf(to_qt(*name))) : 0;
  offer_choices(anchor, options, current, [binding, index, options, end, current](int choice) {
    if (choice == current) return;
    const Vec2 place = place_of_end(binding, end);
    binding.set(list_with<Ends>(binding, index,
                                choice == 0 ? End(Point{place.x, place.y}) : End(options[choice].toStdString())));
  });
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
  QWidget* row = side_by_side({chooser, coordinates}, 1);
  binding.page().follow_world([binding, index, chooser, coordinates] {
    const End end = binding.get<Ends>().at(index);
    const auto* body = std::get_if<std::string>(&end);
    chooser->set_label(body != nullptr ? to_qt(*body) : item_name(binding, index));
    chooser->set_text_shown(body != nullptr);
    coordinates->setHidden(body != nullptr);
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
  if (binding.field().type == FieldType::Pair) return stacked(rows);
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
