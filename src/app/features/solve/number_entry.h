#pragma once

#include <optional>

#include "app/forms/entry.h"
#include "app/forms/entry_text.h"

namespace fb {

class Document;

/// An entry for a number of an analysis, which the world does not hold.
class NumberEntry : public Entry {
  Q_OBJECT

 public:
  NumberEntry(const QString& name, const Document& document);

  /// In the world's units. With no value the entry is empty.
  void set_number(std::optional<double> value, const EntryUnit& unit);
  [[nodiscard]] std::optional<double> number() const { return value_; }
  /// Throws InputError if it is empty, or holds text that was refused.
  [[nodiscard]] double required() const;

 signals:
  void changed();

 private:
  std::optional<double> value_;
  EntryUnit unit_;
};

/// "23.5°", "4 m".
QString shown_text(double value, const EntryUnit& unit, int digits);

/// The unit in which a formula of quantities is typed and shown; none if it is not valid.
EntryUnit shown_unit(const Document& document, const std::string& formula);

}  // namespace fb
