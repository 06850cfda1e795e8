#include "io/column_unit.h"

#include <QRegularExpression>
#include <QStringList>
#include <algorithm>

namespace fb {
namespace {

using namespace Qt::StringLiterals;

constexpr auto any_case = QRegularExpression::CaseInsensitiveOption;

bool is_known_unit(const QString& text) { return read_unit(text.toStdString()).has_value(); }

QString without_joints(QString text) {
  static const QRegularExpression joints(uR"(^[\s,;:/|-]+|[\s,;:/|-]+$)"_s);
  static const QRegularExpression enclosed(uR"(^[(\[]([^()\[\]]*)[)\]]$)"_s);
  return text.remove(joints).replace(enclosed, u"\\1"_s).simplified();
}

HeaderParts parts_of(const QString& name, const QString& unit, const QString& run) {
  return {without_joints(name).toStdString(), unit.trimmed().toStdString(), without_joints(run).toStdString()};
}

// Takes "± 0.1 mm" out of the text, and returns its unit.
QString take_uncertainty(QString& text) {
  static const QRegularExpression uncertainty(
      uR"([,;]?\s*(?:±|\+/?[-−])\s*[\d.,]*\d(?:[eE][-+]?\d+)?(\s*((?:\pL|[°%])[^\s()\[\]]*))?)"_s);
  static const QRegularExpression empty_brackets(uR"(\s*(?:\(\s*\)|\[\s*\]))"_s);
  const QRegularExpressionMatch found = uncertainty.match(text);
  if (!found.hasMatch()) return {};
  const QString unit = found.captured(2);
  const bool has_unit = is_unit_word(unit.toStdString());
  const qsizetype end = has_unit || unit.isEmpty() ? found.capturedEnd() : found.capturedStart(1);
  text.remove(found.capturedStart(), end - found.capturedStart()).remove(empty_brackets);
  return has_unit && unit != u"%" ? unit : QString();
}

// Takes "Run #1" off the end of the text, and returns it.
QString take_run(QString& text) {
  static const QRegularExpression run(
      uR"((?<=\S)[\s_,:-]*[(\[]?(?<!\pL)(?:run|trial|(?:data ?)?set|series|take|lauf|versuch|essai)[\s_]*#?\s*\d+[)\]]?(?:\.\d+)?$)"_s,
      any_case);
  const qsizetype start = run.match(text).capturedStart();
  if (start < 0) return {};
  QString taken = text.mid(start);
  text.truncate(start);
  return taken.remove(u'_');
}

// The last brackets that hold a known unit or, if `any` will do, the first that hold a word.
std::optional<HeaderParts> unit_in_brackets(const QString& text, bool any) {
  static const QRegularExpression group(
      uR"((?<![_^])[(\[{<](?:in |en )?((?:[^()\[\]{}<>]|\([^()]*\)|\{[^{}]*\})*)[)\]}>])"_s);
  static const QRegularExpression no_unit(uR"(^(?:t|#?\d*|-)$)"_s);
  static const QRegularExpression remark(uR"(\s*[,;].*|\s(?:from|above|below|to)\s.*)"_s);
  std::optional<HeaderParts> parts;
  for (const QRegularExpressionMatch& found : group.globalMatch(text)) {
    QString unit = found.captured(1).trimmed();
    if (const QString first = QString(unit).remove(remark); is_known_unit(first)) unit = first;
    if (any ? no_unit.match(unit).hasMatch() : !is_known_unit(unit)) continue;
    const QString before = text.left(found.capturedStart());
    const QString after = text.mid(found.capturedEnd());
    parts = before.isEmpty() ? parts_of(after, unit, {}) : parts_of(before, unit, after);
    if (any) break;
  }
  return parts;
}

// A known unit at the end, after a slash, "in", a comma, a space or the like.
std::optional<HeaderParts> unit_at_the_end(const QString& text) {
  // A subscript is more often a name than a unit, as in F_g.
  static const QRegularExpression joint(
      uR"((?<=\S)(?:\s*/\s*|[\s_]+(?:in|en)[\s_]+|\s*[,:]\s*|\s+-\s+|\s+|[_.-]+(?=(?:\pL{2,}|m|s|N|J)(?:$|[/_]))|(?=[°º˚])))"_s);
  static const QRegularExpression camel_case(uR"((?<=\p{Ll})(?:Ms|Us|Cm|Mm|Deg|Rad|Sec|Millis|Micros)$)"_s);
  static const QRegularExpression ends_in_a_number(uR"(\s[\d.,]+$)"_s);
  if (const QRegularExpressionMatch found = camel_case.match(text); found.hasMatch()) {
    return parts_of(text.left(found.capturedStart()), found.captured().toLower(), {});
  }
  for (const QRegularExpressionMatch& found : joint.globalMatch(text)) {
    if (found.captured() == u" " && text.left(found.capturedStart()).contains(ends_in_a_number)) continue;
    QString unit = text.mid(found.capturedEnd());
    // A lone letter after a space is a symbol, as in "Height h", unless it is m or s.
    const bool is_symbol =
        found.captured() == u" " && unit.size() == 1 && unit[0].isLetter() && unit != u"m" && unit != u"s";
    // So is the min of x_min, unless it follows a time.
    const bool is_minimum = unit == u"min" && found.capturedLength() == 1 && found.captured() != u"/" &&
                            !text.startsWith(u't', Qt::CaseInsensitive);
    // In v_cm_s the second joint stands for a slash.
    unit.replace(u"_per_"_s, u"/"_s).replace(u'_', u'/');
    if (!is_symbol && !is_minimum && is_unit_word(unit.toStdString()))
      return parts_of(text.left(found.capturedStart()), unit, {});
  }
  return std::nullopt;
}

// The same before a mark of repetition, as in "x/cm.1" and "x_cm_2", or before a remark in brackets.
std::optional<HeaderParts> unbracketed_unit(const QString& text) {
  static const QRegularExpression tail(uR"((?:\.\d*|[\s_]#?\d+|\s*[(\[][^()\[\]]*[)\]])$)"_s);
  if (const qsizetype start = tail.match(text).capturedStart(); start > 0) {
    if (std::optional<HeaderParts> parts = unit_at_the_end(text.left(start))) {
      parts->run = without_joints(text.mid(start)).toStdString();
      return parts;
    }
  }
  return unit_at_the_end(text);
}

// What stands where a unit would.
std::optional<HeaderParts> unknown_unit(const QString& text) {
  static const QRegularExpression after_a_joint(uR"(^(.+?)(?:\s*/\s*(?!dt)|\s+in\s+)(\S+)$)"_s);
  static const QRegularExpression after_a_number(uR"(^(.+?)\s([\d.,]+ (\S+))$)"_s);
  if (std::optional<HeaderParts> parts = unit_in_brackets(text, true)) return parts;
  // "Position 2 cm" may be the second position in centimetres, or the one at 2 cm.
  if (const QRegularExpressionMatch found = after_a_number.match(text); is_known_unit(found.captured(3))) {
    return parts_of(found.captured(1), found.captured(2), {});
  }
  const QRegularExpressionMatch found = after_a_joint.match(text);
  return found.hasMatch() ? std::optional(parts_of(found.captured(1), found.captured(2), {})) : std::nullopt;
}

// As an Arduino prints "millis" or "cm". A lone letter is a symbol, and so is mg.
bool is_named_by_its_unit(const QString& text) {
  const std::optional<WrittenUnit> unit = text.size() > 1 ? read_unit(text.toStdString()) : std::nullopt;
  return unit && unit->dimension.mass == 0 && std::ranges::all_of(text, [](QChar each) { return each.isLetter(); });
}

std::optional<HeaderParts> known_unit(const QString& text) {
  static const QRegularExpression symbol_then_unit(uR"([)\]]\s*(?:/|in )\s*\pL)"_s);
  std::optional<HeaderParts> bracketed = unit_in_brackets(text, false);
  // In "Displacement (s) / cm" the brackets hold a symbol.
  if (bracketed && !text.contains(symbol_then_unit)) return bracketed;
  std::optional<HeaderParts> unbracketed = unbracketed_unit(text);
  return unbracketed ? unbracketed : bracketed;
}

}  // namespace

std::optional<WrittenUnit> read_unit(const std::string& text, std::optional<Dimension> wanted) {
  static const QRegularExpression degree_sign(uR"([º˚∘])"_s);
  static const QRegularExpression superscript(uR"([⁻⁰¹²³⁴-⁹]+)"_s);
  static const QRegularExpression ornaments(uR"([{}$]|^[×x*]\s*(?=10)|\.$|^units?\s*[:=]\s*)"_s, any_case);
  // The 50 cm of "x (50 cm)" tells which pendulum it is.
  static const QRegularExpression measurement(uR"(^[\s(]*[\d.,]+\s*(?![eE][-+]?\d)[\pL°])"_s);
  if ((text == "g" || text == "G") && wanted == dimension::acceleration) return one_gravity;
  QString plain = QString::fromStdString(text).replace(degree_sign, u"°"_s);
  // Compatibility forms turn ⁻¹ into −1.
  if (const qsizetype power = plain.indexOf(superscript); power > 0 && plain[power - 1].isDigit())
    plain.insert(power, u'^');
  plain = plain.normalized(QString::NormalizationForm_KC).replace(u'−', u'-').remove(ornaments);
  plain.replace(u'–', u'-').replace(u'∙', u'·').replace(u'⋅', u'·');
  return plain.contains(measurement) ? std::nullopt : parse_unit(plain.toStdString(), UnitStyle::Header);
}

bool is_unit_word(const std::string& text) {
  static const QRegularExpression of_a_sensor(uR"(^(?:px|pix|pixels?|frames?|ticks|counts|mV|volts?)(?:/.+)?$)"_s,
                                              any_case);
  return !text.empty() && (read_unit(text) || QString::fromStdString(text).contains(of_a_sensor));
}

HeaderParts split_header(const std::string& header) {
  constexpr std::size_t longest_header = 300;
  static const QRegularExpression power_of_ten(uR"(10\s*(?:\^|[⁻¹²³⁴-⁹])|[×*]\s*10|\b1[eE][-+]?\d)"_s);
  if (header.size() > longest_header) return {header};
  QString text = QString::fromStdString(header).replace(u'（', u" ("_s).replace(u'）', u')').simplified();
  const QString unit_of_uncertainty = take_uncertainty(text);
  const QString run = take_run(text);
  std::optional<HeaderParts> parts = known_unit(text);
  if (!parts && !unit_of_uncertainty.isEmpty()) parts = parts_of(text, unit_of_uncertainty, {});
  if (!parts) parts = unknown_unit(text);
  if (!parts) parts = HeaderParts{text.toStdString(), is_named_by_its_unit(text) ? text.toStdString() : ""};
  // Some multiply the quantity by such a power and some the unit, so the unit is not known.
  if (QString::fromStdString(parts->name + parts->run).contains(power_of_ten)) parts->unit = text.toStdString();
  parts->run = (QString::fromStdString(parts->run) + u' ' + without_joints(run)).trimmed().toStdString();
  return *parts;
}

}  // namespace fb
