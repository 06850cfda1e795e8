#include "io/step/step_items.h"

#include <QRegularExpression>
#include <QXmlStreamReader>
#include <cmath>
#include <optional>

#include "formula/text.h"

namespace fb {
namespace {

std::optional<double> step_number(QStringView text) {
  bool valid = false;
  const double value = text.toDouble(&valid);
  return valid && !std::isnan(value) ? std::optional(value) : std::nullopt;
}

/// From "(1,2),(3,4)".
std::optional<std::vector<Vec2>> step_vectors(const QString& text) {
  static const QRegularExpression pair(QStringLiteral(R"(\G\(([^(),]+),([^(),]+)\)\s*,?\s*)"));
  std::vector<Vec2> vectors;
  qsizetype end = 0;
  for (const QRegularExpressionMatch& match : pair.globalMatch(text)) {
    const std::optional<double> x = step_number(match.capturedView(1));
    const std::optional<double> y = step_number(match.capturedView(2));
    if (!x || !y || !is_finite(Vec2{*x, *y})) return std::nullopt;
    vectors.push_back({*x, *y});
    end = match.capturedEnd();
  }
  return end > 0 && end == text.size() ? std::optional(vectors) : std::nullopt;
}

InputError malformed_property(const StepItem& item, const std::string& property, const std::string& wanted) {
  if (!item.properties.contains(property)) return item.error("It has no " + property + ".");
  return item.error("Its " + property + " is " + in_quotes(item.text(property)) + ", but should be " + wanted + ".");
}

void enter_step_world(QXmlStreamReader& reader) {
  static const QRegularExpression step_namespace(QStringLiteral(R"(^https?://edu\.kde\.org/step/StepCoreXML$)"));
  if (!reader.readNextStartElement() || reader.name() != u"world" ||
      !step_namespace.match(reader.namespaceUri().toString()).hasMatch()) {
    throw InputError("This is not a file of KDE Step: it does not start with Step's <world>.");
  }
}

}  // namespace

std::string StepItem::text(const std::string& property) const {
  const auto found = properties.find(property);
  return found == properties.end() ? std::string() : found->second;
}

double StepItem::number(const std::string& property) const {
  if (const std::optional<double> value = step_number(QString::fromStdString(text(property)))) return *value;
  throw malformed_property(*this, property, "a number such as 1.5");
}

std::vector<Vec2> StepItem::vectors(const std::string& property) const {
  if (auto values = step_vectors(QString::fromStdString(text(property)))) return *values;
  throw malformed_property(*this, property, "in the form (1.5,0)");
}

Vec2 StepItem::vector(const std::string& property) const {
  const std::vector<Vec2> values = vectors(property);
  if (values.size() != 1) throw malformed_property(*this, property, "in the form (1.5,0)");
  return values.front();
}

std::string StepItem::label() const { return text("name").empty() ? kind : kind + " " + in_quotes(text("name")); }

InputError StepItem::error(const std::string& cause) const {
  return InputError(cause).within(label()).within("line " + std::to_string(line));
}

std::vector<StepItem> read_step_items(std::string_view xml) {
  if (xml.starts_with("ISO-10303")) throw InputError("This is a CAD model in the STEP format, not a file of KDE Step.");
  QXmlStreamReader reader(QByteArray(xml.data(), std::ssize(xml)));
  enter_step_world(reader);
  std::vector<StepItem> items;
  std::vector<std::size_t> open;
  const auto begin_item = [&](const std::string& kind) {
    open.push_back(items.size());
    items.push_back({kind, reader.attributes().value(QStringLiteral("id")).trimmed().toString().toStdString(),
                     reader.lineNumber()});
  };
  begin_item("World");
  while (!reader.atEnd()) {
    reader.readNext();
    if (reader.isEndElement()) open.pop_back();
    if (!reader.isStartElement()) continue;
    if (reader.name() == u"item" || reader.attributes().hasAttribute(QStringLiteral("class"))) {
      begin_item(reader.attributes().value(QStringLiteral("class")).toString().toStdString());
      continue;
    }
    const std::string property = reader.name().toString().toStdString();
    StepItem& item = items[open.back()];
    if (!item.properties.emplace(property, reader.readElementText().trimmed().toStdString()).second)
      throw item.error("It has more than one " + property + ".");
  }
  if (reader.hasError()) {
    throw InputError("The XML is damaged: " + reader.errorString().toStdString())
        .within("line " + std::to_string(reader.lineNumber()));
  }
  return items;
}

std::string note_text(const StepItem& note) {
  const QString source = QString::fromStdString(note.text("text"));
  if (!source.startsWith(u'<')) return source.toStdString();
  QXmlStreamReader reader(source);
  QString words;
  while (!reader.atEnd()) {
    reader.readNext();
    if (reader.isStartElement() && reader.name() == u"head") reader.skipCurrentElement();
    if (reader.isCharacters()) words += reader.text().toString().replace(u'\n', u' ');
    if (reader.isEntityReference()) words += u' ';  // Step writes only &nbsp;
    if (reader.isEndElement() && (reader.name() == u"p" || reader.name() == u"br" || reader.name() == u"li"))
      words += u'\n';
  }
  if (reader.hasError()) throw note.error("Its text cannot be read.");
  static const QRegularExpression line_break(QStringLiteral(R"(\s*\n\s*)"));
  static const QRegularExpression spaces(QStringLiteral("[ \\t]+"));
  return words.replace(spaces, QStringLiteral(" ")).replace(line_break, QStringLiteral("\n")).trimmed().toStdString();
}

}  // namespace fb
