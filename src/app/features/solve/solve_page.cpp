#include "app/features/solve/solve_page.h"

#include <algorithm>
#include <cmath>

#include "app/features/solve/adjustable_picker.h"
#include "app/features/solve/choice_button.h"
#include "app/features/solve/more_unknowns.h"
#include "app/features/solve/number_entry.h"
#include "app/features/solve/range_row.h"
#include "app/style/chip_group.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "document/document.h"
#include "document/playback.h"
#include "document/round_numbers.h"
#include "formula/text.h"
#include "io/table.h"

namespace fb {
namespace {

std::string solved_unit(const World& world, const Adjustable& what) {
  return entry_unit(world, what).is_angle ? "rad" : what.unit;
}

// Near a pole a few runs would flatten all the rest. The search crowds its runs there, so evenly spaced ones judge.
Interval range_without_spikes(const ChartCurve& curve, double goal) {
  constexpr int samples = 32;
  std::vector<double> gaps;
  for (int sample = 0; sample <= samples; ++sample) {
    const double x = std::lerp(curve.xs.front(), curve.xs.back(), sample / double{samples});
    const auto index = std::min(std::ranges::lower_bound(curve.xs, x) - curve.xs.begin(), std::ssize(curve.xs) - 1);
    if (std::isfinite(curve.ys[index])) gaps.push_back(std::abs(curve.ys[index] - goal));
  }
  std::ranges::sort(gaps);
  const double reach = gaps.empty() || gaps[gaps.size() * 3 / 4] == 0 ? infinity : 10 * gaps[gaps.size() * 3 / 4];
  Interval range;
  range.include(curve.ys);
  return {std::max(range.low, goal - reach), std::min(range.high, goal + reach)};
}

}  // namespace

SolvePage::SolvePage(Document& document, Playback& playback, Platform platform)
    : AnalysisPage(document, playback, platform),
      questions_(stacked({})),
      answers_(stacked({})),
      range_(new RangeRow(document, likely_adjustables(document.world()).front(), 1)),
      kinds_(new ChipGroup({tr("Target"), tr("Max"), tr("Min"), tr("Threshold")})),
      quantity_(new QuantityButton(tr("Quantity"), document, likely_quantities(document).front())),
      equals_(make_label(QStringLiteral("="), TextRole::Strong)),
      target_(new NumberEntry(tr("Target value"), document)),
      threshold_note_(make_label(tr("Finds where the run starts to end differently, such as the least height that "
                                    "clears a loop."),
                                 TextRole::Note)),
      more_(new MoreUnknowns(document)) {
  QLabel* reason = make_label({}, TextRole::Error);
  add(questions_);
  add(answers_);
  answers_->hide();
  offer_questions();
  add(make_label(tr("Vary"), TextRole::Heading));
  add(range_);
  add_heading(tr("Goal at the end of the run"));
  add(kinds_);
  add(stacked({side_by_side({quantity_, equals_, target_}, 0), reason, threshold_note_}));
  add(more_);
  add_end_row();
  add_action(tr("Find solutions"));
  reason->hide();
  target_->explain_in(reason);
  target_->setFixedWidth(124);
  target_->setPlaceholderText(tr("value"));
  connect(range_, &RangeRow::changed, this, &SolvePage::outdate);
  connect(target_, &NumberEntry::changed, this, &SolvePage::outdate);
  connect(more_, &MoreUnknowns::changed, this, &SolvePage::outdate);
  connect(kinds_, &ChipGroup::chosen, this, &SolvePage::show_goal);
  connect(quantity_, &QuantityButton::changed, this, &SolvePage::show_goal);
  connect(&document, &Document::world_changed, this, &SolvePage::offer_questions);
  connect(&document, &Document::selection_changed, this, &SolvePage::offer_questions);
  kinds_->choose(static_cast<int>(GoalKind::Target));
}

void SolvePage::offer_questions() {
  QStringList titles;
  for (const UsualQuestion& question : usual_questions(document())) titles << question.title;
  if (titles == question_titles_ && !titles.isEmpty()) return;
  question_titles_ = titles;
  std::vector<QWidget*> buttons;
  for (const QString& title : titles) {
    auto* button = new Button(title, Button::Look::Soft);
    buttons.push_back(button);
    connect(button, &Button::clicked, this, [this, title] {
      for (const UsualQuestion& question : usual_questions(document())) {
        if (question.title == title) return ask(question);
      }
    });
  }
  restack(*questions_, buttons);
  questions_->setContentsMargins(0, 0, 0, 10);
}

void SolvePage::ask(const UsualQuestion& question) {
  try {
    const PosedQuestion posed = question.pose();
    if (const auto error = document().edit(question.title, [&](World& world) { world = posed.world; }))
      throw InputError(*error);

    asked_ = {question.title, posed};
  } catch (const InputError& error) {
    return show_problem(reason_of(error));
  }
  start();
}

// The world takes the first at once. A least value is rounded up, so that the run shows it working.
void SolvePage::show_answers(const QString& title, const PosedQuestion& question, const Solutions& solutions) {
  const VariedRange range{find_adjustable(question.world, question.unknown), question.low, question.high};
  std::vector<QWidget*> rows;
  solved_.assign(solutions.found.empty() ? 0 : 1, {title, {}, solved_unit(document().world(), range.what)});
  for (const Solution& solution : solutions.found) {
    solved_.front().values.push_back(solution.at);
    if (rows.size() < 4)
      rows.push_back(make_solution_row({range}, {solution.at}, {}, static_cast<int>(rows.size()) + 1));
  }
  if (rows.empty()) {
    rows.push_back(make_label(question.if_none, TextRole::Warning));
  } else {
    const double first = solutions.found.front().at;
    const double step = question.is_a_least_value && first > 0 ? round_down(first / 1000) : 0;
    apply({range}, {step > 0 ? snap_to(first + 0.51 * step, step) : first});
  }
  restack(*answers_, rows);
  answers_->setContentsMargins(0, 0, 0, 10);
  emit solved(solved_);
  emit result_shown(questions_);
}

void SolvePage::outdate() {
  AnalysisPage::outdate();
  restack(*answers_, {});
}

GoalKind SolvePage::kind() const { return static_cast<GoalKind>(kinds_->current()); }

void SolvePage::show_goal() {
  quantity_->parentWidget()->setVisible(kind() != GoalKind::Threshold);
  threshold_note_->setVisible(kind() == GoalKind::Threshold);
  more_->setVisible(kind() == GoalKind::Target);
  equals_->setVisible(kind() == GoalKind::Target);
  target_->setVisible(kind() == GoalKind::Target);
  target_->set_number(target_->number(), shown_unit(document(), quantity_->formula()));
  outdate();
}

BackgroundTask::Work SolvePage::prepare() {
  if (const auto asked = std::exchange(asked_, std::nullopt)) {
    return [this, title = asked->first, question = asked->second](Monitor& monitor) {
      return [this, title, question, solutions = answer_question(question, monitor)] {
        show_answers(title, question, solutions);
      };
    };
  }
  Goal goal{kind(), quantity_->formula()};
  if (goal.kind == GoalKind::Target) goal.formula = "(" + goal.formula + ") = " + exact_text(target_->required());
  if (goal.kind == GoalKind::Target && !more_->is_empty()) {
    JointProblem problem{{range_->range()}, {goal.formula}, plan()};
    more_->add_to(problem);
    return [this, world = document().world(), problem](Monitor& monitor) {
      return [this, problem, solutions = solve_jointly(world, problem, monitor)] {
        show_joint_solutions(problem.unknowns, solutions);
      };
    };
  }
  return [this, world = document().world(), range = range_->range(), goal, plan = plan()](Monitor& monitor) {
    return [this, range, solutions = solve(world, range, goal, plan, monitor)] { show_solutions(range, solutions); };
  };
}

void SolvePage::show_joint_solutions(const std::vector<VariedRange>& ranges, const JointSolutions& solutions) {
  const std::size_t count = solutions.found.size();
  solved_.clear();
  for (std::size_t unknown = 0; unknown < ranges.size() && count > 0; ++unknown) {
    SolvedValue& each = solved_.emplace_back(SolvedValue{tr("Solved for %1").arg(to_qt(ranges[unknown].what.name)),
                                                         {},
                                                         solved_unit(document().world(), ranges[unknown].what)});
    for (const std::vector<double>& values : solutions.found) each.values.push_back(values[unknown]);
  }
  emit solved(solved_);
  std::vector<QWidget*> rows;
  if (count > 0)
    rows.push_back(make_label(count > 1 ? tr("%1 solutions").arg(count) : tr("Solution"), TextRole::Heading));
  for (const std::vector<double>& values : solutions.found)
    rows.push_back(make_solution_row(ranges, values, {}, static_cast<int>(rows.size())));
  if (!solutions.nearest.empty()) {
    rows = {make_label(tr("There is no solution in these ranges. The nearest is:"), TextRole::Warning),
            make_solution_row(ranges, solutions.nearest, {}, 1)};
  } else if (count == 0) {
    rows.push_back(make_label(to_qt(solutions.error), TextRole::Warning));
  }
  add_notes(rows, solutions.notes);
  show_result(rows);
}

QWidget* SolvePage::make_solution_row(const std::vector<VariedRange>& ranges, const std::vector<double>& values,
                                      const QString& reached, int ordinal) {
  QStringList settings;
  for (std::size_t index = 0; index < ranges.size(); ++index)
    settings << to_qt(ranges[index].what.name) + QStringLiteral(" = ") +
                    shown_text(values[index], entry_unit(document().world(), ranges[index].what), 8);
  const QString text = settings.join(u'\n');
  QLabel* value = make_label(text, TextRole::Strong);
  value->setWordWrap(true);
  std::vector<QWidget*> lines{value};
  if (!reached.isEmpty()) lines.push_back(make_label(reached, TextRole::Note));
  auto* button = new Button(tr("Apply"), Button::Look::Soft);
  button->setAccessibleName(numbered(tr("Apply"), ordinal));
  connect(button, &Button::clicked, this, [this, ranges, values, text] {
    apply(ranges, values);
    emit solved(solved_);
    emit message(text);
  });
  return side_by_side({stacked(lines, 0), button}, 0);
}

void SolvePage::show_solutions(const VariedRange& range, const Solutions& solutions) {
  constexpr std::size_t most_listed = 12;
  const std::size_t count = solutions.found.size();
  const bool is_extreme = kind() == GoalKind::Maximum || kind() == GoalKind::Minimum;
  solved_.assign(count > 0 ? 1 : 0,
                 {tr("Solved for %1").arg(to_qt(range.what.name)), {}, solved_unit(document().world(), range.what)});
  for (std::size_t index = 0; index < std::min(count, most_listed); ++index)
    solved_.front().values.push_back(solutions.found[index].at);

  emit solved(solved_);
  const auto reached = [&](const Solution& solution) -> QString {
    return to_qt(quantity_->formula()) + QStringLiteral(" = ") +
           shown_text(solution.value, shown_unit(document(), quantity_->formula()), 8);
  };
  std::vector<QWidget*> rows;
  if (count > 0) {
    const QString heading = count > most_listed ? tr("The lowest %1 of %2 solutions").arg(most_listed).arg(count)
                            : count > 1         ? tr("%1 solutions").arg(count)
                                                : tr("Solution");
    rows.push_back(make_label(heading, TextRole::Heading));
  }
  for (std::size_t index = 0; index < std::min(count, most_listed); ++index) {
    const Solution& solution = solutions.found[index];
    rows.push_back(make_solution_row({range}, {solution.at}, is_extreme ? reached(solution) : QString(),
                                     static_cast<int>(index) + 1));
  }
  if (const std::optional<Solution>& nearest = solutions.nearest) {
    rows.push_back(make_label(solutions.jumps
                                  ? tr("There is no solution: the value jumps past the target. The nearest is:")
                                  : tr("There is no solution in this range. The nearest is:"),
                              TextRole::Warning));
    rows.push_back(make_solution_row({range}, {nearest->at}, reached(*nearest), 1));
  } else if (count == 0) {
    rows.push_back(make_label(to_qt(solutions.error), TextRole::Warning));
  }
  add_notes(rows, solutions.notes);
  show_result(rows);
  const bool has_values =
      std::ranges::any_of(solutions.runs, [](const Solution& run) { return std::isfinite(run.value); });
  if (has_values) set_exhibit({.charts = {chart_of(range, solutions)}});
}

Chart SolvePage::chart_of(const VariedRange& range, const Solutions& solutions) const {
  const std::string formula = kind() == GoalKind::Threshold ? "t" : quantity_->formula();
  const EntryUnit across = entry_unit(document().world(), range.what);
  const EntryUnit up = shown_unit(document(), formula);
  const auto curve_of = [&](const std::vector<Solution>& points, ChartCurve curve) {
    for (const Solution& point : points) {
      curve.xs.push_back(to_shown(point.at, across));
      curve.ys.push_back(to_shown(point.value, up));
    }
    return curve;
  };
  Chart chart{tr("%1 against %2").arg(to_qt(header_of(formula, up.symbol)), to_qt(range.what.name)), across.symbol};
  chart.curves.push_back(curve_of(solutions.runs, {.color = [] { return theme().accent; }}));
  if (kind() == GoalKind::Target) {
    const double target = target_->required();
    chart.curves.push_back(
        curve_of({{range.low, target}, {range.high, target}},
                 {.name = tr("target"), .color = [] { return theme().muted; }, .stroke = Stroke::Dashes}));
  }
  if (!solutions.found.empty()) {
    chart.up = range_without_spikes(chart.curves.front(), to_shown(solutions.found.front().value, up));
    chart.curves.push_back(curve_of(
        solutions.found, {.name = tr("solutions"), .color = [] { return family_color(1); }, .stroke = Stroke::Dots}));
  }
  return chart;
}

}  // namespace fb
