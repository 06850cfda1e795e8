#include "app/forms/quantity_words.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <algorithm>
#include <map>
#include <optional>

#include "app/style/label.h"

namespace fb {
namespace {

struct Words {
  Q_DECLARE_TR_FUNCTIONS(Words)
};

using Phrases = std::map<QString, QString>;

Phrases phrases_of_parts() {
  return {{"x", Words::tr("x position of %1")},
          {"y", Words::tr("y position of %1")},
          {"dx", Words::tr("x displacement of %1")},
          {"dy", Words::tr("y displacement of %1")},
          {"displacement", Words::tr("displacement of %1")},
          {"vx", Words::tr("x velocity of %1")},
          {"vy", Words::tr("y velocity of %1")},
          {"speed", Words::tr("speed of %1")},
          {"heading", Words::tr("direction of %1")},
          {"ax", Words::tr("x acceleration of %1")},
          {"ay", Words::tr("y acceleration of %1")},
          {"acceleration", Words::tr("acceleration of %1")},
          {"px", Words::tr("x momentum of %1")},
          {"py", Words::tr("y momentum of %1")},
          {"momentum", Words::tr("size of the momentum of %1")},
          {"angular_momentum", Words::tr("angular momentum of %1")},
          {"kinetic", Words::tr("kinetic energy of %1")},
          {"rotational", Words::tr("rotational energy of %1")},
          {"potential", Words::tr("potential energy of %1")},
          {"energy", Words::tr("energy of %1")},
          {"path", Words::tr("distance travelled by %1")},
          {"mass", Words::tr("mass of %1")},
          {"inertia", Words::tr("moment of inertia of %1")},
          {"angle", Words::tr("angle of %1")},
          {"omega", Words::tr("angular velocity of %1")},
          {"alpha", Words::tr("angular acceleration of %1")},
          {"tension", Words::tr("tension in %1")},
          {"length", Words::tr("length of %1")},
          {"extension", Words::tr("extension of %1")},
          {"compression", Words::tr("compression of %1")},
          {"force", Words::tr("force at %1")},
          {"error", Words::tr("error of %1")},
          {"torque", Words::tr("torque of %1")}};
}

Phrases phrases_of_the_world() {
  return {{"kinetic", Words::tr("kinetic energy")},
          {"potential", Words::tr("potential energy")},
          {"energy", Words::tr("mechanical energy")},
          {"thermal", Words::tr("thermal energy")},
          {"impact_loss", Words::tr("energy lost in impacts")},
          {"impacts", Words::tr("number of impacts")},
          {"px", Words::tr("total x momentum")},
          {"py", Words::tr("total y momentum")},
          {"momentum", Words::tr("size of the total momentum")},
          {"angular_momentum", Words::tr("total angular momentum")},
          {"cx", Words::tr("x of the centre of mass")},
          {"cy", Words::tr("y of the centre of mass")}};
}

Phrases phrases_of_forces() {
  return {{"gravity", Words::tr("weight")},      {"gravitation", Words::tr("gravitation")},
          {"normal", Words::tr("normal force")}, {"friction", Words::tr("friction")},
          {"thrust", Words::tr("thrust")},       {"net", Words::tr("net force")}};
}

Phrases phrases_of_aspects() {
  return {{"", Words::tr("%1 on %2")},
          {"x", Words::tr("x part of the %1 on %2")},
          {"y", Words::tr("y part of the %1 on %2")},
          {"work", Words::tr("work of the %1 on %2")},
          {"power", Words::tr("power of the %1 on %2")},
          {"torque", Words::tr("torque of the %1 on %2")},
          {"angle", Words::tr("direction of the %1 on %2")},
          {"impulse", Words::tr("impulse of the %1 on %2")}};
}

std::optional<QString> phrase_for(const Phrases& phrases, const QString& key) {
  const auto found = phrases.find(key);
  return found != phrases.end() ? std::optional(found->second) : std::nullopt;
}

// "normal.ramp.x", "rope.work".
std::optional<QString> force_words(const World& world, const QString& body, QStringList path) {
  const auto take_source = [&]() -> std::optional<QString> {
    if (path.isEmpty() || !world.find(path.first().toStdString())) return std::nullopt;
    return spoken_name(path.takeFirst().toStdString());
  };
  std::optional<QString> force;
  if (const std::optional<QString> source = take_source()) {
    force = Words::tr("force of %1").arg(*source);
  } else if ((force = phrase_for(phrases_of_forces(), path.takeFirst()))) {
    if (const std::optional<QString> touched = take_source()) force = Words::tr("%1 of %2").arg(*force, *touched);
  }
  const std::optional<QString> aspect = phrase_for(phrases_of_aspects(), path.join(u'.'));
  return force && aspect ? std::optional(aspect->arg(*force, body)) : std::nullopt;
}

std::optional<QString> name_words(const World& world, const QString& name) {
  if (name == u"t") return Words::tr("time");
  QStringList path = name.split(u'.');
  const std::string owner = path.takeFirst().toStdString();
  if (path.isEmpty()) return std::nullopt;
  if (owner == "world") return phrase_for(phrases_of_the_world(), path.join(u'.'));
  const std::optional<PartRef> part = world.find(owner);
  if (!part) return std::nullopt;
  QString subject = spoken_name(owner);
  const bool is_body = part->section == Section::Bodies;
  const std::string first = path.first().toStdString();
  if (is_body && std::ranges::count(world.part(*part).get(body_key::marks), first, &Mark::name) > 0) {
    subject = Words::tr("%1 of %2").arg(spoken_name(path.takeFirst().toStdString()), subject);
  } else if (is_body && (world.find(first) || !phrases_of_parts().contains(path.first()))) {
    return force_words(world, subject, path);
  }
  const std::optional<QString> phrase = phrase_for(phrases_of_parts(), path.join(u'.'));
  return phrase ? std::optional(phrase->arg(subject)) : std::nullopt;
}

std::optional<QString> formula_words(const World& world, const QString& formula) {
  static const QRegularExpression reading(R"(^(\w+)\(\s*(?:([^,()]+),\s*)?([^,()]+?)\s*\)$)");
  const QRegularExpressionMatch call = reading.match(formula);
  if (!call.hasMatch()) return name_words(world, formula);
  const QString word = call.captured(1);
  const std::optional<QString> inner = name_words(world, call.captured(3));
  if (!inner || std::ranges::count(world.parameters, word.toStdString(), &Parameter::name) > 0) return std::nullopt;
  const QString moment = call.captured(2).trimmed();
  const QString when =
      world.find(moment.toStdString()) ? spoken_name(moment.toStdString()) : QStringLiteral("t = ") + moment;
  // A moment called "hoop_finishes" reads as a clause.
  if (const std::string subject = moment.section(u'_', 0, 0).toStdString();
      word == u"at" && moment.contains(u'_') && world.find(subject))
    return Words::tr("%1 when %2 %3").arg(*inner, spoken_name(subject), moment.section(u'_', 1).replace(u'_', u' '));
  if (word == u"at") return Words::tr("%1 at %2").arg(*inner, when);
  if (word == u"after") return Words::tr("%1 just after %2").arg(*inner, when);
  const Phrases readings{{"highest", Words::tr("greatest %1")},     {"lowest", Words::tr("least %1")},
                         {"change", Words::tr("change in %1")},     {"mean", Words::tr("mean %1")},
                         {"period", Words::tr("period of the %1")}, {"integral", Words::tr("time integral of the %1")}};
  const std::optional<QString> phrase = phrase_for(readings, word);
  return phrase ? std::optional(phrase->arg(*inner)) : std::nullopt;
}

}  // namespace

QString spoken_name(const std::string& name) {
  const QString text = to_qt(name);
  const bool is_a_noun = text.size() > 2 && std::ranges::all_of(text, [](QChar letter) { return letter.isLower(); });
  return is_a_noun ? Words::tr("the %1").arg(text) : text;
}

QString reported_words(const World& world, const std::string& formula) {
  const auto label = world.report_labels.find(formula);
  return label != world.report_labels.end() ? to_qt(label->second) : quantity_words(world, formula);
}

QString quantity_words(const World& world, const std::string& formula) {
  // The value has the unit.
  std::optional<QString> words = formula_words(world, to_qt(formula).section(QStringLiteral(" in "), 0, 0).trimmed());
  if (!words) return to_qt(formula);
  const bool starts_with_a_symbol = words->size() > 1 && words->at(1) == u' ';
  if (!starts_with_a_symbol) words->front() = words->front().toUpper();
  return *words;
}

QString member_words(const std::string& member) {
  const Phrases members{{"vx", QStringLiteral("vₓ")},
                        {"vy", QStringLiteral("vᵧ")},
                        {"ax", QStringLiteral("aₓ")},
                        {"ay", QStringLiteral("aᵧ")},
                        {"dx", QStringLiteral("Δx")},
                        {"dy", QStringLiteral("Δy")},
                        {"px", Words::tr("momentum pₓ")},
                        {"py", Words::tr("momentum pᵧ")},
                        {"momentum", Words::tr("size of momentum")},
                        {"omega", Words::tr("spin ω")},
                        {"alpha", Words::tr("angular acceleration")},
                        {"gravity", Words::tr("weight")},
                        {"path", Words::tr("distance travelled")},
                        {"heading", Words::tr("direction")}};
  return phrase_for(members, to_qt(member)).value_or(to_qt(member).replace(u'_', u' ').replace(u'.', u' '));
}

}  // namespace fb
