#pragma once

#include <QWidget>

#include "analysis/sweep.h"

namespace fb {

class ChoiceButton;
class Document;
class NumberEntry;

/// Which number is varied, and from what to what.
class RangeRow : public QWidget {
  Q_OBJECT

 public:
  /// With a `count`, it also asks how many values to take. `ordinal` tells its controls from those of other rows.
  RangeRow(const Document& document, const Adjustable& what, int ordinal, std::optional<int> count = std::nullopt);

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Both throw InputError, also if the number has gone from the world.
  [[nodiscard]] VariedRange range() const;
  [[nodiscard]] SweepAxis axis() const;

  /// Gives it a button that emits removal_requested.
  void allow_removal();

 signals:
  void changed();
  void removal_requested();

 private:
  void choose(const VariedRange& range);
  const Document& document_;
  std::string name_;
  ChoiceButton* chooser_;
  QWidget* top_;
  NumberEntry* low_;
  NumberEntry* high_;
  NumberEntry* count_ = nullptr;
};

/// The name of a control that each of several rows has: "From", "From 2".
QString numbered(const QString& name, int ordinal);

}  // namespace fb
