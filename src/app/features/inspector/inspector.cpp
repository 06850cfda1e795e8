#include "app/features/inspector/inspector.h"

#include <QScrollBar>
#include <QVBoxLayout>
#include <utility>

#include "app/features/inspector/part_page.h"
#include "app/features/inspector/world_page.h"
#include "app/forms/form.h"
#include "app/style/flick_area.h"
#include "app/style/label.h"
#include "document/document.h"
#include "document/playback.h"

namespace fb {

Inspector::Inspector(Document& document, Playback& playback, WorldView& view, QWidget* parent)
    : Pane(Qt::LeftEdge, parent), document_(document), playback_(playback), view_(view), area_(new FlickArea) {
  setAccessibleName(tr("Inspector"));
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(1, 1, 0, 0);
  column->addWidget(area_);
  connect(&document, &Document::opened, this, [this] { shape_.clear(); });
  connect(&document, &Document::world_changed, this, &Inspector::follow_document);
  connect(&document, &Document::selection_changed, this, &Inspector::follow_document);
  connect(&playback, &Playback::frame_changed, this, [this] { page_->frame_changed(); });
  rebuild();
}

QStringList Inspector::shape() const {
  const World& world = document_.world();
  QStringList shape = form_shape(world.part(document_.selection().value_or(PartRef{Section::View})));
  for (const Section section : list_sections) {
    for (const Part& part : world.list(section)) shape << to_qt(part.kind().key) << to_qt(part.name());
  }
  for (const Parameter& parameter : world.parameters)
    shape << to_qt(parameter.name) << QString::number(parameter.min && parameter.max ? 1 : 0);
  return shape;
}

void Inspector::follow_document() {
  if (document_.selection() != selection_ || shape() != shape_) {
    rebuild();
    return;
  }
  page_->world_changed();
  page_->frame_changed();
}

void Inspector::rebuild() {
  const bool same_subject = !shape_.isEmpty() && document_.selection() == selection_;
  const QStringList open_folds = same_subject ? page_->open_folds() : QStringList();
  selection_ = document_.selection();
  const QStringList old_shape = std::exchange(shape_, shape());
  // A path is switched on far down the page, and its formulas appear at the top.
  const QString path = to_qt(body_key::path_x.name);
  const bool gained_path = shape_.contains(path) && !old_shape.contains(path);
  const int scrolled = same_subject && !gained_path ? area_->verticalScrollBar()->value() : 0;

  page_ = new Page(document_, playback_, &view_);
  page_->set_open_folds(open_folds);
  if (!selection_) {
    fill_overview_page(*page_);
  } else if (selection_->section == Section::Settings) {
    fill_settings_page(*page_);
  } else {
    fill_part_page(*page_, *selection_);
  }
  area_->set_content(page_);
  area_->verticalScrollBar()->setValue(scrolled);
}

}  // namespace fb
