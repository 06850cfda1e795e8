#include "app/features/solve/analysis_page.h"

#include <QScopedValueRollback>
#include <algorithm>

#include "app/features/answer/answer_check.h"
#include "app/features/solve/adjustable_picker.h"
#include "app/features/solve/number_entry.h"
#include "app/features/solve/task_bar.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "document/document.h"
#include "document/playback.h"
#include "io/report.h"
#include "io/run_table.h"

namespace fb {

void restack(QWidget& column, const std::vector<QWidget*>& widgets) {
  while (QLayoutItem* item = column.layout()->takeAt(0)) {
    item->widget()->hide();
    item->widget()->deleteLater();
    delete item;
  }
  for (QWidget* widget : widgets) {
    column.layout()->addWidget(widget);
    widget->show();
  }
  column.setVisible(!widgets.empty());
}

void add_notes(std::vector<QWidget*>& widgets, const std::vector<std::string>& notes) {
  for (const std::string& note : notes) widgets.push_back(make_label(to_qt(note), TextRole::Note));
}

std::vector<Adjustable> likely_adjustables(const World& world) {
  std::vector<Adjustable> likely = adjustables(world);
  likely.resize(world.parameters.size());
  if (!likely.empty()) return likely;
  for (const std::string& body : first_moving_bodies(world, 1)) {
    for (const char* field : {".velocity.speed", ".velocity.angle"})
      likely.push_back(find_adjustable(world, body + field));
  }
  return likely.empty() ? std::vector{find_adjustable(world, "g")} : likely;
}

AnalysisPage::AnalysisPage(Document& document, Playback& playback, Platform platform)
    : Page(document, playback),
      platform_(platform),
      task_(platform.jobs),
      problem_(make_label({}, TextRole::Error)),
      above_(stacked({})),
      charts_(new ChartStrip(QBoxLayout::TopToBottom)),
      below_(stacked({})) {
  connect(&task_, &BackgroundTask::failed, this, &AnalysisPage::show_problem);
  connect(&document, &Document::world_changed, this, [this] {
    if (!applying_) outdate();
  });
}

void AnalysisPage::add_end_row() {
  until_ = new NumberEntry(tr("Until"), document());
  QLabel* caption = make_label(tr("Run until"), TextRole::Caption);
  caption->setFixedWidth(72);
  add(side_by_side({caption, until_}, 1));
  until_->explain_in(problem_);
  connect(until_, &NumberEntry::changed, this, &AnalysisPage::outdate);
  connect(&playback(), &Playback::state_changed, this, &AnalysisPage::show_end);
  connect(&playback(), &Playback::recording_changed, this, &AnalysisPage::show_end);
  show_end();
}

void AnalysisPage::show_end() {
  const World& world = document().world();
  until_->set_number(until_->number(), entry_unit(dimension::time, world.units()));
  const std::size_t passed = plan_to_stop(playback()).halts_passed;
  until_->setPlaceholderText(world.halts.empty() ? format_number(playback().end_time())
                             : passed == 0       ? tr("it stops")
                                                 : tr("stop %1").arg(passed + 1));
}

RunPlan AnalysisPage::plan() const {
  RunPlan plan = plan_to_stop(playback());
  if (until_->number() || until_->is_refused()) {
    check_run_can_end(document().world(), until_->required());
    plan.until = until_->required();
  } else if (document().world().halts.empty()) {
    plan.until = playback().end_time();
  }
  return plan;
}

QWidget* AnalysisPage::add_action(const QString& name) {
  auto* bar = new TaskBar(name, task_);
  connect(bar, &TaskBar::requested, this, &AnalysisPage::start);
  add(bar);
  for (QWidget* widget : std::initializer_list<QWidget*>{problem_, above_, charts_, below_}) {
    add(widget);
    widget->hide();
  }
  above_->setContentsMargins(0, 6, 0, 0);
  return bar;
}

void AnalysisPage::start() {
  problem_->hide();
  try {
    task_.start(prepare());
  } catch (const InputError& error) {
    show_problem(reason_of(error));
  }
}

void AnalysisPage::drop_result() {
  task_.cancel();
  problem_->hide();
  show_result({});
}

void AnalysisPage::outdate() {
  drop_result();
  set_exhibit({});
}

void AnalysisPage::show_problem(const QString& text) {
  problem_->setText(text);
  problem_->show();
  emit result_shown(problem_);
}

void AnalysisPage::show_result(const std::vector<QWidget*>& above, const std::vector<QWidget*>& below) {
  restack(*above_, above);
  restack(*below_, below);
  if (!above.empty()) emit result_shown(above_);
}

void AnalysisPage::set_exhibit(Exhibit exhibit) {
  if (exhibit.charts.empty() && exhibit_.charts.empty()) return;
  exhibit_ = std::move(exhibit);
  show_charts_inside(charts_inside_);
  emit exhibit_changed();
}

void AnalysisPage::show_charts_inside(bool inside) {
  charts_inside_ = inside;
  charts_->set_charts(inside ? exhibit_.charts : std::vector<Chart>());
  charts_->setVisible(!charts_->charts().empty());
}

void AnalysisPage::apply(const std::vector<VariedRange>& varied, const std::vector<double>& values) {
  const QScopedValueRollback guard(applying_, true);
  QStringList names;
  for (const VariedRange& range : varied) names.append(to_qt(range.what.name));
  const std::optional<InputError> error = document().edit(tr("Set %1").arg(names.join(u", ")), [&](World& world) {
    for (std::size_t index = 0; index < varied.size(); ++index) set_as_typed(world, varied[index].what, values[index]);
  });
  if (error) show_problem(reason_of(*error));
}

}  // namespace fb
