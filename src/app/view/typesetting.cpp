#include "app/view/typesetting.h"

#include <QFontMetricsF>
#include <QPainter>

#include "app/style/label.h"

namespace fb {
namespace {

constexpr int math_size = 15;
constexpr int script_size = 11;

QFont math_font(int size, Face face) {
  QFont font(QStringList{"Cambria", "STIX Two Text", "DejaVu Serif"});
  font.setStyleHint(QFont::Serif);
  font.setPixelSize(size);
  font.setItalic(face == Face::Italic);
  font.setHintingPreference(QFont::PreferVerticalHinting);
  return font;
}

/// Calls write(text, font, offset) for each stretch, and returns the whole width.
template <class Write>
double set_runs(const MathPiece& piece, const Write& write) {
  double x = 0;
  const auto put = [&](const std::string& text, int size, Face face, double drop) {
    if (text.empty()) return;
    const QFont font = math_font(size, face);
    write(to_qt(text), font, QPointF(x, drop));
    x += QFontMetricsF(font).horizontalAdvance(to_qt(text));
  };
  for (const MathRun& run : piece.runs) {
    put(run.text, math_size, run.face, 0);
    // A letter is a variable; a word or a numeral is a label.
    const bool is_letter = run.subscript.size() == 1 && to_qt(run.subscript).front().isLetter();
    put(run.subscript, script_size, is_letter ? Face::Italic : Face::Upright, 4);
    put(run.superscript, script_size, Face::Upright, -6);
  }
  return x;
}

}  // namespace

double typeset_width(const MathPiece& piece) {
  return set_runs(piece, [](const QString& /*text*/, const QFont& /*font*/, QPointF /*offset*/) {});
}

void typeset(QPainter& painter, const MathPiece& piece, QPointF origin) {
  set_runs(piece, [&](const QString& text, const QFont& font, QPointF offset) {
    painter.setFont(font);
    painter.drawText(origin + offset, text);
  });
}

}  // namespace fb
