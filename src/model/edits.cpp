#include "model/edits.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "formula/expression.h"
#include "formula/reading_names.h"
#include "formula/text.h"
#include "model/parameters.h"

namespace fb {
namespace {

bool holds_names(FieldType type) {
  using enum FieldType;
  return type == Body || type == Subject || type == Track || type == Bodies || type == Elements;
}

/// Of parts, and of marks such as "beam.tip".
using NameSet = std::unordered_set<std::string>;

bool is_among(const std::string& end, const NameSet& names) {
  return names.contains(end) || names.contains(body_in(end));
}

// A part is only ever mentioned with a dot, inside distance() or as a moment; a bare word is a parameter or a local
// variable.
bool quantity_mentions(const std::string& quantity, const NameSet& names) {
  if (const std::optional<ReadingCall> call = reading_call(quantity))
    return call->arguments.size() > 1 && names.contains(call->arguments.front());
  if (std::ranges::count(quantity, '.') == 2 && names.contains(quantity.substr(0, quantity.rfind('.')))) return true;
  for (std::size_t start = 0; start < quantity.size();) {
    const std::string word = quantity.substr(start, quantity.find_first_of(".(,)", start) - start);
    if (word != quantity && names.contains(word) && rename_in_formula(quantity, word, word + "_") != quantity)
      return true;
    start += word.size() + 1;
  }
  return false;
}

bool text_mentions(FieldType type, const std::string& text, const NameSet& names) {
  if (!holds_formulas(type)) return holds_names(type) && is_among(text, names);
  return !text.empty() && std::ranges::any_of(names_in(parse_condition(text)), [&](const Expression& node) {
    return quantity_mentions(node->name, names);
  });
}

bool holds_any_of(const Ends& ends, const NameSet& names) {
  return std::ranges::any_of(ends, [&](const End& end) {
    const auto* name = std::get_if<std::string>(&end);
    return is_among(name != nullptr ? *name : body_at(end), names);
  });
}

bool assignment_mentions(const Assignment& assignment, const NameSet& names) {
  return quantity_mentions(assignment.target, names) || text_mentions(FieldType::Quantity, assignment.formula, names);
}

// A body outlives what it was placed by.
void strike_placing(Part& body, const NameSet& names) {
  using namespace placing_key;
  if (is_among(body.get(on), names) || is_among(body.get(level), names) || holds_any_of(body.get(from), names))
    body.reset_members_of(body_key::position.name);
}

enum class Fate { Survives, Falls };

// Strikes `names` from a part's lists, and says whether the part still makes sense.
Fate strike_names(Part& part, const NameSet& names) {
  if (part.kind().section == Section::Bodies) strike_placing(part, names);
  for (const Field& field : part.kind().fields) {
    const Value* value = part.given(field.key);
    if (const auto* text = std::get_if<std::string>(value)) {
      if (!text_mentions(field.type, *text, names)) continue;
      if (field.key != track_key::carrier.name) return Fate::Falls;
      part.reset(field.key);
    } else if (const auto* ends = std::get_if<Ends>(value)) {
      if (holds_any_of(*ends, names)) return Fate::Falls;
    } else if (const auto* assignments = std::get_if<Assignments>(value)) {
      Assignments kept = *assignments;
      if (std::erase_if(kept, [&](const Assignment& each) { return assignment_mentions(each, names); }) > 0)
        part.set_value(field.key, std::move(kept));
    } else if (const auto* rules = std::get_if<PairRules>(value)) {
      PairRules kept = *rules;
      const auto is_gone = [&](const PairRule& rule) {
        return names.contains(rule.first) || names.contains(rule.second);
      };
      if (std::erase_if(kept, is_gone) > 0) part.set_value(field.key, std::move(kept));
    } else if (const auto* texts = std::get_if<Texts>(value)) {
      Texts kept = *texts;
      if (std::erase_if(kept, [&](const std::string& item) { return text_mentions(field.type, item, names); }) == 0) {
        continue;
      }
      // An empty list of bodies means none, but an absent one means all.
      if (!kept.empty() || field.type == FieldType::Bodies) {
        part.set_value(field.key, std::move(kept));
      } else if (field.need == Need::Required) {
        return Fate::Falls;
      } else {
        part.reset(field.key);
      }
    }
  }
  return Fate::Survives;
}

void replace_in_lists(Value& value, const std::string& from, const std::string& to) {
  const auto replace = [&](std::string& name) {
    if (name == from || body_in(name) == from) name.replace(0, from.size(), to);
  };
  if (auto* ends = std::get_if<Ends>(&value)) {
    for (End& end : *ends) {
      if (auto* name = std::get_if<std::string>(&end)) replace(*name);
      if (auto* rim = std::get_if<Rim>(&end)) replace(rim->body);
    }
  }
  if (auto* rules = std::get_if<PairRules>(&value)) {
    for (PairRule& rule : *rules) {
      replace(rule.first);
      replace(rule.second);
    }
  }
}

void replace_name(Part& part, const std::string& from, const std::string& to) {
  const NameSet renamed{from};
  for (const Field& field : part.kind().fields) {
    const Value* given = part.given(field.key);
    if (given == nullptr) continue;
    const auto replace = [&](std::string& text) {
      if (!text_mentions(field.type, text, renamed)) return;
      text = holds_formulas(field.type) ? rename_in_formula(text, from, to) : to + text.substr(from.size());
    };
    Value value = *given;
    if (auto* text = std::get_if<std::string>(&value)) replace(*text);
    if (auto* texts = std::get_if<Texts>(&value)) std::ranges::for_each(*texts, replace);
    if (auto* assignments = std::get_if<Assignments>(&value)) {
      for (Assignment& each : *assignments) {
        replace(each.target);
        replace(each.formula);
      }
    }
    replace_in_lists(value, from, to);
    if (value != *given) part.set_value(field.key, std::move(value));  // Untouched parts stay shared with undo.
  }
}

void replace_everywhere(World& world, const std::string& from, const std::string& to) {
  const Texts report = world.settings.get(settings_key::report);
  replace_name(world.settings, from, to);
  keep_report_labels(world, report);
  for (const Section section : list_sections) {
    for (Part& part : world.list(section)) replace_name(part, from, to);
  }
}

void remove_dependents(World& world, NameSet gone) {
  // In waves, each one pass over the world: a body takes its springs along, and they their graphs.
  for (gone.erase(""); !gone.empty(); gone.erase("")) {
    const NameSet names = std::exchange(gone, {});
    strike_names(world.settings, names);
    for (const Section section : list_sections) {
      std::vector<Part> kept;
      for (Part& part : world.list(section)) {
        if (strike_names(part, names) == Fate::Survives) {
          kept.push_back(part);
        } else {
          gone.insert(part.name());
        }
      }
      world.list(section) = std::move(kept);
    }
  }
}

void copy_field(Part& to, const Part& from, std::string_view key) {
  const Value* value = from.given(key);
  const Value* present = to.given(key);
  if (value == nullptr) {
    if (present != nullptr) to.reset(key);
  } else if (present == nullptr || *present != *value) {
    to.set_value(key, *value);
  }
}

}  // namespace

bool acts_on(const Part& track, const Part& body) {
  if (const Texts* listed = track.find(track_key::bodies)) return std::ranges::count(*listed, body.name()) > 0;
  return !is_wire(track) || (body.get(placing_key::on) == track.name() && !body.has(placing_key::level));
}

PartRef add_part(World& world, Part part) {
  const Section section = part.kind().section;
  world.list(section).push_back(std::move(part));
  name_unnamed_parts(world);
  return {section, world.list(section).size() - 1};
}

void remove_part(World& world, PartRef ref) {
  NameSet gone{world.part(ref).name()};
  std::vector<Part>& list = world.list(ref.section);
  list.erase(list.begin() + static_cast<std::ptrdiff_t>(ref.index));
  remove_dependents(world, std::move(gone));
}

void rename_part(World& world, PartRef ref, const std::string& name) {
  const std::string old_name = world.part(ref).name();
  if (name == old_name) return;
  if (name.empty() && std::ranges::count(moment_sections, ref.section) > 0) {
    world.part(ref).reset(key::name.name);
    return remove_dependents(world, {old_name});
  }
  if (!is_valid_name(name))
    throw InputError("a name is made of letters, digits and _, and does not start with a digit");
  if (world.find(name)) throw InputError("the name \"" + name + "\" is taken");
  if (!old_name.empty()) replace_everywhere(world, old_name, name);
  world.part(ref).set(key::name, name);
}

void set_marks(World& world, std::size_t body, const Marks& marks) {
  const Marks before = world.bodies.at(body).get(body_key::marks);
  const std::string prefix = world.bodies[body].name() + ".";
  NameSet gone;
  for (std::size_t index = 0; index < before.size(); ++index) {
    const std::string& name = before[index].name;
    if (std::ranges::count(marks, name, &Mark::name) > 0) continue;
    if (marks.size() != before.size()) {
      gone.insert(prefix + name);
    } else if (is_valid_name(marks[index].name)) {
      replace_everywhere(world, prefix + name, prefix + marks[index].name);
    }
  }
  remove_dependents(world, std::move(gone));
  world.bodies[body].set(body_key::marks, marks);
  if (marks.empty()) world.bodies[body].reset(body_key::marks.name);
}

Key<Ends> key_of_ends(const Part& part) {
  if (part.has(key::at)) return key::at;
  return part.has(key::through) ? key::through : key::between;
}

Ends ends_of(const Part& part) { return part.get(key_of_ends(part)); }

bool is_tied_to(const Part& part, const std::string& body) {
  return std::ranges::count(ends_of(part), body, body_at) > 0;
}

void move_body(World& world, std::size_t body, Vec2 position) {
  Part& moved = world.bodies.at(body).set(body_key::position, to_point(position));
  for (Part& constraint : world.constraints) {
    if (!is_tied_to(constraint, moved.name()) || !constraint.has(key::length)) continue;
    if (!varies(world, *constraint.kind().field(key::length.name), constraint.get(key::length)))
      constraint.reset(key::length.name);
  }
}

void set_velocity(World& world, std::size_t body, Vec2 velocity) {
  world.bodies.at(body).set(body_key::velocity, to_point(velocity));
}

void move_anchor(World& world, PartRef link, std::size_t end, Vec2 position) {
  Part& part = world.part(link);
  if (part.has(key::anchor)) {
    const ParameterValues parameters(world);
    const Vec2 axis = parameters.evaluate(part, key::tip) - parameters.evaluate(part, key::anchor);
    part.set(key::anchor, to_point(position)).set(key::tip, to_point(position + axis));
    return;
  }
  Ends ends = ends_of(part);
  ends.at(end) = to_point(position);
  part.set(key_of_ends(part), std::move(ends));
  if (part.has(key::length)) part.reset(key::length.name);
}

void restore_start(World& world, const World& earlier) {
  copy_field(world.settings, earlier.settings, settings_key::time.name);
  copy_field(world.settings, earlier.settings, settings_key::start.name);
  for (const Section section : named_sections) {
    std::unordered_map<std::string_view, const Part*> twins;
    for (const Part& part : earlier.list(section)) twins.emplace(part.name(), &part);
    for (Part& part : world.list(section)) {
      const auto twin = twins.find(part.name());
      if (twin == twins.end() || &twin->second->kind() != &part.kind()) continue;
      for (const Field& field : part.kind().fields) {
        const std::string_view owner = owner_of(field.key);
        if (owner == body_key::position.name || owner == body_key::velocity.name)
          copy_field(part, *twin->second, field.key);
      }
      for (const std::string_view key :
           {body_key::position.name, body_key::velocity.name, body_key::angle.name, body_key::omega.name,
            key::length.name, track_key::carrier_position.name, track_key::carrier_angle.name}) {
        // The length of a beam and the formula of a motor are no part of the start.
        const bool is_design = section == Section::Bodies
                                   ? key == key::length.name
                                   : section == Section::Constraints && key == body_key::angle.name;
        if (!is_design) copy_field(part, *twin->second, key);
      }
    }
  }
}

}  // namespace fb
