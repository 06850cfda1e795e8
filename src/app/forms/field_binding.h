#pragma once

#include <QCoreApplication>
#include <QLabel>
#include <optional>

#include "app/forms/entry.h"
#include "app/forms/entry_text.h"
#include "app/forms/page.h"
#include "model/world.h"

namespace fb {

/// The part that a form edits.
struct FormSubject {
  std::optional<PartRef> ref;  ///< none for a draft, which is not in the world
  std::function<const Part&()> part;
  std::function<std::optional<InputError>(const Field&, const std::optional<Value>&)> set;
};

/// Each change is one undo step.
FormSubject subject_in_world(Page& page, PartRef ref);

/// `accept` sees each change first, and may throw InputError to refuse it.
FormSubject draft_subject(Page& page, const Part& initial, const std::function<void(const Part&)>& accept);

/// One field of one part, as its editor on a page sees it. Cheap to copy.
class FieldBinding {
  Q_DECLARE_TR_FUNCTIONS(FieldBinding)

 public:
  /// `reason` shows why an edit was refused.
  FieldBinding(Page& page, FormSubject subject, const Field& field, QLabel& reason);

  [[nodiscard]] Page& page() const { return *page_; }
  [[nodiscard]] const World& world() const;
  [[nodiscard]] const FormSubject& subject() const { return subject_; }
  [[nodiscard]] const Part& part() const { return subject_.part(); }
  [[nodiscard]] const Field& field() const { return *field_; }
  [[nodiscard]] QString label() const;
  [[nodiscard]] EntryUnit unit() const;

  /// The value, else the fallback, else nothing.
  template <class T>
  [[nodiscard]] std::optional<T> find() const {
    const T* found = std::get_if<T>(part().value(field_->key));
    return found != nullptr ? std::optional<T>(*found) : std::nullopt;
  }
  template <class T>
  [[nodiscard]] T get() const {
    return find<T>().value_or(T{});
  }

  /// No value empties the field.
  [[nodiscard]] std::optional<InputError> try_set(const std::optional<Value>& value) const;
  /// The same, showing the reason if it is refused.
  void set(const std::optional<Value>& value) const;

  /// An entry that explains itself in this field's row, and whose keypad knows what may be typed.
  [[nodiscard]] Entry* make_entry(const QString& name, Entry::Content content = Entry::Content::Formula) const;
  [[nodiscard]] FormulaHelp help() const;
  [[nodiscard]] QLabel& reason() const { return *reason_; }

 private:
  Page* page_;
  FormSubject subject_;
  const Field* field_;
  QLabel* reason_;
};

}  // namespace fb
