#pragma once

#include <span>
#include <string>
#include <string_view>

#include "io/json_text.h"
#include "model/descriptor.h"

// The value of one field, to and from JSON. Readers throw InputError.
namespace fb {

/// Says what was wanted and what was found.
[[noreturn]] void refuse_value(const Json& found, const std::string& wanted);

Scalar read_scalar(const Json& json);
std::string read_text(const Json& json);
/// The index of the choice that `json` spells in any letter case.
std::size_t read_choice(const Json& json, std::span<const std::string_view> choices);
/// A Switch is read as a Flag.
Value read_value(const Json& json, const Field& field);

Json json_of(const Value& value);
Json json_of(const Value& value, const Field& field);

struct ReportEntry {
  std::string formula;
  std::string label;
};

/// A formula, or {"label": …, "formula": …}.
ReportEntry read_report_entry(const Json& json);

}  // namespace fb
