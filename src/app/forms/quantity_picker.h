#pragma once

#include <QWidget>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formula/input_error.h"
#include "model/world.h"

namespace fb {

class ChipGroup;
class Document;

/// Names a quantity in two taps: whose it is, and which. It starts on the selected part.
class QuantityPicker : public QWidget {
  Q_OBJECT

 public:
  explicit QuantityPicker(const Document& document, QWidget* parent = nullptr);

  /// Such as "A.speed".
  [[nodiscard]] std::string formula() const;
  /// As if it were tapped. Does nothing if it has no chip.
  void choose(const std::string& formula);

 signals:
  void picked();

 private:
  void list_quantities(int owner);

  const Document& document_;
  std::vector<std::optional<PartRef>> owners_;  ///< none for the world
  std::vector<std::string> formulas_;
  ChipGroup* owner_chips_ = nullptr;
  ChipGroup* quantities_;
};

/// The selected body, else the first that moves.
std::optional<PartRef> body_of_interest(const Document& document);

using QuantityTaker = std::function<std::optional<InputError>(const std::string& formula)>;

/// Opens a picker beside `anchor`, with an entry for any formula. It closes once `take` accepts.
void offer_quantities(QWidget& anchor, const Document& document, const QString& action, const QuantityTaker& take);

}  // namespace fb
