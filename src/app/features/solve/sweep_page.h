#pragma once

#include "analysis/sweep.h"
#include "app/features/solve/analysis_page.h"
#include "io/table.h"

namespace fb {

class QuantityButton;
class RangeRow;

/// Runs a world over one or two ranges, into a table, a chart and a family of trails.
class SweepPage : public AnalysisPage {
  Q_OBJECT

 public:
  SweepPage(Document& document, Playback& playback, Platform platform);

 private:
  struct Swept;

  [[nodiscard]] BackgroundTask::Work prepare() override;
  void add_second_range();
  void add_second_quantity();
  void show_sweep(const Swept& swept);
  QWidget* make_export_buttons(const Table& table);
  void save_table(const Table& table, DecimalMark mark, const QString& path);
  [[nodiscard]] Chart chart_of(const Swept& swept, const Table& shown, std::size_t formula) const;

  std::vector<RangeRow*> ranges_;
  std::vector<QuantityButton*> quantities_;
  QWidget* second_range_;
  QWidget* second_quantity_;
  Button* add_range_;
  Button* add_quantity_;
};

}  // namespace fb
