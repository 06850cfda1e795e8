#include <algorithm>

#include "formula/characters.h"
#include "formula/input_error.h"
#include "io/files.h"
#include "io/json_values.h"
#include "io/world_file.h"
#include "io/world_format.h"
#include "model/lesson_kinds.h"
#include "model/version.h"

namespace fb {
namespace {

// The members of a switch that is off have no effect, and a file has no place for them.
bool is_switched_off(const Part& part, std::string_view key) {
  const std::size_t dot = key.find('.');
  if (dot == std::string_view::npos) return false;
  const Field* owner = part.kind().field(key.substr(0, dot));
  return owner != nullptr && owner->type == FieldType::Switch && !part.get(Key<bool>{owner->key});
}

Json& member_at(Json& object, std::string_view dotted_key) {
  if (object.is_number() || object.is_string()) object = Json{{own_member, object}};
  if (!object.is_object()) object = Json::object();  // A switch with members is their object.
  const std::size_t dot = dotted_key.find('.');
  Json& member = object[std::string(dotted_key.substr(0, dot))];
  return dot == std::string_view::npos ? member : member_at(member, dotted_key.substr(dot + 1));
}

Json part_json(const Part& part) {
  const Descriptor& kind = part.kind();
  Json object = Json::object();
  if (has_types(kind.section) && &kind != &plot_kind()) object["type"] = kind.key;
  for (const Field& field : kind.fields) {
    const Value* value = part.given(field.key);
    if (value == nullptr || is_switched_off(part, field.key)) continue;
    Json& member = member_at(object, field.key);
    if (member.is_null()) member = json_of(*value, field);
    if ((field.key == settings_key::collisions.name || field.key == lesson_key::lesson.name) && member == true)
      member = Json::object();
  }
  return object;
}

// In version 1 every unit is a label.
Json parameter_json(const Parameter& parameter, int version) {
  if (!parameter.min && !parameter.max && parameter.unit.empty()) return json_of(parameter.value);
  Json object;
  object["value"] = json_of(parameter.value);
  if (parameter.min) object["min"] = json_of(*parameter.min);
  if (parameter.max) object["max"] = json_of(*parameter.max);
  if (parameter.step) object["step"] = json_of(*parameter.step);
  if (!parameter.unit.empty())
    object[version > 1 && parameter.role == UnitRole::Label ? "label" : "unit"] = parameter.unit;
  return object;
}

Json settings_json(const World& world) {
  Json settings = part_json(world.settings);
  const Texts report = world.settings.get(settings_key::report);
  for (std::size_t index = 0; index < report.size(); ++index) {
    if (const auto label = world.report_labels.find(report[index]); label != world.report_labels.end())
      settings[std::string(settings_key::report.name)][index] = {{"label", label->second}, {"formula", label->first}};
  }
  return settings;
}

Json view_json(const World& world) {
  Json view = part_json(world.view);
  auto& members = view.get_ref<Json::object_t&>();
  const Json known = view;
  for (const auto& [key, text] : world.unknown_view_keys) {
    Json value = parse_json(text);
    if (!known.contains(key)) {
      members.emplace_back(key, std::move(value));
    } else if (known[key].is_object() && value.is_object()) {
      view[key].update(value, true);
    }
  }
  return view;
}

std::string entry_text(std::string_view key, const std::string& value) { return one_line(key) + ": " + value; }

std::string block_text(char opening, const std::vector<std::string>& lines, char closing, const std::string& indent) {
  std::string text(1, opening);
  for (const std::string& line : lines) text.append(text.size() > 1 ? ",\n  " : "\n  ").append(indent).append(line);
  return text + "\n" + indent + closing;
}

// On one line if they fit, else on a line each.
std::string parameters_text(const std::vector<Parameter>& parameters, int version) {
  constexpr std::size_t widest_line = 100;
  std::vector<std::string> lines;
  std::string together;
  for (const Parameter& parameter : parameters) {
    lines.push_back(entry_text(parameter.name, one_line(parameter_json(parameter, version))));
    together += (together.empty() ? "" : ", ") + lines.back();
  }
  return character_count(together) <= widest_line ? "{" + together + "}" : block_text('{', lines, '}', "  ");
}

std::string parts_text(const std::vector<Part>& parts) {
  std::vector<std::string> lines(parts.size());
  std::ranges::transform(parts, lines.begin(), [](const Part& part) { return one_line(part_json(part)); });
  return block_text('[', lines, ']', "  ");
}

}  // namespace

std::string world_text(const World& world) {
  const int version = version_of(world);
  std::vector<std::string> lines{entry_text("freebody", std::to_string(version))};
  const Json settings = settings_json(world);
  for (const auto& [key, value] : settings.get_ref<const Json::object_t&>()) {
    lines.push_back(entry_text(key, one_line(value)));
  }
  if (!world.parameters.empty()) lines.push_back(entry_text("parameters", parameters_text(world.parameters, version)));
  for (const Section section : list_sections) {
    if (!world.list(section).empty())
      lines.push_back(entry_text(section_key(section), parts_text(world.list(section))));
  }
  if (const Json view = view_json(world); !view.empty()) lines.push_back(entry_text("view", one_line(view)));
  return block_text('{', lines, '}', "") + "\n";
}

std::string world_file_text(const World& world, const std::filesystem::path& path) {
  std::string text = at_place(path_text(path), [&] { return world_text(world); });
  if (text.size() > max_file_bytes) {
    throw InputError("The world is too large for a file that could be opened again. Remove some of it.")
        .within(path_text(path));
  }
  return text;
}

void save_world(const World& world, const std::filesystem::path& path) {
  write_file(path, world_file_text(world, path));
}

}  // namespace fb
