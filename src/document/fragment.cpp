#include "document/fragment.h"

#include <QCoreApplication>
#include <algorithm>
#include <set>

#include "compile/compile.h"
#include "document/placing_edits.h"
#include "document/round_numbers.h"
#include "formula/text.h"
#include "model/edits.h"
#include "model/parameters.h"

namespace fb {
namespace {

constexpr std::size_t most_parts_pasted = 300;

std::set<std::string> bodies_named_by(const Part& part) {
  if (part.kind().section == Section::Bodies) return {part.name()};
  const Texts held = part.get(track_key::bodies);
  std::set<std::string> names(held.begin(), held.end());
  for (const Key<std::string> key : {key::body, key::base, track_key::carrier}) names.insert(body_in(part.get(key)));
  for (const End& end : ends_of(part)) names.insert(body_at(end));
  names.erase("");
  return names;
}

void drop_unused_parameters(World& fragment) {
  for (std::size_t index = 0; index < fragment.parameters.size();) {
    World without = fragment;
    without.parameters.erase(without.parameters.begin() + static_cast<std::ptrdiff_t>(index));
    // One that hides a constant is never missed, but the value would change.
    const std::string& name = fragment.parameters[index].name;
    if (name == "e" || name == "G" || !compiles(without)) {
      ++index;
    } else {
      fragment = std::move(without);
      index = 0;
    }
  }
}

std::string plus_text(const std::string& formula, double offset) {
  if (offset == 0) return formula;
  const bool binds_loosely = formula.find_first_of("?<>=&|≤≥≠") != std::string::npos;
  return (binds_loosely ? "(" + formula + ")" : formula) + (offset < 0 ? " - " : " + ") +
         rounded_text(std::abs(offset), 14);
}

Scalar plus_offset(const Scalar& value, double offset) {
  if (const auto* formula = std::get_if<std::string>(&value)) {
    const std::optional<Amount> amount = offset != 0 ? amount_in(*formula) : std::nullopt;
    return plus_text(amount && amount->unit.dimension == dimension::length ? amount->bracketed() : *formula, offset);
  }
  return offset == 0 ? value : Scalar(without_rounding_error(std::get<double>(value) + offset));
}

void shift_point(Point& point, Vec2 offset) {
  point = {plus_offset(point.x, offset.x), plus_offset(point.y, offset.y)};
}

void shift_formulas(Part& part, Key<std::string> x, Key<std::string> y, Vec2 offset) {
  if (part.has(x)) part.set(x, plus_text(part.get(x), offset.x));
  if (part.has(y)) part.set(y, plus_text(part.get(y), offset.y));
}

void shift_curve(Part& track, Vec2 offset) {
  using namespace track_key;
  if (track.has(y) && !track.has(x) && offset.x != 0) {
    track.set(y, rename_in_formula(track.get(y), "x", "(" + plus_text("x", -offset.x) + ")"));
    if (track.has(range)) {
      Point span = track.get(range);
      shift_point(span, {offset.x, offset.x});
      track.set(range, span);
    }
  }
  shift_formulas(track, x, y, offset);
}

// A body goes along with what it is placed by.
void shift_placing(Part& body, Vec2 offset) {
  using namespace placing_key;
  if (body.has(x)) body.set(x, plus_offset(body.get(x), offset.x));
  if (body.has(y)) body.set(y, plus_offset(body.get(y), offset.y));
  Ends ends = body.get(from);
  Point* point = ends.empty() ? nullptr : std::get_if<Point>(&ends.front());
  if (point == nullptr) return;
  shift_point(*point, offset);
  body.set(from, ends);
}

void shift_part(Part& part, Vec2 offset) {
  if (part.has_members_of(body_key::position.name)) return shift_placing(part, offset);
  for (const Field& field : part.kind().fields) {
    const Value* found = part.value(field.key);
    // A body's own frame moves with it. A polygon with no position is where its points are.
    const bool is_placed_by_points = part.has(body_key::points) && !part.has(body_key::position);
    const std::string_view placed_by = is_placed_by_points ? body_key::points.name : body_key::position.name;
    if (found == nullptr || (part.kind().section == Section::Bodies && field.key != placed_by)) continue;
    if (field.key == track_key::arc_center.name && !part.has_members_of("arc")) continue;
    if (field.key == track_key::origin.name && !part.has(track_key::segments)) continue;
    Value value = *found;
    if (field.type == FieldType::Vector && field.unit == dimension::length) shift_point(std::get<Point>(value), offset);
    if (auto* points = std::get_if<Points>(&value)) {
      for (Point& point : *points) shift_point(point, offset);
    }
    if (auto* ends = std::get_if<Ends>(&value)) {
      for (End& end : *ends) {
        if (auto* point = std::get_if<Point>(&end)) shift_point(*point, offset);
      }
    }
    if (value != *found) part.set_value(field.key, std::move(value));
  }
  if (part.kind().section == Section::Bodies) shift_formulas(part, body_key::path_x, body_key::path_y, offset);
  if (part.kind().section == Section::Tracks) shift_curve(part, offset);
}

// "ball" and "ball2" both go on to "ball3".
std::string free_name(const World& world, const World& fragment, const std::string& name) {
  const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  for (int number = 2;; ++number) {
    std::string candidate = stem + std::to_string(number);
    if (!world.find(candidate) && !fragment.find(candidate) && !is_reserved_name(candidate)) return candidate;
  }
}

}  // namespace

bool compiles(const World& world) {
  try {
    compile(world);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

World fragment_of(const World& world, std::optional<PartRef> part) {
  if (!part || std::ranges::count(named_sections, part->section) == 0) return world;
  const std::set<std::string> bodies = bodies_named_by(world.part(*part));
  World fragment{.parameters = world.parameters};
  for (const Part& body : world.bodies) {
    if (bodies.contains(body.name())) fragment.bodies.push_back(body);
  }
  for (Part& body : fragment.bodies) body.reset_members_of(body_key::position.name);
  keep_what_placings_gave(fragment, *compile(world));
  if (part->section == Section::Tracks) fragment.tracks.push_back(world.part(*part));
  for (const Section section : {Section::Forces, Section::Constraints, Section::Annotations}) {
    for (const Part& other : world.list(section)) {
      const std::set<std::string> needed = bodies_named_by(other);
      if (&other != &world.part(*part) && (needed.empty() || !std::ranges::includes(bodies, needed))) continue;
      fragment.list(section).push_back(other);
      // Its formula may follow a body that stays behind.
      if (!compiles(fragment)) fragment.list(section).pop_back();
    }
  }
  drop_unused_parameters(fragment);
  return fragment;
}

void shift_parts(World& fragment, Vec2 offset) {
  for (const Section section : named_sections) {
    for (Part& part : fragment.list(section)) shift_part(part, offset);
  }
}

void free_part_names(const World& world, World& fragment) {
  for (const Section section : list_sections) {
    for (std::size_t index = 0; index < fragment.list(section).size(); ++index) {
      const std::string name = fragment.list(section)[index].name();
      if (!world.find(name)) continue;
      rename_part(fragment, {section, index}, free_name(world, fragment, name));
      if (section == Section::Bodies) fragment.bodies[index].reset(body_key::color.name);
    }
  }
}

PartRef paste_fragment(World& world, World fragment, const BodyColorer& give_color) {
  std::size_t count = 0;
  for (const Section section : named_sections) count += fragment.list(section).size();
  if (count == 0) throw InputError(QCoreApplication::translate("Paste", "There is nothing to paste.").toStdString());
  if (count > most_parts_pasted) {
    const QString cause =
        QCoreApplication::translate("Paste", "At most %1 parts can be pasted at once, and these are %2.");
    throw InputError(cause.arg(most_parts_pasted).arg(count).toStdString());
  }
  free_part_names(world, fragment);
  for (const Parameter& parameter : fragment.parameters) {
    if (std::ranges::count(world.parameters, parameter.name, &Parameter::name) == 0)
      world.parameters.push_back(parameter);
  }
  std::optional<PartRef> first;
  for (const Section section : list_sections) {
    for (Part& part : fragment.list(section)) {
      if (section == Section::Bodies) give_color(world, part);
      first = first.value_or(PartRef{section, world.list(section).size()});
      world.list(section).push_back(part);
    }
  }
  return first.value_or(PartRef{});
}

}  // namespace fb
