#pragma once

#include <algorithm>
#include <vector>

#include "app/forms/field_binding.h"
#include "app/style/button.h"
#include "app/style/label.h"

// What the editors of lists share.
namespace fb {

/// A longer list is for a text editor: each item costs several widgets.
inline constexpr std::size_t most_items_shown = 100;

inline QString item_name(const FieldBinding& binding, std::size_t index) {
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

inline QWidget* with_add_button(std::vector<QWidget*> rows, const QString& text,
                                const std::function<void(Button&)>& add) {
  auto* button = new Button(Icon::Plus, text, Button::Look::Link);
  QObject::connect(button, &Button::clicked, button, [button, add] { add(*button); });
  rows.push_back(side_by_side({button}));
  return stacked(rows);
}

}  // namespace fb
