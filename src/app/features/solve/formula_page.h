#pragma once

#include "analysis/formula_check.h"
#include "app/features/solve/analysis_page.h"

namespace fb {

class Entry;
class QuantityButton;

/// Draws a student's own formula in t over a quantity of the run, and says where the two part.
class FormulaPage : public AnalysisPage {
  Q_OBJECT

 public:
  FormulaPage(Document& document, Playback& playback, Platform platform);

 private:
  [[nodiscard]] BackgroundTask::Work prepare() override;
  void show_check(const FormulaCheck& check);

  QuantityButton* quantity_;
  Entry* entry_;
  std::string formula_;
};

}  // namespace fb
