#include "io/json_values.h"

#include <charconv>
#include <cmath>

#include "formula/characters.h"
#include "formula/input_error.h"
#include "formula/text.h"

namespace fb {
namespace {

bool read_flag(const Json& json) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_string() && equal_ignoring_case(read_text(json), "true")) return true;
  if (json.is_string() && equal_ignoring_case(read_text(json), "false")) return false;
  refuse_value(json, "true or false");
}

Point read_point(const Json& json) {
  if (!json.is_array() || json.size() != 2) refuse_value(json, "two numbers in brackets, such as [1.5, 2]");
  return {read_scalar(json[0]), read_scalar(json[1])};
}

std::string read_formula(const Json& json) {
  if (json.is_number()) return exact_text(json.get<double>());
  if (!json.is_string()) refuse_value(json, "a formula in quotes");
  return read_text(json);
}

End read_end(const Json& json) {
  if (json.is_string()) return read_text(json);
  if (!json.is_array()) refuse_value(json, "the name of a body, or a point such as [0, 2]");
  return read_point(json);
}

template <class T>
std::vector<T> read_items(const Json& json, T (*read_item)(const Json&)) {
  if (!json.is_array()) refuse_value(json, "a list in square brackets");
  std::vector<T> items;
  items.reserve(json.size());
  for (const Json& item : json) {
    items.push_back(at_place("item " + std::to_string(items.size() + 1), [&] { return read_item(item); }));
  }
  return items;
}

struct JsonOf {
  Json operator()(bool flag) const { return flag; }
  Json operator()(double number) const { return number; }
  Json operator()(const std::string& text) const { return text; }
  Json operator()(const Point& point) const { return Json::array({(*this)(point.x), (*this)(point.y)}); }
  template <class... T>
  Json operator()(const std::variant<T...>& either) const {
    return std::visit(*this, either);
  }
  template <class T>
  Json operator()(const std::vector<T>& items) const {
    Json list = Json::array();
    for (const T& item : items) list.push_back((*this)(item));
    return list;
  }
};

}  // namespace

void refuse_value(const Json& found, const std::string& wanted) {
  const std::string text = one_line(found);
  const std::string_view shown = first_characters(text, 40);
  throw InputError("Expected " + wanted + ", but found " + std::string(shown) + (shown == text ? "." : "…"));
}

Scalar read_scalar(const Json& json) {
  if (json.is_number()) return json.get<double>();
  if (!json.is_string()) refuse_value(json, "a number or a formula");
  std::string text = read_text(json);
  double number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error == std::errc() && stop == end && std::isfinite(number)) return number;
  return text;
}

std::string read_text(const Json& json) {
  if (!json.is_string()) refuse_value(json, "text in quotes");
  return json.get<std::string>();
}

std::size_t read_choice(const Json& json, std::span<const std::string_view> choices) {
  const std::string word = read_text(json);
  std::string listed;
  for (std::size_t index = 0; index < choices.size(); ++index) {
    if (equal_ignoring_case(word, choices[index])) return index;
    listed += (index == 0 ? "" : ", ") + std::string(choices[index]);
  }
  const std::vector<std::string> known(choices.begin(), choices.end());
  throw InputError(in_quotes(word) + " is not one of " + listed + "." + did_you_mean(word, known));
}

Value read_value(const Json& json, const Field& field) {
  switch (field.type) {
    case FieldType::Flag:
    case FieldType::Switch: return read_flag(json);
    case FieldType::Number: return read_scalar(json);
    case FieldType::Vector:
    case FieldType::Range: return read_point(json);
    case FieldType::Choice: return std::string(field.choices[read_choice(json, field.choices)]);
    case FieldType::Formula:
    case FieldType::Quantity: return read_formula(json);
    case FieldType::Quantities: return json.is_string() ? Texts{read_text(json)} : read_items(json, read_formula);
    case FieldType::Bodies: return json.is_string() ? Texts{read_text(json)} : read_items(json, read_text);
    case FieldType::Pair:
    case FieldType::Route: return read_items(json, read_end);
    case FieldType::Polyline: return read_items(json, read_point);
    case FieldType::Text:
    case FieldType::Name:
    case FieldType::Color:
    case FieldType::Condition:
    case FieldType::Body:
    case FieldType::Subject: break;
  }
  return read_text(json);
}

Json json_of(const Value& value) { return JsonOf{}(value); }

}  // namespace fb
