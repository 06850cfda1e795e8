#pragma once

#include <optional>
#include "analysis/joint_solve.h"
#include "analysis/solve.h"
#include "app/features/solve/analysis_page.h"
#include "app/features/solve/usual_questions.h"

namespace fb {

class ChipGroup;
class MoreUnknowns;
class QuantityButton;
class RangeRow;

/// Finds the values of a parameter or field that meet a goal, or of several that meet as many targets, and applies one.
class SolvePage : public AnalysisPage {
  Q_OBJECT

 public:
  SolvePage(Document& document, Playback& playback, Platform platform);

 private:
  [[nodiscard]] BackgroundTask::Work prepare() override;
  [[nodiscard]] GoalKind kind() const;
  void show_goal();
  void offer_questions();
  void ask(const UsualQuestion& question);
  void show_answers(const QString& title, const PosedQuestion& question, const Solutions& solutions);
  void show_solutions(const VariedRange& range, const Solutions& solutions);
  void outdate() override;
  void show_joint_solutions(const std::vector<VariedRange>& ranges, const JointSolutions& solutions);
  QWidget* make_solution_row(const std::vector<VariedRange>& ranges, const std::vector<double>& values,
                             const QString& reached, int ordinal);
  [[nodiscard]] Chart chart_of(const VariedRange& range, const Solutions& solutions) const;

  QWidget* questions_;
  QWidget* answers_;
  QStringList question_titles_;
  std::optional<std::pair<QString, PosedQuestion>> asked_;  ///< until its work is prepared
  std::vector<SolvedValue> solved_;
  RangeRow* range_;
  ChipGroup* kinds_;
  QuantityButton* quantity_;
  QLabel* equals_;
  NumberEntry* target_;
  QLabel* threshold_note_;
  MoreUnknowns* more_;
};

}  // namespace fb
