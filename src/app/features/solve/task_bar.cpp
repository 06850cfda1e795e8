#include "app/features/solve/task_bar.h"

#include <QHBoxLayout>
#include <QPainter>

#include "app/platform/background_task.h"
#include "app/style/button.h"
#include "app/style/theme.h"

namespace fb {

TaskBar::TaskBar(const QString& action, BackgroundTask& task)
    : task_(task),
      start_(new Button(action, Button::Look::Primary)),
      cancel_(new Button(tr("Cancel"), Button::Look::Filled)) {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(0, 8, 0, 0);
  row->addWidget(start_, 1);
  row->addWidget(cancel_, 0, Qt::AlignRight);
  ticker_.setInterval(100);
  connect(&ticker_, &QTimer::timeout, this, qOverload<>(&QWidget::update));
  connect(start_, &Button::clicked, this, &TaskBar::requested);
  connect(cancel_, &Button::clicked, &task, &BackgroundTask::cancel);
  connect(&task, &BackgroundTask::running_changed, this, &TaskBar::follow_task);
  follow_task();
}

void TaskBar::follow_task() {
  // Left on a button that hides, the focus would move on to an entry and bring up its keypad.
  if (start_->hasFocus() || cancel_->hasFocus()) setFocus();
  start_->setVisible(!task_.is_running());
  cancel_->setVisible(task_.is_running());
  task_.is_running() ? ticker_.start() : ticker_.stop();
  update();
}

void TaskBar::paintEvent(QPaintEvent* /*event*/) {
  if (!task_.is_running()) return;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const QRectF room(0, cancel_->y(), width() - cancel_->width() - 12, cancel_->height());
  painter.setFont(ui_font(13));
  painter.setPen(theme().muted);
  painter.drawText(room.adjusted(0, 2, 0, 0), Qt::AlignTop,
                   tr("Working… %1%").arg(static_cast<int>(100 * task_.progress())));
  QRectF bar(room.left(), room.bottom() - 16, room.width(), 6);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme().border);
  painter.drawRoundedRect(bar, 3, 3);
  bar.setWidth(std::max(bar.height(), task_.progress() * bar.width()));
  painter.setBrush(theme().accent);
  painter.drawRoundedRect(bar, 3, 3);
}

}  // namespace fb
