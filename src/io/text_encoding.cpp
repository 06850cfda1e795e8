#include "io/text_encoding.h"

#include <QStringDecoder>

#include "formula/input_error.h"

namespace fb {

using namespace Qt::StringLiterals;

std::string decoded_text(std::string_view bytes) {
  const QByteArrayView data(bytes.data(), static_cast<qsizetype>(bytes.size()));
  QStringDecoder decoder(QStringDecoder::encodingForData(data).value_or(QStringDecoder::Utf8));
  QString text = decoder(data);
  text.replace(u"\r\n"_s, u"\n"_s).replace(u'\r', u'\n');
  if (decoder.hasError()) {
    const qsizetype line = text.left(text.indexOf(QChar::ReplacementCharacter)).count(u'\n') + 1;
    throw InputError("The text is not UTF-8. Save the file again with that encoding.")
        .within("line " + std::to_string(line));
  }
  return text.toStdString();
}

}  // namespace fb
