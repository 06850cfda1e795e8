#include "model/world.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace fb {
namespace {

// A, B, …, Z, A2, B2, ….
std::string body_name(std::size_t ordinal) {
  constexpr std::size_t letters = 26;
  const std::string letter(1, static_cast<char>('A' + ordinal % letters));
  return ordinal < letters ? letter : letter + std::to_string(ordinal / letters + 1);
}

}  // namespace

const std::vector<Part>& World::list(Section section) const {
  switch (section) {
    case Section::Bodies: return bodies;
    case Section::Forces: return forces;
    case Section::Constraints: return constraints;
    case Section::Tracks: return tracks;
    case Section::Halts: return halts;
    case Section::Actions: return actions;
    case Section::Graphs: return graphs;
    case Section::Annotations: return annotations;
    case Section::Questions: return questions;
    case Section::Settings:
    case Section::View: break;
  }
  throw std::logic_error("the section is not a list");
}

std::vector<Part>& World::list(Section section) {
  return const_cast<std::vector<Part>&>(std::as_const(*this).list(section));
}

const Part& World::part(PartRef ref) const {
  if (ref.section == Section::Settings) return settings;
  if (ref.section == Section::View) return view;
  return list(ref.section).at(ref.index);
}

Part& World::part(PartRef ref) { return const_cast<Part&>(std::as_const(*this).part(ref)); }

std::optional<PartRef> World::find(std::string_view name) const {
  if (name.empty()) return std::nullopt;
  for (const Section section : list_sections) {
    const std::vector<Part>& parts = list(section);
    for (std::size_t index = 0; index < parts.size(); ++index) {
      if (parts[index].name() == name) return PartRef{section, index};
    }
  }
  return std::nullopt;
}

UnitSystem World::units() const {
  return settings.get(settings_key::units) == "astronomical" ? UnitSystem::Astronomical : UnitSystem::Si;
}

std::string_view section_key(Section section) {
  constexpr std::array keys{"bodies", "forces",      "constraints", "tracks", "halts", "actions",
                            "graphs", "annotations", "questions",   "world",  "view"};
  return keys.at(static_cast<std::size_t>(section));
}

std::string place_of(const World& world, PartRef ref) {
  if (ref.section == Section::Settings || ref.section == Section::View) return std::string(section_key(ref.section));
  const Part& part = world.part(ref);
  const std::string kind(ref.section == Section::Graphs ? "graph" : part.kind().key);
  return kind + " " + (part.name().empty() ? std::to_string(ref.index + 1) : part.name());
}

void keep_report_labels(World& world, const Texts& before) {
  const Texts now = world.settings.get(settings_key::report);
  const std::map<std::string, std::string> labels = std::exchange(world.report_labels, {});
  for (std::size_t index = 0; index < before.size(); ++index) {
    if (const auto label = labels.find(before[index]); label != labels.end())
      world.report_labels[now.at(index)] = label->second;
  }
}

// No two names that it makes are alike, so only those that were given can be in the way.
void name_unnamed_parts(World& world) {
  const auto is_unnamed = [](const Part& part) { return part.name().empty(); };
  if (std::ranges::none_of(named_sections,
                           [&](Section section) { return std::ranges::any_of(world.list(section), is_unnamed); }))
    return;
  std::vector<std::string> taken{"G"};
  for (const Parameter& parameter : world.parameters) taken.push_back(parameter.name);
  for (const Section section : list_sections) {
    for (const Part& part : world.list(section)) {
      if (!is_unnamed(part)) taken.push_back(part.name());
    }
  }
  std::ranges::sort(taken);
  std::map<std::string_view, std::size_t> tried;
  for (const Section section : named_sections) {
    for (Part& part : world.list(section)) {
      while (is_unnamed(part)) {
        const std::size_t ordinal = tried[part.kind().key]++;
        const std::string name = section == Section::Bodies
                                     ? body_name(ordinal)
                                     : std::string(part.kind().key) + std::to_string(ordinal + 1);
        if (!std::ranges::binary_search(taken, name)) part.set(key::name, name);
      }
    }
  }
}

}  // namespace fb
