#include <algorithm>
#include <cmath>

#include "compile/compile.h"
#include "elements/catalog.h"
#include "formula/input_error.h"
#include "formula/text.h"
#include "io/files.h"
#include "io/json_members.h"
#include "io/world_file.h"
#include "io/world_format.h"
#include "model/size_limit.h"
#include "model/version.h"

namespace fb {
namespace {

enum class UnknownKeys { Refuse, Keep };

// Reads the fields whose keys start with `prefix`, and returns the unknown members that are kept.
Json::object_t read_fields(Part& part, Members& members, const std::string& prefix, UnknownKeys unknown) {
  Json::object_t kept;
  for (const Field& field : part.kind().fields) {
    if (!field.key.starts_with(prefix)) continue;
    const std::string_view below = field.key.substr(prefix.size());
    const std::string_view key = below.substr(0, below.find('.'));
    members.read(key, [&](const Json& json) {
      const Field* own = part.kind().field(prefix + std::string(key));
      const bool has_members =
          own != nullptr && (own->type == FieldType::Switch || own->key == settings_key::collision_friction.name ||
                             own->key == body_key::position.name || own->key == body_key::velocity.name);
      if (own != nullptr && !(has_members && json.is_object())) {
        part.set_value(own->key, read_value(json, *own));
        return;
      }
      if (own == nullptr && !json.is_object()) {
        refuse_value(json,
                     "keys and values in curly brackets, such as {" + in_quotes(below.substr(key.size() + 1)) + ": …}");
      }
      Members inner(json);
      if (own != nullptr && own->type == FieldType::Switch) part.set_value(own->key, true);
      if (own != nullptr && own->type == FieldType::Number)
        inner.read(own_member, [&](const Json& number) { part.set_value(own->key, read_scalar(number)); });
      Json::object_t rest = read_fields(part, inner, prefix + std::string(key) + ".", unknown);
      if (!rest.empty()) kept.emplace(std::string(key), std::move(rest));
    });
  }
  if (unknown == UnknownKeys::Refuse) members.refuse_rest();
  members.move_rest_to(kept);
  return kept;
}

const Descriptor& read_kind(Section section, Members& members) {
  const std::vector<const Descriptor*> kinds = kinds_in(section);
  if (!has_types(section)) return *kinds.front();
  std::vector<std::string_view> types(kinds.size());
  std::ranges::transform(kinds, types.begin(), &Descriptor::key);
  const Json* type = members.take("type");
  if (type != nullptr) return *kinds[at_place("type", [&] { return read_choice(*type, types); })];
  if (section == Section::Graphs) return plot_kind();
  throw InputError("It needs a \"type\", such as " + in_quotes(types.front()) + "." + members.slip_for("type"));
}

void read_part(World& world, Section section, const Json& json) {
  std::vector<Part>& parts = world.list(section);
  const PartRef ref{section, parts.size()};
  const std::string position = std::string(section_key(section)) + ", item " + std::to_string(ref.index + 1);
  Members members = at_place(position, [&] { return Members(json); });
  parts.emplace_back(at_place(position, [&]() -> const Descriptor& { return read_kind(section, members); }));
  try {
    read_fields(parts.back(), members, "", UnknownKeys::Refuse);
  } catch (const InputError& error) {
    throw error.within(place_of(world, ref));
  }
}

void read_parts(World& world, Section section, const Json& json) {
  at_place(std::string(section_key(section)), [&] {
    if (!json.is_array()) refuse_value(json, "a list in square brackets");
  });
  check_list_size(section, json.size());
  for (const Json& item : json) read_part(world, section, item);
}

Parameter read_parameter(const std::string& name, const Json& json, int version) {
  if (!json.is_object()) return {name, read_scalar(json)};
  Members members(json);
  std::optional<Scalar> value;
  Parameter parameter{name};
  members.read("value", [&](const Json& member) { value = read_scalar(member); });
  members.read("min", [&](const Json& member) { parameter.min = read_scalar(member); });
  members.read("max", [&](const Json& member) { parameter.max = read_scalar(member); });
  members.read("step", [&](const Json& member) { parameter.step = read_scalar(member); });
  members.read("unit", [&](const Json& member) { parameter.unit = read_text(member); });
  if (version == 1 && !parameter.unit.empty()) parameter.role = UnitRole::Label;
  members.read("label", [&](const Json& member) {
    if (!parameter.unit.empty()) throw InputError("A parameter has a unit or a label, not both.");
    parameter.unit = read_text(member);
    parameter.role = UnitRole::Label;
  });
  members.refuse_rest();
  if (!value) throw InputError("It needs a \"value\".");
  parameter.value = *value;
  return parameter;
}

void read_parameters(World& world, const Json& json) {
  if (!json.is_object()) at_place("parameters", [&] { refuse_value(json, "names and values, as in {\"m\": 2}"); });
  for (const auto& member : json.get_ref<const Json::object_t&>()) {
    world.parameters.push_back(at_place("parameter " + member.first,
                                        [&] { return read_parameter(member.first, member.second, world.version); }));
  }
}

void read_view(World& world, const Json& json) {
  Members members(json);
  for (const auto& [key, value] : read_fields(world.view, members, "", UnknownKeys::Keep)) {
    world.unknown_view_keys[key] = one_line(value);
  }
}

int read_version(Members& members) {
  const Json* json = members.take("freebody");
  if (json == nullptr)
    throw InputError("This is not a Freebody world: it lacks the key \"freebody\": 1." + members.slip_for("freebody"));
  return at_place("freebody", [&] {
    const Scalar version = read_scalar(*json);
    const double* number = std::get_if<double>(&version);
    if (number != nullptr && *number > newest_version) {
      throw InputError("The file is in format " + exact_text(*number) + ", from a newer release of Freebody.");
    }
    if (number == nullptr || *number < 1 || *number != std::floor(*number))
      refuse_value(*json, "the format version, 1 or 2");
    return static_cast<int>(*number);
  });
}

void read_report_labels(World& world, const Json& report) {
  if (!report.is_array()) return;
  for (const Json& item : report) {
    const ReportEntry entry = read_report_entry(item);
    if (!entry.label.empty() && world.report_labels.emplace(entry.formula, entry.label).first->second != entry.label)
      throw InputError(in_quotes(entry.formula) + " has two labels.");
  }
}

World read_world(const Json& json) {
  Members members(json);
  World world{.version = read_version(members)};
  if (const Json* parameters = members.take("parameters")) read_parameters(world, *parameters);
  for (const Section section : list_sections) {
    if (const Json* parts = members.take(section_key(section))) read_parts(world, section, *parts);
  }
  members.read("view", [&](const Json& view) { read_view(world, view); });
  read_fields(world.settings, members, "", UnknownKeys::Refuse);
  Members(json).read(settings_key::report.name, [&](const Json& report) { read_report_labels(world, report); });
  return world;
}

}  // namespace

World parse_world(std::string_view bytes) {
  World world = read_world(parse_json(bytes));
  name_unnamed_parts(world);
  compile(world);
  return world;
}

World parse_world_file(std::string_view bytes, const std::filesystem::path& path) {
  return at_place(path_text(path), [&] { return parse_world(bytes); });
}

World load_world(const std::filesystem::path& path) { return parse_world_file(read_file(path), path); }

}  // namespace fb
