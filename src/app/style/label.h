#pragma once

#include <QLabel>
#include <string_view>

namespace fb {

enum class TextRole { Body, Strong, Title, Headline, Caption, Note, Heading, Error, Warning };

/// A label that shows plain text, never markup. Notes, errors and warnings wrap.
QLabel* make_label(const QString& text, TextRole role = TextRole::Body, QWidget* parent = nullptr);

/// UTF-8 text of the model for Qt.
inline QString to_qt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

}  // namespace fb
