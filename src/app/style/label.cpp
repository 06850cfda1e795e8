#include "app/style/label.h"

#include <QVariant>

#include "app/style/theme.h"

namespace fb {
namespace {

struct Lettering {
  int size;
  QFont::Weight weight;
  const char* tone;  ///< as resources/style.qss names it
};

Lettering lettering_of(TextRole role) {
  switch (role) {
    case TextRole::Body: break;
    case TextRole::Strong: return {15, QFont::DemiBold, ""};
    case TextRole::Title: return {17, QFont::DemiBold, ""};
    case TextRole::Headline: return {26, QFont::Bold, ""};
    case TextRole::Caption: return {14, QFont::Normal, "muted"};
    case TextRole::Note: return {13, QFont::Normal, "muted"};
    case TextRole::Heading: return {11, QFont::DemiBold, "muted"};
    case TextRole::Error: return {13, QFont::Normal, "danger"};
    case TextRole::Warning: return {13, QFont::Normal, "warning"};
  }
  return {14, QFont::Normal, ""};
}

}  // namespace

QLabel* make_label(const QString& text, TextRole role, QWidget* parent) {
  auto* label = new QLabel(parent);
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  const Lettering lettering = lettering_of(role);
  QFont font = ui_font(lettering.size, lettering.weight);
  if (role == TextRole::Heading) {
    font.setCapitalization(QFont::AllUppercase);
    font.setLetterSpacing(QFont::AbsoluteSpacing, 0.4);
  }
  label->setFont(font);
  label->setProperty("tone", QString::fromLatin1(lettering.tone));
  label->setWordWrap(role == TextRole::Note || role == TextRole::Error || role == TextRole::Warning);
  return label;
}

}  // namespace fb
