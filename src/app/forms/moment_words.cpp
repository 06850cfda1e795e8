#include "app/forms/moment_words.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include "app/forms/quantity_words.h"
#include "app/forms/wording.h"
#include "app/style/label.h"
#include "engine/core/system.h"
#include "engine/observe/quantity.h"

namespace fb {
namespace {

struct Moments {
  Q_DECLARE_TR_FUNCTIONS(Moments)
};

QRegularExpressionMatch sides_of(const Part& moment) {
  static const QRegularExpression comparison(R"(^\s*([^=<>!&|]+?)\s*(==?|<|>)\s*([^=<>&|]+?)\s*$)");
  return comparison.match(to_qt(moment.get(halt_key::when)));
}

QString condition_words(const World& world, const QRegularExpressionMatch& sides) {
  const QString left = sides.captured(1);
  const QString sign = sides.captured(2);
  const QString subject = spoken_name(left.section(u'.', 0, 0).toStdString());
  const QString usual = left.section(u'.', 1) + sign + sides.captured(3);
  if (usual == u"vy>0") return Moments::tr("%1 is at the bottom").arg(subject);
  if (usual == u"speed=0") return Moments::tr("%1 comes to rest").arg(subject);
  if (left.startsWith(u"min(") && left.endsWith(u".path)") && sign == u"=")
    return Moments::tr("the last one has gone %1").arg(sides.captured(3));
  if (left.count(u'.') == 1 && left.endsWith(u".path") && sign == u"=")
    return Moments::tr("%1 has travelled %2").arg(subject, sides.captured(3));
  QString words = quantity_words(world, left.toStdString());
  if (words == left || left == u"t") return {};
  words.front() = words.front().toLower();
  const QString pattern = sign == u"<"
                              ? Moments::tr("%1 falls below %2")
                              : (sign == u">" ? Moments::tr("%1 rises above %2") : Moments::tr("%1 reaches %2"));
  return pattern.arg(words, sides.captured(3));
}

}  // namespace

bool is_on_the_clock(const Part& moment) { return sides_of(moment).captured(1) == u"t"; }

std::string unit_of_limit(const System& system, const Part& moment) {
  const std::string text = moment.get(halt_key::when);
  if (text.empty() || !to_qt(text).back().isDigit()) return {};
  const Expression condition = parse_condition(text);
  const std::vector<Expression>& sides = condition->arguments;
  if (sides.size() != 2 || sides[0]->operation != Operation::Name || !names_in(sides[1]).empty()) return {};
  return Quantity(system, sides[0]->name).unit();
}

QString as_a_sentence(QString words) {
  static const QRegularExpression plain_word(R"(^[a-z]{2,} )");
  if (plain_word.match(words).hasMatch()) words.front() = words.front().toUpper();
  return words;
}

QString moment_words(const System& system, const Part& moment) {
  Part spoken = moment;
  if (moment.has(halt_key::of)) spoken.set(halt_key::of, spoken_name(moment.get(halt_key::of)).toStdString());
  const QString words = condition_words(system.world, sides_of(moment));
  if (!words.isEmpty()) spoken.set(halt_key::when, words.toStdString());
  const bool ends_in_a_number = words.isEmpty() || words.endsWith(sides_of(moment).captured(3));
  return halt_summary(spoken, ends_in_a_number ? unit_of_limit(system, moment) : "");
}

QString moment_summary(const System& system, const Part& moment) {
  const QString when = as_a_sentence(moment_words(system, moment));
  return moment.kind().section == Section::Halts ? when : when + QStringLiteral(": ") + effects_summary(moment);
}

}  // namespace fb
