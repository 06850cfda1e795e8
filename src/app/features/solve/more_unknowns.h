#pragma once

#include <QWidget>
#include "analysis/joint_solve.h"

namespace fb {

class Button;
class Document;
class NumberEntry;
class QuantityButton;
class RangeRow;

/// The second to the fourth unknown of a solve, each with its own target.
class MoreUnknowns : public QWidget {
  Q_OBJECT

 public:
  explicit MoreUnknowns(const Document& document);

  [[nodiscard]] bool is_empty() const { return rows_.empty(); }
  /// Throws InputError if the form is not filled in well.
  void add_to(JointProblem& problem) const;

 signals:
  void changed();

 private:
  struct Unknown {
    QWidget* whole = nullptr;
    RangeRow* range = nullptr;
    QuantityButton* quantity = nullptr;
    NumberEntry* target = nullptr;
  };

  void add_row(const Adjustable& what);

  const Document& document_;
  Button* add_;
  std::vector<Unknown> rows_;
};

}  // namespace fb
