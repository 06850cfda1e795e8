#include "app/forms/formula_help.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <algorithm>
#include <cmath>

#include "app/forms/readable_formula.h"
#include "app/forms/wording.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "document/document.h"
#include "engine/observe/quantity.h"
#include "formula/evaluator.h"
#include "formula/reading_names.h"
#include "model/parameters.h"
#include "model/world_formulas.h"

namespace fb {
namespace {

constexpr int preview_samples = 400;
/// Beyond these, a name is typed out in full.
constexpr std::size_t most_owners_offered = 40;

QStringList parameter_names(const World& world) {
  QStringList names;
  for (const Parameter& parameter : world.parameters) names.append(to_qt(parameter.name));
  return names << QStringLiteral("g");
}

FormulaInsight constant_insight(const QString& typed, const EntryUnit& unit, const World& world) {
  const Scalar value = parse_entry(typed, unit, world);
  const double shown = to_shown(value_of_entry(typed, unit, world), unit);
  return {
      .text = is_plain_number(value, unit) ? QString() : QStringLiteral("= ") + format_quantity(shown, unit.symbol, 8),
      .is_constant = true};
}

QStringList variable_names(const World& world, const Field& field, const Part& part) {
  QStringList names;
  for (const std::string_view local : field.locals) names.append(to_qt(local));
  if (&part.kind() == &track_kind()) return {part.has(track_key::x) ? QStringLiteral("u") : QStringLiteral("x")};
  if (part.kind().key != "custom") return names;
  for (const Part& body : world.bodies) {
    for (const char* member : {".x", ".y", ".vx", ".vy"}) names.append(to_qt(body.name() + member));
  }
  return names;
}

Interval preview_range(const Document& document, const Part& part, const std::string& variable) {
  if (part.kind().field(track_key::range.name) != nullptr && part.has(track_key::range)) {
    const Vec2 range = ParameterValues(document.world()).evaluate(part, track_key::range);
    if (range.x != range.y) return {std::min(range.x, range.y), std::max(range.x, range.y)};
  }
  if (variable == "t") return {document.start().time, document.start().time + 10};
  if (variable == "r") return {0.5, 5};
  return variable == "v" || variable.starts_with('m') ? Interval{0, 10} : Interval{-5, 5};
}

/// The derivative and the curve are by the first variable that is mentioned. The others stand at 1.
FormulaInsight function_insight(const Document& document, const Field& field, const Part& part, const QString& typed) {
  const World& world = document.world();
  const EntryUnit unit = entry_unit(field.unit, world.units());
  const QStringList allowed = variable_names(world, field, part);
  const ParameterValues parameters(world);
  const auto [text, parsed] =
      parameters.parse(formula_text(parse_entry(typed, unit, world)), field.unit, locals_of(world, part, field));
  QStringList used;
  const Expression bound = bind_names(parsed, text, [&](const std::string& name) -> std::optional<Expression> {
    if (!allowed.contains(to_qt(name))) return parameters.scope()(name);
    if (!used.contains(to_qt(name))) used.append(to_qt(name));
    return variable(static_cast<std::size_t>(used.indexOf(to_qt(name))));
  });
  if (used.isEmpty()) return constant_insight(typed, unit, world);

  FormulaInsight insight{.variable = used.first().toStdString()};
  insight.text = QStringLiteral("d/d%1 = %2").arg(used.first(), readable_text(derivative(parsed, insight.variable)));
  if (used.size() > 1) {
    insight.text += u'\n' + QCoreApplication::translate("Keypad", "Drawn with %1 = 1").arg(used.mid(1).join(u" = "));
  }
  const Interval range = preview_range(document, part, insight.variable);
  const Evaluator evaluate(bound);
  std::vector<double> variables(static_cast<std::size_t>(used.size()), 1.0);
  for (int sample = 0; sample <= preview_samples; ++sample) {
    variables.front() = range.low + (range.high - range.low) * sample / preview_samples;
    insight.xs.push_back(variables.front());
    insight.ys.push_back(to_shown(evaluate(variables), unit));
  }
  return insight;
}

QStringList all_quantity_names(const Document& document) {
  QStringList names{QStringLiteral("t")};
  const auto add = [&](std::optional<PartRef> owner) {
    for (const std::string& name : quantity_names(*document.system(), owner)) names.append(to_qt(name));
  };
  for (const Section section : named_sections) {
    const std::size_t count = std::min(document.world().list(section).size(), most_owners_offered);
    for (std::size_t index = 0; index < count; ++index) add(PartRef{section, index});
  }
  add(std::nullopt);
  for (const std::string_view word : reading_words) names.append(to_qt(word) + u'(');
  for (const Section section : moment_sections) names += names_of(document.world().list(section));
  names.removeAll(QString());
  return names + parameter_names(document.world()) << QStringLiteral("distance(");
}

}  // namespace

FormulaHelp number_help(const Document& document, const std::function<EntryUnit()>& unit) {
  return {
      .names = [&document] { return parameter_names(document.world()); },
      .check = [&document, unit](const QString& typed) { return constant_insight(typed, unit(), document.world()); }};
}

FormulaHelp function_help(const Document& document, const Field& field, const std::function<const Part&()>& part) {
  return {
      .names = [&document, &field,
                part] { return variable_names(document.world(), field, part()) + parameter_names(document.world()); },
      .check = [&document, &field,
                part](const QString& typed) { return function_insight(document, field, part(), typed); },
      .draws_curve = true};
}

FormulaHelp quantity_help(const Document& document) {
  return {
      .names = [&document] { return all_quantity_names(document); },
      .check =
          [&document](const QString& typed) {
            const CheckedFormula formula =
                parse_quantities(*document.system(), typed.toStdString(), std::nullopt, parse_condition);
            const Quantity quantity(*document.system(), formula.text, formula.tree);
            if (quantity.unit().empty()) return FormulaInsight{};
            return FormulaInsight{.text = QCoreApplication::translate("Keypad", "In %1").arg(to_qt(quantity.unit()))};
          }};
}

QString word_at_end(const QString& text) {
  // The e of 1e3 starts no name.
  static const QRegularExpression word(QStringLiteral(R"((?!(?<=[\d.])e\d*$)[\p{L}_][\p{L}\d_.]*$)"));
  return word.match(text).captured();
}

QStringList completions(const QString& word, QStringList names) {
  if (!word.isEmpty()) {
    names += QStringLiteral(
                 "sin( cos( tan( sqrt( exp( ln( abs( step( asin( acos( atan( atan2( sinh( cosh( tanh( "
                 "asinh( acosh( atanh( log10( log2( cbrt( sgn( floor( ceil( mod( min( max( hypot( pi")
                 .split(u' ');
  }
  QStringList found;
  for (const QString& name : names) {
    if (name == word || !name.startsWith(word, Qt::CaseInsensitive)) continue;
    const qsizetype dot = name.indexOf(u'.', word.size());
    found.append(dot < 0 ? name : name.left(dot + 1));
  }
  found.removeDuplicates();
  return found;
}

}  // namespace fb
