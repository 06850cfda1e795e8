#include "io/json_values.h"

#include <array>
#include <cmath>

#include "formula/characters.h"
#include "formula/decimal.h"
#include "formula/input_error.h"
#include "formula/text.h"
#include "io/json_members.h"
#include "model/kinds.h"
#include "model/segments.h"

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

std::string read_reported(const Json& json) { return read_report_entry(json).formula; }

constexpr std::array<std::string_view, 2> turn_words{"anticlockwise", "clockwise"};

Rim read_rim(const Json& json) {
  Members members(json);
  Rim rim;
  std::optional<std::size_t> turn;
  members.read("rim", [&](const Json& member) { rim.body = read_text(member); });
  members.read("turn", [&](const Json& member) { turn = read_choice(member, turn_words); });
  members.read("radius", [&](const Json& member) { rim.radius = read_scalar(member); });
  members.refuse_rest();
  if (rim.body.empty() || !turn) refuse_value(json, R"(a rim such as {"rim": "P", "turn": "clockwise"})");
  rim.turn = static_cast<Turn>(*turn);
  return rim;
}

Marks read_marks(const Json& json) {
  if (!json.is_object()) refuse_value(json, R"(names and points, as in {"tip": [0.5, 0]})");
  Marks marks;
  for (const auto& member : json.get_ref<const Json::object_t&>())
    marks.push_back({member.first, at_place(member.first, [&] { return read_point(member.second); })});
  return marks;
}

Assignments read_assignments(const Json& json) {
  if (!json.is_object()) refuse_value(json, R"(names and formulas, as in {"a": -5})");
  Assignments assignments;
  for (const auto& member : json.get_ref<const Json::object_t&>())
    assignments.push_back({member.first, at_place(member.first, [&] { return read_formula(member.second); })});
  return assignments;
}

PairRule read_pair_rule(const Json& json) {
  Members members(json);
  PairRule rule;
  members.read("between", [&](const Json& pair) {
    if (!pair.is_array() || pair.size() != 2) refuse_value(pair, R"(two names, as in ["A", "B"])");
    rule.first = read_text(pair[0]);
    rule.second = read_text(pair[1]);
  });
  members.read("restitution", [&](const Json& member) { rule.restitution = read_scalar(member); });
  members.read("friction", [&](const Json& friction) {
    if (!friction.is_object()) {
      rule.kinetic_friction = read_scalar(friction);
      return;
    }
    Members both(friction);
    both.read("static", [&](const Json& member) { rule.static_friction = read_scalar(member); });
    both.read("kinetic", [&](const Json& member) { rule.kinetic_friction = read_scalar(member); });
    both.refuse_rest();
  });
  members.read("stick", [&](const Json& member) { rule.sticks = read_flag(member); });
  members.read("collide", [&](const Json& member) { rule.collides = read_flag(member); });
  members.refuse_rest();
  if (rule.first.empty()) throw InputError(R"(It needs "between", with two names.)");
  return rule;
}

Segment read_segment(const Json& json) {
  Members members(json);
  Segment segment;
  for (const SegmentMember& member : segment_members())
    members.read(member.field.key, [&](const Json& number) { segment.*member.number = read_scalar(number); });
  members.refuse_rest();
  return segment;
}

End read_end(const Json& json) {
  if (json.is_string()) return read_text(json);
  if (json.is_object()) return read_rim(json);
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
  Json operator()(const Rim& rim) const {
    Json object{{"rim", rim.body}, {"turn", turn_words.at(static_cast<std::size_t>(rim.turn))}};
    if (rim.radius) object["radius"] = (*this)(*rim.radius);
    return object;
  }
  Json operator()(const Marks& marks) const {
    Json object = Json::object();
    for (const Mark& mark : marks) object[mark.name] = (*this)(mark.offset);
    return object;
  }
  Json operator()(const Assignments& assignments) const {
    Json object = Json::object();
    for (const Assignment& each : assignments) object[each.target] = (*this)(read_scalar(each.formula));
    return object;
  }
  Json operator()(const PairRule& rule) const {
    Json object;
    object["between"] = Json::array({rule.first, rule.second});
    if (rule.restitution) object["restitution"] = (*this)(*rule.restitution);
    if (rule.static_friction) object["friction"]["static"] = (*this)(*rule.static_friction);
    if (rule.kinetic_friction)
      (rule.static_friction ? object["friction"]["kinetic"] : object["friction"]) = (*this)(*rule.kinetic_friction);
    if (rule.sticks) object["stick"] = true;
    if (!rule.collides) object["collide"] = false;
    return object;
  }
  Json operator()(const Segment& segment) const {
    Json object = Json::object();
    for (const SegmentMember& member : segment_members()) {
      if (const std::optional<Scalar>& given = segment.*member.number)
        object[std::string(member.field.key)] = (*this)(*given);
    }
    return object;
  }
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
  if (const std::optional<double> number = read_decimal(text)) return *number;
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

ReportEntry read_report_entry(const Json& json) {
  if (!json.is_object()) return {read_formula(json), ""};
  Members members(json);
  ReportEntry entry;
  members.read("formula", [&](const Json& member) { entry.formula = read_formula(member); });
  members.read("label", [&](const Json& member) { entry.label = read_text(member); });
  members.refuse_rest();
  if (entry.formula.empty()) throw InputError(R"(It needs a "formula".)");
  return entry;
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
    case FieldType::Quantities:
      if (json.is_string()) return Texts{read_text(json)};
      return read_items(json, field.key == settings_key::report.name ? read_reported : read_formula);
    case FieldType::Parameters:
    case FieldType::Elements:
    case FieldType::Bodies: return json.is_string() ? Texts{read_text(json)} : read_items(json, read_text);
    case FieldType::OneEnd: return Ends{read_end(json)};
    case FieldType::AssignmentList: return read_assignments(json);
    case FieldType::Pair:
    case FieldType::Route: return read_items(json, read_end);
    case FieldType::Polyline: return read_items(json, read_point);
    case FieldType::MarkList: return read_marks(json);
    case FieldType::SegmentList: return read_items(json, read_segment);
    case FieldType::PairList: return read_items(json, read_pair_rule);
    case FieldType::Text:
    case FieldType::Name:
    case FieldType::Color:
    case FieldType::Condition:
    case FieldType::Body:
    case FieldType::Track:
    case FieldType::Subject: break;
  }
  return read_text(json);
}

Json json_of(const Value& value) { return JsonOf{}(value); }

Json json_of(const Value& value, const Field& field) {
  const Json json = json_of(value);
  const bool may_stand_alone = field.type == FieldType::OneEnd || field.type == FieldType::Elements;
  return may_stand_alone && json.size() == 1 ? json.front() : json;
}

}  // namespace fb
