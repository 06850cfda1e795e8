#pragma once

#include <QWidget>
#include <vector>

#include "io/measurements.h"

namespace fb {

class ChoiceButton;
class Document;

/// A preview of a measured table, and what its columns mean. It starts with a guess from their headers.
class MatchForm : public QWidget {
  Q_OBJECT

 public:
  MatchForm(const Document& document, MeasuredTable table, const QString& source);

  /// Throws InputError.
  [[nodiscard]] Measurements measurements() const;

 signals:
  void changed();

 private:
  void guess_matches();
  void rebuild();
  [[nodiscard]] QWidget* make_preview() const;
  ChoiceButton* make_column_button(const QString& name, std::size_t& column);
  QWidget* make_match_row(std::size_t index);
  void add_match();

  const Document& document_;
  MeasuredTable table_;
  Matching matching_;
  QWidget* rows_;
};

}  // namespace fb
