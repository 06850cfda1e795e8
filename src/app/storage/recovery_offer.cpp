#include "app/storage/recovery_offer.h"

#include <QCoreApplication>
#include <QLocale>
#include <QPainter>
#include <QPainterPath>
#include <QVBoxLayout>

#include "app/storage/question.h"
#include "app/style/flick_area.h"
#include "app/style/label.h"
#include "app/style/theme.h"
#include "app/view/thumbnail.h"

namespace fb {
namespace {

constexpr int offer_row_height = 84;
constexpr QSize offer_picture_size(96, 68);

/// A picture of the work, its title and its time, with room at the right for buttons.
class AbandonedRow : public QWidget {
  Q_DECLARE_TR_FUNCTIONS(RecoveryOffer)

 public:
  explicit AbandonedRow(const AbandonedWork& abandoned)
      : discard(Button::icon_only(Icon::Trash, tr("Discard"), Button::Look::Danger)),
        recover(new Button(tr("Recover"), Button::Look::Primary)),
        abandoned_(abandoned) {
    setAccessibleName(abandoned.work.title);
    setFixedHeight(offer_row_height);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(12);
    row->addStretch(1);
    row->addWidget(discard);
    row->addWidget(recover);
  }

  Button* discard;
  Button* recover;

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    if (picture_.isNull())
      picture_ = render_thumbnail(abandoned_.work.world, 2 * offer_picture_size, devicePixelRatioF());
    const QRect frame(QPoint(1, (height() - offer_picture_size.height()) / 2), offer_picture_size);
    QPainterPath outline;
    outline.addRoundedRect(QRectF(frame).adjusted(0.5, 0.5, -0.5, -0.5), corner_radius, corner_radius);
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.setClipPath(outline);
    painter.drawImage(frame, picture_);
    painter.setClipping(false);
    painter.strokePath(outline, theme().border);

    const int left = frame.right() + 14;
    const auto write = [&](const QString& text, const QFont& font, const QColor& color, int baseline) {
      painter.setFont(font);
      painter.setPen(color);
      painter.drawText(left, baseline, painter.fontMetrics().elidedText(text, Qt::ElideRight, discard->x() - left - 4));
    };
    write(abandoned_.work.title, ui_font(15, QFont::DemiBold), theme().text, height() / 2 - 4);
    write(when(), ui_font(13), theme().muted, height() / 2 + 16);
  }

 private:
  [[nodiscard]] QString when() const {
    const QDateTime& changed = abandoned_.changed;
    if (changed.date() != QDate::currentDate()) return QLocale().toString(changed, QLocale::ShortFormat);
    return tr("Today at %1").arg(QLocale().toString(changed.time(), QLocale::ShortFormat));
  }

  const AbandonedWork& abandoned_;
  QImage picture_;
};

class RecoveryOffer {
  Q_DECLARE_TR_FUNCTIONS(RecoveryOffer)

 public:
  static constexpr int later = -1;

  /// The index of the work that a button is for, plus found.size() if it is to be discarded.
  static int ask(QWidget& window, const std::vector<AbandonedWork>& found) {
    Question question(window, tr("Recover unsaved work?"), tr("Freebody closed before these changes were saved."));
    const int count = static_cast<int>(found.size());
    auto* list = new QWidget;
    auto* column = new QVBoxLayout(list);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (int index = 0; index < count; ++index) {
      auto* row = new AbandonedRow(found[index]);
      column->addWidget(row);
      QObject::connect(row->recover, &Button::clicked, &question, [&question, index] { question.answer(index); });
      QObject::connect(row->discard, &Button::clicked, &question,
                       [&question, value = count + index] { question.answer(value); });
    }
    auto* area = new FlickArea;
    area->set_content(list);
    area->setFixedHeight(std::min(count * offer_row_height, offer_row_height * 7 / 2));
    question.add(area);
    question.add_answer(tr("Decide later"), Button::Look::Filled, later);
    return question.ask().value_or(later);
  }
};

}  // namespace

std::optional<AbandonedWork> offer_abandoned_work(QWidget& window) {
  std::vector<AbandonedWork> found = find_abandoned_work();
  while (!found.empty()) {
    const int value = RecoveryOffer::ask(window, found);
    if (value == RecoveryOffer::later) break;
    const auto chosen = found.begin() + value % std::ssize(found);
    if (value < std::ssize(found)) return *chosen;
    chosen->file->erase();
    found.erase(chosen);
  }
  return std::nullopt;
}

}  // namespace fb
