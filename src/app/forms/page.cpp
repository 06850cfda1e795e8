#include "app/forms/page.h"

#include <QBoxLayout>
#include <utility>

#include "app/style/label.h"
#include "app/style/list_row.h"

namespace fb {
namespace {

constexpr int row_padding = 6;

}  // namespace

Page::Page(Document& document, Playback& playback, WorldView* view)
    : document_(document), playback_(playback), view_(view), column_(new QVBoxLayout(this)) {
  column_->setContentsMargins(12, 10, 10, 16);
  column_->setSpacing(6);
  column_->addStretch(1);
}

void Page::add(QWidget* widget) {
  auto* padded = new QHBoxLayout;
  padded->setContentsMargins(row_padding, 0, row_padding, 0);
  padded->addWidget(widget);
  column_->insertLayout(column_->count() - 1, padded);
}

void Page::add_flush(QWidget* widget) { column_->insertWidget(column_->count() - 1, widget); }

void Page::add_heading(const QString& text) {
  column_->insertSpacing(column_->count() - 1, 12);
  add(make_label(text, TextRole::Heading));
}

Button* Page::add_link(Icon icon, const QString& text, Button::Look look) {
  auto* button = new Button(icon, text, look);
  button->setFixedWidth(button->sizeHint().width() - 12);
  add_flush(side_by_side({button}));
  return button;
}

void Page::add_fold(const QString& title, const std::function<QWidget*()>& make_content) {
  auto* opener = new ListRow(title);
  QWidget* fold = stacked({});
  add_flush(opener);
  add(fold);
  const auto show_fold = [this, title, make_content, opener, fold] {
    const bool is_open = open_folds_.contains(title);
    if (is_open && fold->layout()->count() == 0) fold->layout()->addWidget(make_content());
    fold->setVisible(is_open);
    opener->set_end_icon(is_open ? Icon::Up : Icon::Down);
  };
  connect(opener, &ListRow::clicked, fold, [this, title, show_fold] {
    if (!open_folds_.removeOne(title)) open_folds_.append(title);
    show_fold();
  });
  show_fold();
}

void Page::follow_world(Refresh refresh) { world_followers_.emplace_back(std::move(refresh))(); }

void Page::follow_frame(Refresh refresh) { frame_followers_.emplace_back(std::move(refresh))(); }

void Page::world_changed() const {
  for (const Refresh& refresh : world_followers_) refresh();
}

void Page::frame_changed() const {
  for (const Refresh& refresh : frame_followers_) refresh();
}

QWidget* side_by_side(std::initializer_list<QWidget*> widgets, int stretched) {
  auto* holder = new QWidget;
  auto* row = new QHBoxLayout(holder);
  row->setContentsMargins({});
  row->setSpacing(6);
  for (QWidget* widget : widgets) row->addWidget(widget, row->count() == stretched ? 1 : 0);
  if (stretched < 0) row->addStretch(1);
  return holder;
}

QWidget* stacked(const std::vector<QWidget*>& widgets, int gap) {
  auto* holder = new QWidget;
  auto* column = new QVBoxLayout(holder);
  column->setContentsMargins({});
  column->setSpacing(gap);
  for (QWidget* widget : widgets) column->addWidget(widget);
  return holder;
}

}  // namespace fb
