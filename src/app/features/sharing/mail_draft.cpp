#include "app/features/sharing/mail_draft.h"

#include <QCoreApplication>
#include <QUrl>

namespace fb {
namespace {

QByteArray base64_lines(const QByteArray& bytes) {
  constexpr qsizetype bytes_in_a_line = 57;
  QByteArray lines;
  for (qsizetype at = 0; at < bytes.size(); at += bytes_in_a_line)
    lines += bytes.mid(at, bytes_in_a_line).toBase64() + "\r\n";
  return lines;
}

// RFC 2047: each encoded word is short, and holds whole characters.
QByteArray encoded_words(const QString& text) {
  constexpr qsizetype characters_in_a_word = 10;
  const QList<uint> characters = text.simplified().toUcs4();
  QByteArrayList words;
  for (qsizetype at = 0; at < characters.size(); at += characters_in_a_word) {
    QString word;
    for (const uint character : characters.mid(at, characters_in_a_word)) word += QChar::fromUcs4(character);
    words << "=?UTF-8?B?" + word.toUtf8().toBase64() + "?=";
  }
  return words.join("\r\n ");
}

}  // namespace

// Every text of the user's is encoded, so none can be taken for a header or for the boundary.
std::string mail_draft(const QString& title, const QString& file_name, const std::string& world_text) {
  const QString body = QCoreApplication::translate("Sharing", "Open the attached file with Freebody.");
  const QByteArray draft =
      "X-Unsent: 1\r\nSubject: " + encoded_words(title) +
      "\r\nMIME-Version: 1.0\r\nContent-Type: multipart/mixed; boundary=\"-part-\"\r\n\r\n"
      "---part-\r\nContent-Type: text/plain; charset=UTF-8\r\nContent-Transfer-Encoding: base64\r\n\r\n" +
      base64_lines(body.toUtf8()) +
      "---part-\r\nContent-Type: application/octet-stream\r\nContent-Transfer-Encoding: base64\r\n"
      "Content-Disposition: attachment; filename*=UTF-8''" +
      QUrl::toPercentEncoding(file_name) + "\r\n\r\n" + base64_lines(QByteArray::fromStdString(world_text)) +
      "---part---\r\n";
  return draft.toStdString();
}

}  // namespace fb
