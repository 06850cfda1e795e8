#include "app/features/solve/analysis_panel.h"

#include <QScrollBar>
#include <QStackedLayout>
#include <QTimer>

#include "app/features/solve/fit_page.h"
#include "app/features/solve/formula_page.h"
#include "app/features/solve/solve_page.h"
#include "app/features/solve/sweep_page.h"
#include "app/style/chip_group.h"
#include "app/style/flick_area.h"
#include "document/document.h"

namespace fb {
namespace {

// Scrolls down as little as shows all of it, but never past its top.
void bring_into_sight(FlickArea& area, const QWidget& result) {
  constexpr int margin = 8;
  const int top = result.mapTo(area.widget(), QPoint()).y() - margin;
  const int least = top + result.height() + 2 * margin - area.viewport()->height();
  area.verticalScrollBar()->setValue(std::min(top, std::max(area.verticalScrollBar()->value(), least)));
}

}  // namespace

AnalysisPanel::AnalysisPanel(Document& document, Playback& playback, WorldView& view, Platform platform,
                             QWidget* parent)
    : Pane(Qt::LeftEdge, parent),
      document_(document),
      playback_(playback),
      view_(&view),
      platform_(platform),
      modes_(new ChipGroup({tr("Solve for"), tr("Sweep"), tr("Fit"), tr("Check")})),
      stack_(new QStackedLayout),
      wide_charts_(new Pane(Qt::TopEdge, parent)),
      strip_(new ChartStrip(QBoxLayout::LeftToRight)) {
  auto* close = Button::icon_only(Icon::Close, tr("Close the solver"));
  QWidget* header = side_by_side({modes_, close}, 0);
  header->setContentsMargins(8, 8, 0, 4);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(1, 1, 0, 0);
  column->setSpacing(0);
  column->addWidget(header);
  column->addLayout(stack_, 1);
  for (FlickArea*& area : areas_) stack_->addWidget(area = new FlickArea);
  auto* frame = new QVBoxLayout(wide_charts_);
  frame->setContentsMargins(12, 12, 12, 12);
  frame->addWidget(strip_);
  wide_charts_->hide();

  set_mode(Mode::Solve);
  connect(modes_, &ChipGroup::chosen, this, &AnalysisPanel::show_page);
  connect(close, &Button::clicked, this, &AnalysisPanel::closed);
  connect(&document, &Document::opened, this, &AnalysisPanel::forget_pages);
}

void AnalysisPanel::set_mode(Mode mode) { modes_->choose(static_cast<int>(mode)); }

AnalysisPage* AnalysisPanel::make_page(Mode mode) {
  switch (mode) {
    case Mode::Solve: return new SolvePage(document_, playback_, platform_);
    case Mode::Sweep: return new SweepPage(document_, playback_, platform_);
    case Mode::Fit: return new FitPage(document_, playback_, platform_);
    case Mode::Check: break;
  }
  return new FormulaPage(document_, playback_, platform_);
}

void AnalysisPanel::show_page() {
  if (!isVisible()) return;
  const auto index = static_cast<std::size_t>(modes_->current());
  FlickArea* area = areas_.at(index);
  AnalysisPage*& page = pages_.at(index);
  if (page == nullptr) {
    page = make_page(static_cast<Mode>(index));
    page->show_charts_inside(!wide_);
    area->set_content(page);
    connect(page, &AnalysisPage::exhibit_changed, this, &AnalysisPanel::show_exhibit);
    connect(page, &AnalysisPage::message, this, &AnalysisPanel::message);
    connect(page, &AnalysisPage::solved, this, &AnalysisPanel::solved);
    // Once the layouts have made room for it.
    connect(page, &AnalysisPage::result_shown, this, [area](QWidget* result) {
      QTimer::singleShot(50, result, [area, result] { bring_into_sight(*area, *result); });
    });
  }
  stack_->setCurrentWidget(area);
  show_exhibit();
}

void AnalysisPanel::show_exhibit() {
  const AnalysisPage* page = pages_.at(static_cast<std::size_t>(modes_->current()));
  const Exhibit exhibit = page != nullptr && !isHidden() ? page->exhibit() : Exhibit{};
  if (view_) view_->set_marks(QStringLiteral("analysis"), exhibit.marks, exhibit.extent);
  strip_->set_charts(exhibit.charts);
  emit charts_changed();
}

void AnalysisPanel::use_wide_charts(bool wide) {
  if (std::exchange(wide_, wide) == wide) return;
  for (AnalysisPage* page : pages_) {
    if (page != nullptr) page->show_charts_inside(!wide);
  }
}

void AnalysisPanel::forget_pages() {
  for (AnalysisPage*& page : pages_) delete std::exchange(page, nullptr);
  show_page();
}

void AnalysisPanel::showEvent(QShowEvent* /*event*/) { show_page(); }

// Not when the whole window goes, with the view perhaps before it.
void AnalysisPanel::hideEvent(QHideEvent* /*event*/) {
  if (isHidden()) show_exhibit();
}

}  // namespace fb
