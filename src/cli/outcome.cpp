#include "cli/outcome.h"

#include <algorithm>
#include <cmath>

#include "formula/characters.h"
#include "formula/text.h"
#include "io/json_text.h"

namespace fb {
namespace {

std::string_view status_word(Verdict verdict) {
  switch (verdict) {
    case Verdict::Halted: return "halted";
    case Verdict::Finished: return "finished";
    case Verdict::Valid: return "valid";
    default: return "failed";
  }
}

std::string reading_text(const ReportedValue& reading, DecimalMark mark) {
  if (!std::isfinite(reading.value)) return "undefined";
  std::string text = rounded_text(reading.value, 8);
  if (mark == DecimalMark::Comma) std::ranges::replace(text, '.', ',');
  return reading.unit.empty() ? text : text + " " + reading.unit;
}

// Text from a world file must not be able to send commands to the terminal.
std::string printable(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char byte) { return byte < ' ' && byte != '\n'; }, ' ');
  return text;
}

}  // namespace

bool Outcome::succeeded() const { return exit_status() == 0; }

int Outcome::exit_status() const {
  switch (verdict) {
    case Verdict::Failed: return 1;
    case Verdict::BadInput: return 2;
    case Verdict::Interrupted: return 130;  // 128 + SIGINT, as shells expect
    default: return 0;
  }
}

void print_json(std::ostream& out, const Outcome& outcome) {
  Json object;
  object["status"] = status_word(outcome.verdict);
  if (!outcome.succeeded()) object["error"] = outcome.detail;
  if (outcome.verdict == Verdict::Halted) object["halt"] = outcome.detail;
  if (outcome.time) object["t"] = outcome.time->value;
  Json& values = object["values"] = Json::object();
  for (const ReportedValue& reading : outcome.readings) {
    values[reading.formula] = std::isfinite(reading.value) ? Json(reading.value) : Json();
  }
  object["warnings"] = outcome.warnings;
  out << object.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

void print_readable(std::ostream& out, const Outcome& outcome, DecimalMark mark) {
  if (outcome.verdict == Verdict::Valid) out << outcome.detail << '\n';
  if (!outcome.time) return;
  const std::string time = "t = " + reading_text(*outcome.time, mark);
  switch (outcome.verdict) {
    case Verdict::Halted: out << "Halted at " << time << " (" << printable(outcome.detail) << ")\n"; break;
    case Verdict::Finished: out << "Finished at " << time << '\n'; break;
    default: out << "Stopped at " << time << '\n';
  }
  std::size_t width = 0;
  for (const ReportedValue& reading : outcome.readings) width = std::max(width, character_count(reading.formula));
  for (const ReportedValue& reading : outcome.readings) {
    const std::string padding(width - character_count(reading.formula), ' ');
    out << printable("  " + reading.formula + padding + " = " + reading_text(reading, mark)) << '\n';
  }
}

void print_messages(std::ostream& out, const Outcome& outcome) {
  for (const std::string& warning : outcome.warnings) out << "warning: " << printable(warning) << '\n';
  if (!outcome.succeeded()) out << "error: " << printable(outcome.detail) << '\n';
}

}  // namespace fb
