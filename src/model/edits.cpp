#include "model/edits.h"

#include <algorithm>
#include <utility>

#include "formula/expression.h"
#include "formula/text.h"
#include "model/parameters.h"

namespace fb {
namespace {

bool holds_formulas(FieldType type) {
  return type == FieldType::Formula || type == FieldType::Quantity || type == FieldType::Condition ||
         type == FieldType::Quantities;
}

bool holds_names(FieldType type) {
  return type == FieldType::Body || type == FieldType::Subject || type == FieldType::Bodies;
}

// A part is only ever mentioned with a dot or inside distance(); a bare word is a parameter or a local variable.
bool formula_mentions(const std::string& formula, const std::string& name) {
  return std::ranges::any_of(names_in(parse_condition(formula)), [&](const Expression& node) {
    return node->name != name && rename_in_formula(node->name, name, name + "_") != node->name;
  });
}

bool text_mentions(FieldType type, const std::string& text, const std::string& name) {
  if (holds_formulas(type)) return !text.empty() && formula_mentions(text, name);
  return holds_names(type) && text == name;
}

enum class Fate { Survives, Falls };

// Strikes `name` from a part's lists, and says whether the part still makes sense.
Fate strike_name(Part& part, const std::string& name) {
  if (is_tied_to(part, name)) return Fate::Falls;
  for (const Field& field : part.kind().fields) {
    const Value* value = part.given(field.key);
    if (const auto* text = std::get_if<std::string>(value)) {
      if (text_mentions(field.type, *text, name)) return Fate::Falls;
    } else if (const auto* texts = std::get_if<Texts>(value)) {
      Texts kept = *texts;
      if (std::erase_if(kept, [&](const std::string& item) { return text_mentions(field.type, item, name); }) == 0) {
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

void replace_name(Part& part, const std::string& from, const std::string& to) {
  for (const Field& field : part.kind().fields) {
    const Value* given = part.given(field.key);
    if (given == nullptr) continue;
    const auto replace = [&](std::string& text) {
      if (!text_mentions(field.type, text, from)) return;
      text = holds_formulas(field.type) ? rename_in_formula(text, from, to) : to;
    };
    Value value = *given;
    if (auto* text = std::get_if<std::string>(&value)) replace(*text);
    if (auto* texts = std::get_if<Texts>(&value)) std::ranges::for_each(*texts, replace);
    if (auto* ends = std::get_if<Ends>(&value)) std::ranges::replace(*ends, End(from), End(to));
    part.set_value(field.key, std::move(value));
  }
}

void copy_field(Part& to, const Part& from, std::string_view key) {
  if (to.kind().field(key) == nullptr) return;
  if (const Value* value = from.given(key)) {
    to.set_value(key, *value);
  } else {
    to.reset(key);
  }
}

}  // namespace

PartRef add_part(World& world, Part part) {
  const Section section = part.kind().section;
  world.list(section).push_back(std::move(part));
  name_unnamed_parts(world);
  return {section, world.list(section).size() - 1};
}

void remove_part(World& world, PartRef ref) {
  Texts gone{world.part(ref).name()};
  std::vector<Part>& list = world.list(ref.section);
  list.erase(list.begin() + static_cast<std::ptrdiff_t>(ref.index));
  while (!gone.empty()) {
    const std::string name = std::move(gone.back());
    gone.pop_back();
    if (name.empty()) continue;
    strike_name(world.settings, name);
    for (const Section section : list_sections) {
      std::vector<Part> kept;
      for (Part& part : world.list(section)) {
        if (strike_name(part, name) == Fate::Survives) {
          kept.push_back(part);
        } else {
          gone.push_back(part.name());
        }
      }
      world.list(section) = std::move(kept);
    }
  }
}

void rename_part(World& world, PartRef ref, const std::string& name) {
  const std::string old_name = world.part(ref).name();
  if (name == old_name) return;
  if (!is_valid_name(name))
    throw InputError("a name is made of letters, digits and _, and does not start with a digit");
  if (world.find(name)) throw InputError("the name \"" + name + "\" is taken");
  replace_name(world.settings, old_name, name);
  for (const Section section : list_sections) {
    for (Part& part : world.list(section)) replace_name(part, old_name, name);
  }
  world.part(ref).set(key::name, name);
}

Ends ends_of(const Part& part) { return part.get(part.has(key::through) ? key::through : key::between); }

bool is_tied_to(const Part& part, const std::string& body) { return std::ranges::count(ends_of(part), End(body)) > 0; }

void move_body(World& world, std::size_t body, Vec2 position) {
  Part& moved = world.bodies.at(body).set(body_key::position, to_point(position));
  for (Part& constraint : world.constraints) {
    if (is_tied_to(constraint, moved.name())) constraint.reset(key::length.name);
  }
}

void set_velocity(World& world, std::size_t body, Vec2 velocity) {
  world.bodies.at(body).set(body_key::velocity, to_point(velocity));
}

void move_anchor(World& world, PartRef link, std::size_t end, Vec2 position) {
  Part& part = world.part(link);
  if (part.has(key::anchor)) {
    const ParameterValues parameters(world);
    const Vec2 axis = parameters.evaluate(part.get(key::tip)) - parameters.evaluate(part.get(key::anchor));
    part.set(key::anchor, to_point(position)).set(key::tip, to_point(position + axis));
    return;
  }
  Ends ends = ends_of(part);
  ends.at(end) = to_point(position);
  part.set(part.has(key::through) ? key::through : key::between, std::move(ends));
  if (part.has(key::length)) part.reset(key::length.name);
}

void restore_start(World& world, const World& earlier) {
  copy_field(world.settings, earlier.settings, settings_key::time.name);
  for (const Section section : named_sections) {
    for (Part& part : world.list(section)) {
      const std::optional<PartRef> twin = earlier.find(part.name());
      if (!twin || &earlier.part(*twin).kind() != &part.kind()) continue;
      for (const std::string_view key : {body_key::position.name, body_key::velocity.name, key::length.name}) {
        copy_field(part, earlier.part(*twin), key);
      }
    }
  }
}

}  // namespace fb
