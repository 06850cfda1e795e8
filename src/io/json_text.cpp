#include "io/json_text.h"

#include <QRegularExpression>
#include <algorithm>
#include <cmath>
#include <sstream>
#include <unordered_set>

#include "formula/characters.h"
#include "formula/input_error.h"
#include "formula/text.h"
#include "io/text_encoding.h"

namespace fb {
namespace {

using namespace Qt::StringLiterals;

InputError error_at(std::string_view text, std::size_t offset, const std::string& cause) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t column = character_count(before.substr(before.rfind('\n') + 1)) + 1;
  return InputError(cause).within("line " + std::to_string(std::ranges::count(before, '\n') + 1) + ", column " +
                                  std::to_string(column));
}

// The usual slips, told by the text that ends with the character at fault.
std::string syntax_cause(std::string_view text, std::size_t offset, const Json::exception& error) {
  if (text.starts_with("{\\rtf")) return "This is rich text. Save the file again as plain text.";
  if (offset >= text.size()) return "The file ends too soon: a bracket, a quote or a comment is not closed.";
  const std::string_view culprit = first_characters(text.substr(offset), 1);
  const QString tail =
      QString::fromStdString(std::string(last_characters(text.substr(0, offset), 200)) + std::string(culprit));
  const auto ends_with = [&](const QString& pattern) { return tail.contains(QRegularExpression(pattern + u"\\z"_s)); };
  if (ends_with(uR"(,(\s|//.*\n|/\*([^*]|\*(?!/))*\*/)*[\]}])"_s)) return "Remove the comma before this bracket.";
  if (ends_with(u"[“”„‘’']"_s)) return "Use straight double quotes (\") here, not curly or single ones.";
  if (ends_with(uR"(:\s*-?\d+,\d+)"_s)) return "Write decimals with a point, as in 9.81.";
  if (ends_with(u"\\x{0}"_s)) return "This is not plain text. Save the file again as UTF-8.";
  if (ends_with(uR"((?![ \t\n])[\p{Z}\p{Cc}\p{Cf}])"_s)) {
    const QString code = QString::number(tail.toUcs4().back(), 16).toUpper().rightJustified(4, u'0');
    return "An invisible character (U+" + code.toStdString() + ") stands here. Delete it, or type a plain space.";
  }
  const std::string_view message = error.what();
  if (message.find("after backslash") != std::string_view::npos) return R"(Write a backslash twice, as \\.)";
  if (message.find("invalid literal") != std::string_view::npos) {
    if (culprit == "#") return "Start a comment with //.";
    if (text.substr(0, offset).find('{') == std::string_view::npos)
      return "A world file starts with {. This may be another kind of file.";
    return "Only numbers such as 0.5, true and false may stand without quotes. Put keys, names and formulas in quotes.";
  }
  if (culprit == "\n" && message.find("invalid string") != std::string_view::npos) {
    return "A quote is not closed on this line. Write \\n for a new line within a text.";
  }
  const std::size_t dash = message.find(" - ");
  const std::string_view detail = message.substr(dash != std::string_view::npos ? dash + 3 : message.find("] ") + 2);
  return "This is not valid JSON: " + std::string(first_characters(detail.substr(0, detail.find("; last read")), 120)) +
         ". Look for a missing comma, quote or bracket.";
}

// Builds the tree in linear time, refusing repeated keys and deep nesting.
class JsonBuilder final : public Json::json_sax_t {
 public:
  explicit JsonBuilder(const std::string& text) : text_(text), stream_(text) {}

  Json build() {
    open_.emplace_back();
    Json::sax_parse(stream_, this, Json::input_format_t::json, true, true);
    return std::move(open_.back().values.at(0));
  }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*typed*/) override { return add(value); }
  bool string(string_t& value) override { return add(std::move(value)); }
  bool binary(binary_t& value) override { return add(std::move(value)); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool end_array() override { return add(close().values); }

  bool key(string_t& name) override {
    if (!open_.back().seen.insert(name).second) fail("The key " + in_quotes(name) + " appears twice.");
    open_.back().keys.push_back(std::move(name));
    return true;
  }

  bool end_object() override {
    Container members = close();
    Json::object_t object;
    object.reserve(members.keys.size());
    for (std::size_t index = 0; index < members.keys.size(); ++index) {
      object.emplace_back(std::move(members.keys[index]), std::move(members.values[index]));
    }
    return add(std::move(object));
  }

  bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) override {
    throw error_at(text_, position - 1, syntax_cause(text_, position - 1, error));
  }

 private:
  struct Container {
    Json::array_t values;
    std::vector<std::string> keys;
    std::unordered_set<std::string> seen;
  };

  [[noreturn]] void fail(const std::string& cause) {
    throw error_at(text_, static_cast<std::size_t>(stream_.tellg()) - 1, cause);
  }

  bool add(Json value) {
    if (open_.back().values.size() == max_json_items) {
      fail("One pair of brackets may hold at most " + std::to_string(max_json_items) + " items.");
    }
    open_.back().values.push_back(std::move(value));
    return true;
  }

  bool open() {
    if (open_.size() > max_json_levels) fail("Brackets may nest at most " + std::to_string(max_json_levels) + " deep.");
    open_.emplace_back();
    return true;
  }

  Container close() {
    Container finished = std::move(open_.back());
    open_.pop_back();
    return finished;
  }

  std::string_view text_;
  std::istringstream stream_;
  std::vector<Container> open_;
};

}  // namespace

Json parse_json(std::string_view bytes) {
  const std::string text = decoded_text(bytes);
  if (space_length(text) == text.size()) throw InputError("The file is empty.");
  return JsonBuilder(text).build();
}

std::string one_line(const Json& value) {
  if (value.is_number_float()) {
    if (!std::isfinite(value.get<double>())) throw InputError("A number is not finite.");
    return exact_text(value.get<double>());
  }
  if (value.is_primitive()) return value.dump(-1, ' ', false, Json::error_handler_t::replace);
  std::string text;
  for (auto member = value.begin(); member != value.end(); ++member) {
    if (!text.empty()) text += ", ";
    if (value.is_object()) text += one_line(member.key()) + ": ";
    text += one_line(*member);
  }
  return value.is_object() ? "{" + text + "}" : "[" + text + "]";
}

}  // namespace fb
