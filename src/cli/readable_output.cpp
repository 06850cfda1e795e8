#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/digits.h"
#include "cli/outcome.h"
#include "formula/characters.h"
#include "formula/text.h"

namespace fb {
namespace {

constexpr int shown_digits = 8;

// Text from a world file must not be able to send commands to the terminal.
std::string printable(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char byte) { return byte < ' ' && byte != '\n'; }, ' ');
  return text;
}

std::string padding(const std::string& text, std::size_t width) {
  return std::string(width - character_count(text), ' ');
}

class ReadablePrinter {
 public:
  ReadablePrinter(std::ostream& out, DecimalMark mark) : out_(out), mark_(mark) {}

  void print_solutions(const std::vector<std::vector<FoundValue>>& solutions) {
    constexpr std::size_t most_shown = 20;
    for (std::size_t index = 0; index < std::min(solutions.size(), most_shown); ++index) {
      print_setting(index == 0 ? "Solution: " : "Also:     ", solutions[index]);
    }
    if (solutions.size() > most_shown) out_ << "and " << solutions.size() - most_shown << " more\n";
  }

  void print_setting(std::string line, const std::vector<FoundValue>& settings) {
    for (const FoundValue& each : settings) {
      line += (&each == &settings.front() ? "" : ", ") + each.formula + " = " + text(each);
      if (each.unit == "rad") {
        line += " (" + number(each.value * 180 / std::numbers::pi) + "°)";
      } else if (each.own_size != 1) {
        line += " (" + number(each.value / each.own_size) + " " + each.own_unit + ")";
      }
    }
    out_ << printable(line) << '\n';
  }

  void print_fit(const FitReport& fit) {
    out_ << "Fitted " << fit.points << " points with an RMS residual of " << number(fit.rms.value, 3)
         << (fit.rms.unit.empty() ? "" : " " + fit.rms.unit) << '\n';
    std::vector<ReportedValue> varied = fit.varied;
    for (std::size_t index = 0; index < varied.size(); ++index) varied[index].error = fit.standard_errors[index];
    print_readings(varied, 2);
  }

  void print_run(const Outcome& outcome, const ReportedValue& time) {
    const std::string at = " at t = " + text(time);
    switch (outcome.verdict) {
      case Verdict::Halted: out_ << "Halted" << at << " (" << printable(outcome.detail) << ")\n"; break;
      case Verdict::Finished: out_ << "Finished" << at << '\n'; break;
      default: out_ << (!outcome.nearest.empty() ? "That run ends" : "Stopped") << at << '\n';
    }
    print_readings(outcome.readings, 0);
  }

  void print_table(const Table& table) {
    std::vector<std::vector<std::string>> lines{table.headers};
    for (const std::vector<double>& row : table.rows) {
      std::vector<std::string>& cells = lines.emplace_back();
      for (const double value : row) cells.push_back(std::isfinite(value) ? number(value) : "-");
    }
    std::vector<std::size_t> widths(table.headers.size());
    for (const std::vector<std::string>& cells : lines) {
      for (std::size_t at = 0; at < cells.size(); ++at) widths[at] = std::max(widths[at], character_count(cells[at]));
    }
    for (const std::vector<std::string>& cells : lines) {
      for (std::size_t at = 0; at < cells.size(); ++at) {
        out_ << (at > 0 ? "  " : "") << padding(cells[at], widths[at]) << printable(cells[at]);
      }
      out_ << '\n';
    }
  }

 private:
  [[nodiscard]] std::string number(double value, int digits = shown_digits) const {
    std::string written = rounded_text(value, digits);
    if (mark_ == DecimalMark::Comma) std::ranges::replace(written, '.', ',');
    return written;
  }

  // With an error, only the digits that hold, and `more` that do not.
  [[nodiscard]] std::string text(const ReportedValue& reading, int more = 0) const {
    if (!std::isfinite(reading.value)) return "undefined";
    const double error = reading.error.value_or(0);
    const int digits = std::min(digits_that_hold(reading.value, error, shown_digits) + more, shown_digits);
    std::string written = digits > 0 ? number(reading.value, digits) : "0";
    if (reading.error) written += " ± " + (std::isfinite(error) ? number(error, 2) : "?");
    return reading.unit.empty() ? written : written + " " + reading.unit;
  }

  void print_readings(const std::vector<ReportedValue>& readings, int more_digits) {
    std::size_t width = 0;
    for (const ReportedValue& reading : readings) width = std::max(width, character_count(reading.formula));
    for (const ReportedValue& each : readings) {
      out_ << printable("  " + each.formula + padding(each.formula, width) + " = " + text(each, more_digits) +
                        (each.label.empty() ? "" : "  (" + each.label + ")"))
           << '\n';
    }
  }

  std::ostream& out_;
  DecimalMark mark_;
};

}  // namespace

void print_readable(std::ostream& out, const Outcome& outcome, DecimalMark mark) {
  ReadablePrinter printer(out, mark);
  if (outcome.verdict == Verdict::Valid) out << outcome.detail << '\n';
  printer.print_solutions(outcome.solutions);
  if (!outcome.nearest.empty()) printer.print_setting("Nearest: ", outcome.nearest);
  if (outcome.sweep && !outcome.sweep->is_written) printer.print_table(outcome.sweep->table);
  if (outcome.worksheet && !outcome.worksheet->is_written) printer.print_table(outcome.worksheet->key);
  if (outcome.fit) printer.print_fit(*outcome.fit);
  for (const UsedColumn& column : outcome.columns) out << printable(column.sentence()) << '\n';
  if (outcome.time && !(outcome.fit && outcome.readings.empty())) printer.print_run(outcome, *outcome.time);
}

void print_messages(std::ostream& out, const Outcome& outcome) {
  for (const std::string& warning : outcome.warnings) out << "warning: " << printable(warning) << '\n';
  if (!outcome.succeeded()) out << "error: " << printable(outcome.detail) << '\n';
}

}  // namespace fb
