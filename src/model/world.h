#pragma once

#include <array>
#include <compare>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/kinds.h"
#include "model/part.h"

namespace fb {

/// Whether a parameter's bare numbers are in its unit, or the unit is only shown beside them, as in version 1.
enum class UnitRole { Converts, Label };

struct Parameter {
  std::string name;
  Scalar value = 0.0;
  std::optional<Scalar> min;
  std::optional<Scalar> max;
  std::string unit;
  UnitRole role = UnitRole::Converts;
  std::optional<Scalar> step;
  friend bool operator==(const Parameter&, const Parameter&) = default;
};

/// Which part of a world.
struct PartRef {
  Section section = Section::Bodies;
  std::size_t index = 0;
  friend auto operator<=>(const PartRef&, const PartRef&) = default;
};

inline constexpr std::array named_sections{Section::Bodies, Section::Forces, Section::Constraints, Section::Tracks,
                                           Section::Annotations};
inline constexpr std::array list_sections{Section::Bodies, Section::Forces,      Section::Constraints,
                                          Section::Tracks, Section::Halts,       Section::Actions,
                                          Section::Graphs, Section::Annotations, Section::Questions};
/// Their parts mark moments of a run, and need have no name.
inline constexpr std::array moment_sections{Section::Halts, Section::Actions};

/// A problem as the user edits it. A plain value: undo, rewind and sweeps copy it.
struct World {
  int version = 1;  ///< of the file that it came from; see version_of
  Part settings{settings_kind()};
  Part view{view_kind()};
  std::map<std::string, std::string> unknown_view_keys;  ///< key → JSON text, kept for saving
  std::vector<Parameter> parameters;
  std::vector<Part> bodies;
  std::vector<Part> forces;
  std::vector<Part> constraints;
  std::vector<Part> tracks;
  std::vector<Part> halts;
  std::vector<Part> actions;
  std::vector<Part> graphs;
  std::vector<Part> annotations;
  std::vector<Part> questions;
  std::map<std::string, std::string> report_labels;  ///< by formula

  /// `section` is one of list_sections.
  [[nodiscard]] std::vector<Part>& list(Section section);
  [[nodiscard]] const std::vector<Part>& list(Section section) const;
  [[nodiscard]] Part& part(PartRef ref);
  [[nodiscard]] const Part& part(PartRef ref) const;
  [[nodiscard]] std::optional<PartRef> find(std::string_view name) const;
  [[nodiscard]] UnitSystem units() const;

  friend bool operator==(const World&, const World&) = default;
};

/// The key of a section in a file: "bodies".
std::string_view section_key(Section section);

/// How a message points at a part: `body A`, `spring S`, `halt 2`.
std::string place_of(const World& world, PartRef ref);

/// Gives each body, force, constraint and track that has no name a free one: A, B, … and spring1, rod2, ….
void name_unnamed_parts(World& world);

/// Moves the labels along after the formulas of the report, which were `before`, have been respelt.
void keep_report_labels(World& world, const Texts& before);

}  // namespace fb
