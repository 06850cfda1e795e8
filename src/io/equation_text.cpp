#include "io/equation_text.h"

#include <QHash>
#include <QString>

namespace fb {
namespace {

/// Empty for a character that needs no command in math mode.
QString latex_command(QChar character) {
  static const QHash<QChar, QString> commands = [] {
    QHash<QChar, QString> all{{u'Σ', "\\Sigma "}, {u'Δ', "\\Delta "},    {u'Ω', "\\Omega "}, {u'Φ', "\\Phi "},
                              {u'Θ', "\\Theta "}, {u'∥', "\\parallel "}, {u'⊥', "\\perp "},  {u'°', "{}^\\circ "},
                              {u'²', "{}^2"},     {u'³', "{}^3"},        {u'·', "\\cdot "},  {u'×', "\\times "},
                              {u'−', "-"},        {u'☉', "{}_\\odot "},  {u'µ', "\\mu "},    {u'ο', "o"}};
    const QString letters = QStringLiteral("αβγδεζηθικλμνξπρστυφχψω");
    const QStringList names =
        QStringLiteral(
            "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma "
            "tau upsilon phi chi psi omega")
            .split(u' ');
    for (qsizetype index = 0; index < letters.size(); ++index) all.insert(letters[index], u'\\' + names[index] + u' ');
    return all;
  }();
  return commands.value(character);
}

QString escaped_for_latex(QChar character) {
  if (character == u'\\') return "\\textbackslash{}";
  if (character == u'^' || character == u'~') return u'\\' + QString(character) + "{}";
  if (character < u' ') return " ";
  return QStringLiteral("#$%&_{}").contains(character) ? u'\\' + QString(character) : QString(character);
}

std::string math_of(const std::string& text, Face face) {
  QString math;
  QString words;
  const auto end_words = [&] {
    const bool is_one_letter = words.size() == 1 && words.front() < u'\x7f';
    if (!words.isEmpty())
      math += face == Face::Upright ? "\\text{" + words + "}" : is_one_letter ? words : "\\textit{" + words + "}";
    words.clear();
  };
  const QString all = QString::fromStdString(text);
  // Signs space themselves in math mode.
  const bool is_sign = all.size() == 3 && all.trimmed().size() == 1;
  for (const QChar character : is_sign ? all.trimmed() : all) {
    const QString command = latex_command(character);
    const bool is_plain_math = QStringLiteral("0123456789.()+=").contains(character);
    if (command.isEmpty() && !is_plain_math) {
      words += escaped_for_latex(character);
      continue;
    }
    end_words();
    math += is_plain_math ? QString(character) : command;
  }
  end_words();
  return math.toStdString();
}

}  // namespace

std::string plain_text(const MathLine& line) {
  std::string text;
  for (const MathPiece& piece : line) {
    for (const MathRun& run : piece.runs)
      text += run.text + (run.subscript.empty() ? "" : "_" + run.subscript) +
              (run.superscript.empty() ? "" : "^" + run.superscript);
  }
  return text;
}

std::string latex_text(const MathLine& line) {
  std::string text;
  for (const MathPiece& piece : line) {
    for (const MathRun& run : piece.runs) {
      text += math_of(run.text, run.face);
      if (!run.subscript.empty())
        text += "_{" + math_of(run.subscript, run.subscript.size() == 1 ? Face::Italic : Face::Upright) + "}";
      if (!run.superscript.empty()) text += "^{" + math_of(run.superscript, Face::Upright) + "}";
    }
  }
  return text;
}

std::string latex_words(const std::string& words) {
  QString text;
  for (const QChar character : QString::fromStdString(words)) {
    const QString command = latex_command(character);
    text += command.isEmpty() ? escaped_for_latex(character) : u'$' + command.trimmed() + u'$';
  }
  return text.toStdString();
}

}  // namespace fb
