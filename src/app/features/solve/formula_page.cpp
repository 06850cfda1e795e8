#include "app/features/solve/formula_page.h"

#include "app/features/solve/choice_button.h"
#include "app/forms/entry.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "document/document.h"
#include "document/playback.h"
#include "io/report.h"
#include "io/table.h"

namespace fb {
namespace {

std::string first_graphed(const Document& document) {
  const std::vector<std::string> graphed = graphed_formulas(document.world());
  return graphed.empty() ? likely_quantities(document).front() : graphed.front();
}

}  // namespace

FormulaPage::FormulaPage(Document& document, Playback& playback, Platform platform)
    : AnalysisPage(document, playback, platform),
      quantity_(new QuantityButton(tr("Quantity"), document, first_graphed(document))),
      entry_(new Entry(tr("My formula"), Entry::Content::Formula)) {
  QLabel* reason = make_label({}, TextRole::Error);
  add(make_label(tr("Check my formula for"), TextRole::Heading));
  add(quantity_);
  add(side_by_side({make_label(QStringLiteral("="), TextRole::Strong), entry_}, 1));
  add(reason);
  add_end_row();
  add_action(tr("Compare"));
  reason->hide();
  entry_->explain_in(reason);
  entry_->setPlaceholderText(tr("a formula in t, such as 5 − g t²/2"));
  FormulaHelp help = quantity_help(document);
  help.check = [check = help.check](const QString& typed) { return check(to_qt(right_side(typed.toStdString()))); };
  entry_->set_help(help);
  entry_->on_commit([this, &document](const QString& typed) -> std::optional<InputError> {
    try {
      formula_ =
          typed.trimmed().isEmpty() ? "" : Quantity(*document.system(), right_side(typed.toStdString())).formula();
    } catch (const InputError& error) {
      return error;
    }
    entry_->show_value(to_qt(formula_).trimmed());
    outdate();
    return std::nullopt;
  });
  connect(entry_, &Entry::returnPressed, this, [this] {
    if (!formula_.empty() && !entry_->is_refused()) start();
  });
  connect(quantity_, &QuantityButton::changed, this, &FormulaPage::outdate);
}

BackgroundTask::Work FormulaPage::prepare() {
  if (formula_.empty() || entry_->is_refused()) throw InputError(tr("Type a formula in t first.").toStdString());
  const RunPlan run = plan();
  const std::vector<Stop>& stops = playback().recording().stops;
  const double end = run.until                         ? std::get<double>(*run.until)
                     : run.halts_passed < stops.size() ? stops[run.halts_passed].time()
                                                       : playback().end_time();
  return
      [this, world = document().world(), quantity = quantity_->formula(), formula = formula_, end](Monitor& monitor) {
        return [this, check = check_formula(world, quantity, formula, end, monitor)] { show_check(check); };
      };
}

void FormulaPage::show_check(const FormulaCheck& check) {
  const std::string unit = Quantity(*document().system(), quantity_->formula()).unit();
  const std::string time_unit = unit_text(dimension::time, document().world().units());
  const bool from_the_start = check.parting_time == check.times.front();
  const QString verdict = check.agrees          ? tr("Your formula is right.")
                          : !check.parting_time ? tr("Close: within 1% throughout.")
                          : from_the_start
                              ? tr("They differ from the start.")
                              : tr("They part at t = %1.").arg(format_quantity(*check.parting_time, time_unit));
  const QString detail = check.agrees ? tr("It agrees with the run to seven digits or more, up to t = %1.")
                                            .arg(format_quantity(check.times.back(), time_unit))
                                      : tr("The largest difference is %1, at t = %2.")
                                            .arg(format_quantity(check.largest_difference, unit),
                                                 format_quantity(check.time_of_largest, time_unit));
  show_result({make_label(verdict, TextRole::Strong), make_label(detail, TextRole::Note)});

  // A formula that runs away must not flatten the run.
  Interval run;
  run.include(check.simulated);
  Interval up = run;
  up.include(check.predicted);
  const double room = 2 * std::max(run.high - run.low, std::max(std::abs(run.low), std::abs(run.high)));
  if (room > 0) up = {std::max(up.low, run.low - room), std::min(up.high, run.high + room)};
  const Chart chart{
      to_qt(header_of(quantity_->formula(), unit)),
      time_unit,
      {{tr("run"), check.times, check.simulated, [] { return theme().accent; }},
       {tr("your formula"), check.times, check.predicted, [] { return family_color(1); }, Stroke::Dashes}},
      check.parting_time,
      up};
  set_exhibit({.charts = {chart}});
}

}  // namespace fb
