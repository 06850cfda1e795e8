#include "cli/outcome.h"
#include "io/json_text.h"

// The library writes a number that is not finite as null.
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

void add_reading(const ReportedValue& reading, Json& object) {
  object["values"][reading.formula] = reading.value;
  if (reading.error) object["errors"][reading.formula] = *reading.error;
}

void add_sweep(const SweepReport& sweep, Json& object) {
  for (std::size_t column = 0; column < sweep.table.headers.size(); ++column) {
    Json cells = Json::array();
    for (const std::vector<double>& row : sweep.table.rows) cells.push_back(row[column]);
    const bool is_error = column >= sweep.names.size();
    object[is_error ? "errors" : "values"][sweep.names[column - (is_error ? sweep.error_columns : 0)]] = cells;
  }
  for (const Verdict verdict : sweep.verdicts) object["statuses"].push_back(status_word(verdict));
}

void add_fit(const FitReport& fit, Json& object) {
  for (const ReportedValue& varied : fit.varied) add_reading(varied, object);
  object["standard_errors"] = Json::object();
  for (std::size_t index = 0; index < fit.varied.size(); ++index) {
    object["standard_errors"][fit.varied[index].formula] = fit.standard_errors[index];
  }
  object["rms"] = fit.rms.value;
  object["points"] = fit.points;
}

void add_column(const UsedColumn& used, Json& object) {
  Json column;
  column["formula"] = used.formula;
  column["column"] = used.column + 1;
  column["header"] = used.title;
  column["unit"] = used.unit;
  column["factor"] = used.factor;
  object["columns"].push_back(column);
}

}  // namespace

void print_json(std::ostream& out, const Outcome& outcome) {
  Json object;
  object["status"] = status_word(outcome.verdict);
  if (!outcome.succeeded()) object["error"] = outcome.detail;
  if (outcome.verdict == Verdict::Halted) object["halt"] = outcome.detail;
  if (outcome.time) object["t"] = outcome.time->value;
  object["values"] = Json::object();
  if (outcome.time && outcome.time->error) object["errors"]["t"] = *outcome.time->error;
  for (const ReportedValue& reading : outcome.readings) add_reading(reading, object);
  for (const FoundValue& found : outcome.solutions.empty() ? outcome.nearest : outcome.solutions.front())
    add_reading(found, object);
  for (const std::vector<FoundValue>& solution : outcome.solutions) {
    Json values = Json::array();
    for (const FoundValue& found : solution) values.push_back(found.value);
    object["solutions"].push_back(solution.size() == 1 ? values.front() : values);
  }
  if (outcome.sweep) add_sweep(*outcome.sweep, object);
  if (outcome.fit) add_fit(*outcome.fit, object);
  if (outcome.worksheet) object["values"] = outcome.worksheet->values;
  for (const UsedColumn& column : outcome.columns) add_column(column, object);
  if (outcome.vouched) object["vouched"] = *outcome.vouched;
  object["warnings"] = outcome.warnings;
  out << object.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

}  // namespace fb
