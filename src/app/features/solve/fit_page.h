#pragma once

#include <QTimer>
#include <optional>

#include "analysis/fit.h"
#include "app/features/solve/analysis_page.h"

namespace fb {

class MatchForm;
class RangeRow;

/// Compares the run with a measured table, and fits parameters or fields to it.
class FitPage : public AnalysisPage {
  Q_OBJECT

 public:
  FitPage(Document& document, Playback& playback, Platform platform);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  [[nodiscard]] BackgroundTask::Work prepare() override;
  void outdate() override;
  void choose_table();
  void take_table(const QString& source, const std::function<std::string()>& read);
  void add_range(const Adjustable& what);
  void compare();
  void show_fit(const std::vector<VariedRange>& varied, const FitResult& result);

  QLabel* invitation_;
  QLabel* refusal_;
  QWidget* table_;
  QWidget* notes_;
  QWidget* range_column_;
  QWidget* vary_;
  QWidget* action_;
  MatchForm* form_ = nullptr;
  std::vector<RangeRow*> ranges_;
  int ranges_made_ = 0;
  bool is_compared_ = true;
  QTimer pause_;
  BackgroundTask comparison_;
};

}  // namespace fb
