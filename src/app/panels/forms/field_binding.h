#pragma once

#include <QCoreApplication>
#include <QLabel>
#include <optional>

#include "app/panels/forms/entry.h"
#include "app/panels/forms/entry_text.h"
#include "app/panels/forms/page.h"
#include "model/world.h"

namespace fb {

/// One field of one part of the open world, as its editor on a page sees it. Cheap to copy.
class FieldBinding {
  Q_DECLARE_TR_FUNCTIONS(FieldBinding)

 public:
  /// `reason` shows why an edit was refused.
  FieldBinding(Page& page, PartRef part, const Field& field, QLabel& reason);

  [[nodiscard]] Page& page() const { return *page_; }
  [[nodiscard]] const World& world() const;
  [[nodiscard]] PartRef part() const { return part_; }
  [[nodiscard]] const Field& field() const { return *field_; }
  [[nodiscard]] QString label() const;
  [[nodiscard]] EntryUnit unit() const;

  /// The value, else the fallback, else nothing.
  template <class T>
  [[nodiscard]] std::optional<T> find() const {
    const T* found = std::get_if<T>(world().part(part_).value(field_->key));
    return found != nullptr ? std::optional<T>(*found) : std::nullopt;
  }
  template <class T>
  [[nodiscard]] T get() const {
    return find<T>().value_or(T{});
  }

  /// One undo step. No value empties the field.
  [[nodiscard]] std::optional<InputError> try_set(const std::optional<Value>& value) const;
  /// The same, showing the reason if it is refused.
  void set(const std::optional<Value>& value) const;

  /// An entry that explains itself in this field's row, and whose keypad knows the names that may be used.
  [[nodiscard]] Entry* make_entry(const QString& name, Entry::Content content = Entry::Content::Formula) const;

 private:
  Page* page_;
  PartRef part_;
  const Field* field_;
  QLabel* reason_;
};

}  // namespace fb
