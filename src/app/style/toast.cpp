#include "app/style/toast.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QPainter>
#include <algorithm>
#include <utility>

#include "app/style/button.h"
#include "app/style/label.h"
#include "app/style/theme.h"

namespace fb {

Toast::Toast(QWidget* parent) : QWidget(parent), label_(make_label({})), button_(new Button({}, Button::Look::Link)) {
  setAttribute(Qt::WA_NoMousePropagation);
  label_->setWordWrap(true);
  label_->setMinimumHeight(touch_target);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(18, 4, 8, 4);
  row->addWidget(label_, 1);
  row->addWidget(button_);
  timer_.setSingleShot(true);
  connect(&timer_, &QTimer::timeout, this, &Toast::hide);
  connect(button_, &Button::clicked, this, [this] {
    hide();
    if (const auto action = std::exchange(action_, {})) action();
  });
  parent->installEventFilter(this);
  hide();
}

void Toast::show_message(const QString& text, const QString& action_name, std::function<void()> action) {
  label_->setText(text);
  action_ = std::move(action);
  button_->set_label(action_name);
  button_->setVisible(!action_name.isEmpty());
  // A hint lies where floors are drawn.
  setAttribute(Qt::WA_TransparentForMouseEvents, action_name.isEmpty());
  place();
  show();
  raise();
  timer_.start(std::chrono::seconds(action_ ? 7 : 4));
}

void Toast::show_error(const QString& text) {
  show_message(text, tr("Dismiss"));
  timer_.stop();
}

QString Toast::text() const { return label_->text(); }

void Toast::place() {
  const QSize room = parentWidget()->size();
  const int button_width = button_->isHidden() ? 0 : button_->sizeHint().width();
  const int one_line = label_->fontMetrics().size(0, text()).width() + button_width + 40;
  const int wide = std::min({one_line, 560, room.width() - 24});
  const int high = std::max(touch_target + 8, label_->heightForWidth(wide - button_width - 36) + 20);
  setGeometry((room.width() - wide) / 2, std::max(room.height() - high - 32 - lift_, 8), wide, high);
}

void Toast::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(translucent(theme().accent, 0.5));
  painter.setBrush(theme().accent_soft);
  painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), card_radius, card_radius);
}

bool Toast::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::Resize) place();
  return QWidget::eventFilter(watched, event);
}

}  // namespace fb
