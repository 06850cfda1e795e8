#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formula/input_error.h"
#include "geometry/vec2.h"

namespace fb {

/// One object of a KDE Step file. Its readers throw InputError for a property that is missing or malformed.
struct StepItem {
  std::string kind;  ///< Step's class, such as "Particle"
  std::string id;
  long long line = 0;
  std::map<std::string, std::string> properties;

  /// Empty if it is absent.
  [[nodiscard]] std::string text(const std::string& property) const;
  /// May be infinite, as a mass that nothing moves is.
  [[nodiscard]] double number(const std::string& property) const;
  [[nodiscard]] Vec2 vector(const std::string& property) const;
  [[nodiscard]] std::vector<Vec2> vectors(const std::string& property) const;

  /// For messages: `Spring "spring1"`.
  [[nodiscard]] std::string label() const;
  [[nodiscard]] InputError error(const std::string& cause) const;
};

/// The world, of kind "World", and then all that it holds, with groups flattened. Throws InputError.
std::vector<StepItem> read_step_items(std::string_view xml);

/// The words of a note, which Step keeps as XHTML. Throws InputError if that is malformed.
std::string note_text(const StepItem& note);

}  // namespace fb
