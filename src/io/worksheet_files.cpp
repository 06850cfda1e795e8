#include "io/worksheet_files.h"

#include <QRegularExpression>
#include <QXmlStreamWriter>
#include <cmath>

#include "formula/text.h"
#include "model/given_values.h"
#include "model/kinds.h"
#include "model/lesson_kinds.h"
#include "model/parameters.h"

namespace fb {
namespace {

// XML has no way to write these.
QString xml_words(const std::string& text) {
  static const QRegularExpression forbidden(QStringLiteral(R"([\x{0}-\x{8}\x{B}-\x{1F}\x{FFFE}\x{FFFF}])"));
  return QString::fromStdString(text).remove(forbidden);
}

QString html_paragraph(const std::string& text) {
  return text.empty() ? QString() : "<p>" + xml_words(text).toHtmlEscaped().replace(u'\n', "<br>") + "</p>";
}

// Moodle strips tags from names, and reads / as the start of a subcategory.
QString name_words(const std::string& text) {
  return xml_words(text).simplified().replace(u'<', u'‹').replace(u'>', u'›').replace(u'/', u'∕').left(200);
}

class MoodleWriter {
 public:
  explicit MoodleWriter(QByteArray& bytes) : xml_(&bytes) {
    xml_.setAutoFormatting(true);
    xml_.writeStartDocument();
    xml_.writeStartElement("quiz");
  }

  void finish() { xml_.writeEndDocument(); }

  void category(const QString& path) {
    start_question("category");
    text_in("category", "$course$/" + path);
    xml_.writeEndElement();
  }

  void numerical(const QString& name, const ProblemVersion& version, std::size_t index) {
    const Part& question = version.world.questions[index];
    const KeyAnswer& key = version.answers[index];
    start_question("numerical");
    text_in("name", name);
    const std::string ask = with_given_values(version.world, question.get(question_key::ask));
    html_in("questiontext", html_paragraph(problem_text(version.world, index)) +
                                html_paragraph(ask + (key.unit.empty() ? "" : " (" + key.unit + ")")));
    xml_.writeTextElement("defaultgrade", "1");
    // Moodle's tolerance is absolute, and * stands for any other answer.
    answer("100", exact_text(key.value), key.tolerance * std::abs(key.value), {});
    if (question.has(question_key::hint))
      answer("0", "*", 0, html_paragraph(with_given_values(version.world, question.get(question_key::hint))));
    if (!key.unit.empty()) optional_unit(key.unit);
    xml_.writeEndElement();
  }

 private:
  void start_question(const QString& type) {
    xml_.writeStartElement("question");
    xml_.writeAttribute("type", type);
  }

  void text_in(const QString& element, const QString& text) {
    xml_.writeStartElement(element);
    xml_.writeTextElement("text", text);
    xml_.writeEndElement();
  }

  void html_in(const QString& element, const QString& html) {
    xml_.writeStartElement(element);
    xml_.writeAttribute("format", "html");
    xml_.writeTextElement("text", html);
    xml_.writeEndElement();
  }

  void answer(const QString& fraction, const std::string& value, double tolerance, const QString& feedback) {
    xml_.writeStartElement("answer");
    xml_.writeAttribute("fraction", fraction);
    xml_.writeTextElement("text", QString::fromStdString(value));
    xml_.writeTextElement("tolerance", QString::fromStdString(exact_text(tolerance)));
    html_in("feedback", feedback);
    xml_.writeEndElement();
  }

  void optional_unit(const std::string& unit) {
    xml_.writeStartElement("units");
    xml_.writeStartElement("unit");
    xml_.writeTextElement("multiplier", "1");
    xml_.writeTextElement("unit_name", xml_words(unit));
    xml_.writeEndElement();
    xml_.writeEndElement();
    xml_.writeTextElement("unitgradingtype", "0");
    xml_.writeTextElement("showunits", "0");
  }

  QXmlStreamWriter xml_;
};

}  // namespace

Table key_table(const Worksheet& sheet) {
  Table table{{"version"}, {}};
  for (const ProblemVersion& version : sheet.versions) {
    const bool is_first = table.rows.empty();
    std::vector<double>& row = table.rows.emplace_back(1, static_cast<double>(table.rows.size() + 1));
    const ParameterValues values(version.world);
    for (const Parameter& parameter : version.world.parameters) {
      if (!parameter.step) continue;
      const OwnUnit unit = own_unit(version.world, values, parameter);
      if (is_first) table.headers.push_back(header_of(parameter.name, unit.symbol));
      row.push_back(rounded_to(values.find(parameter.name).value_or(0) / unit.size, 12));
    }
    for (std::size_t index = 0; index < version.answers.size(); ++index) {
      const KeyAnswer& answer = version.answers[index];
      if (is_first)
        table.headers.push_back(header_of(version.world.questions[index].get(question_key::answer), answer.unit));
      row.push_back(answer.value);
    }
  }
  return table;
}

std::string moodle_text(const Worksheet& sheet) {
  const World& world = sheet.versions.front().world;
  const QString own_title = name_words(world.settings.get(settings_key::title));
  const QString title = own_title.isEmpty() ? QStringLiteral("Freebody") : own_title;
  QByteArray bytes;
  MoodleWriter writer(bytes);
  for (std::size_t question = 0; question < world.questions.size(); ++question) {
    const QString ordinal = QString::number(question + 1);
    writer.category(title + "/Question " + ordinal);
    for (std::size_t index = 0; index < sheet.versions.size(); ++index) {
      writer.numerical(title + ", question " + ordinal + ", version " + QString::number(index + 1),
                       sheet.versions[index], question);
    }
  }
  writer.finish();
  return bytes.toStdString();
}

}  // namespace fb
