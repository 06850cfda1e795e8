#include "io/link.h"

#include <QRegularExpression>
#include <QUrl>
#include <array>
#include <boost/beast/zlib/inflate_stream.hpp>

#include "io/world_file.h"

namespace fb {
namespace {

constexpr auto link_alphabet = QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals;
constexpr qsizetype zlib_header_size = 2;
constexpr qsizetype zlib_checksum_size = 4;

LinkError cut_short_link() {
  return {LinkFault::CutShort, "The link is cut short. Copy all of it, or ask for it again."};
}

LinkError damaged_link(const std::string& sign = "some of it has been changed or lost") {
  return {LinkFault::Damaged, "The link is damaged: " + sign + ". Ask for it again, or for the world as a file."};
}

LinkError oversized_link() {
  return {LinkFault::Oversized, "The world is too large for a link. It has to be sent as a file."};
}

// qCompress puts the length in front of zlib's own stream.
QByteArray zlib_stream(std::string_view text) {
  constexpr qsizetype length_size = 4;
  constexpr int smallest = 9;
  return qCompress(reinterpret_cast<const uchar*>(text.data()), std::ssize(text), smallest).mid(length_size);
}

// RFC 1950: the method is deflate, and the two bytes make a multiple of 31.
bool has_zlib_header(const QByteArray& stream) {
  const auto first = static_cast<uchar>(stream[0]);
  return first % 16 == 8 && (first * 256 + static_cast<uchar>(stream[1])) % 31 == 0;
}

// qUncompress would neither stop at a size nor tell a stream that ends early from one that is wrong.
std::string inflated(const QByteArray& stream) {
  namespace zlib = boost::beast::zlib;
  if (stream.size() < zlib_header_size) throw cut_short_link();
  if (!has_zlib_header(stream)) throw damaged_link();
  zlib::inflate_stream inflater;
  zlib::z_params flow{};
  flow.next_in = stream.constData() + zlib_header_size;
  flow.avail_in = static_cast<std::size_t>(stream.size() - zlib_header_size);
  std::string text;
  boost::beast::error_code status;
  while (!status) {
    std::array<char, 1 << 12> chunk{};
    flow.next_out = chunk.data();
    flow.avail_out = chunk.size();
    inflater.write(flow, zlib::Flush::sync, status);
    text.append(chunk.data(), chunk.size() - flow.avail_out);
    if (text.size() > max_linked_bytes) throw oversized_link();
  }
  if (status == zlib::error::need_buffers) throw cut_short_link();
  if (status != zlib::error::end_of_stream || text.empty()) throw damaged_link();
  // The checksum need not come last, as the words after a link cannot be told from a line that was wrapped.
  if (stream.contains(zlib_stream(text).right(zlib_checksum_size))) return text;
  throw flow.avail_in < zlib_checksum_size ? cut_short_link() : damaged_link();
}

// Takes away what mail adds: percent signs, once for each filter that wrapped the link, line breaks with their
// quotation marks or their "=", spaces and invisible characters. An address bar drops the breaks and leaves the marks.
QString without_mail_marks(std::string_view text) {
  constexpr int most_wrappings = 3;
  static const QRegularExpression marks(QStringLiteral(R"((?<!world)=\R|\R[>\h]*|>+\h|[\s\p{Z}\p{Cf}])"));
  QString plain = QString::fromUtf8(text.data(), std::ssize(text));
  for (int round = 0; round < most_wrappings; ++round) {
    // Qt would take the two characters after any percent sign for digits.
    static const QRegularExpression stray(QStringLiteral("%(?![[:xdigit:]]{2})"));
    plain = QUrl::fromPercentEncoding(plain.remove(marks).replace(stray, QStringLiteral("%25")).toUtf8());
  }
  return plain.remove(marks);
}

// The payload, and then any sign that interrupts it. "3D" is left of an "=" in a message's source.
QRegularExpressionMatch find_payload(std::string_view text) {
  static const QRegularExpression link(
      QStringLiteral(R"(#world=+(?:3D)?(?<payload>[\w-]*+)(?:(?<sign>[^\w.…<>"&-])[\w-]{16})?)"));
  return link.match(without_mail_marks(text));
}

}  // namespace

std::string base_address(std::string_view typed) {
  const QString text = QString::fromUtf8(typed.data(), std::ssize(typed)).trimmed();
  const QUrl address = QUrl(text).adjusted(QUrl::RemoveFragment);
  if (!text.startsWith(u"https://", Qt::CaseInsensitive) && !text.startsWith(u"http://", Qt::CaseInsensitive))
    throw LinkError(LinkFault::BadAddress, "The address must begin with https:// or http://.");
  if (!address.isValid() || address.host().isEmpty())
    throw LinkError(LinkFault::BadAddress, "The address needs the name of a site after its //.");
  if (!address.userInfo().isEmpty())
    throw LinkError(LinkFault::BadAddress,
                    "The address has a user name or password, which every link would give away.");
  return address.toEncoded().toStdString();
}

std::string make_link(std::string_view address, std::string_view file_text) {
  if (file_text.size() > max_linked_bytes) throw oversized_link();
  std::string link = base_address(address) + "#world=" + zlib_stream(file_text).toBase64(link_alphabet).toStdString();
  if (link.size() > max_link_length) throw oversized_link();
  return link;
}

bool has_link(std::string_view text) { return find_payload(text).hasMatch(); }

std::string read_link(std::string_view text) {
  const QRegularExpressionMatch link = find_payload(text);
  if (!link.hasMatch())
    throw LinkError(LinkFault::NoWorld, "The link has no world in it: the part from “#world=” on is missing.");
  const QByteArray payload = link.captured(u"payload").toLatin1();
  if (static_cast<std::size_t>(payload.size()) > max_link_length) throw oversized_link();
  try {
    return inflated(QByteArray::fromBase64(payload, link_alphabet));
  } catch (const LinkError& error) {
    if (error.fault() != LinkFault::CutShort || !link.hasCaptured(u"sign")) throw;
    throw damaged_link("it has “" + link.captured(u"sign").toStdString() + "” in it, which no link is made with");
  }
}

World linked_world(std::string_view text) {
  const std::string file_text = read_link(text);
  try {
    return parse_world(file_text);
  } catch (const InputError& error) {
    throw InputError(std::string("The world in the link cannot be opened: ") + error.what());
  }
}

bool is_meant_as_link(std::string_view text) {
  static const QRegularExpression address(QStringLiteral(R"(^\s*https?://)"),
                                          QRegularExpression::CaseInsensitiveOption);
  if (text.find(R"("freebody")") != std::string_view::npos) return false;
  return has_link(text) || address.match(QString::fromUtf8(text.data(), std::ssize(text))).hasMatch();
}

}  // namespace fb
