#pragma once

#include <QStringList>
#include <functional>

#include "app/forms/entry_text.h"
#include "app/view/plot_data.h"

namespace fb {

class Document;

/// What can be said of a formula while it is being typed.
struct FormulaInsight {
  QString text;  ///< its value or its derivative; empty if neither is news
  bool is_constant = false;
  std::string variable;  ///< that the curve is drawn against
  std::vector<double> xs;
  std::vector<double> ys;
};

/// What the keypad offers for one entry. Any of it may be empty.
struct FormulaHelp {
  std::function<QStringList()> names;
  /// Throws InputError.
  std::function<FormulaInsight(const QString& typed)> check;
  bool draws_curve = false;
  /// Turns the number typed into a parameter with a slider.
  std::function<void(const QString& typed)> make_parameter;
};

/// For one number, which may be a formula of the parameters.
FormulaHelp number_help(const Document& document, const std::function<EntryUnit()>& unit);

/// For a field's formula of its local variables. `part` says over what range to draw it.
FormulaHelp function_help(const Document& document, const Field& field, const std::function<const Part&()>& part);

/// For a formula or a comparison of quantities.
FormulaHelp quantity_help(const Document& document);

/// The name that is being typed at the end of `text`: "A.sp" of "2A.sp".
QString word_at_end(const QString& text);

/// The ways to finish `word`, each up to its next dot. Functions are offered once it has a letter.
QStringList completions(const QString& word, QStringList names);

}  // namespace fb
