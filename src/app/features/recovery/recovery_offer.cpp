#include "app/features/recovery/recovery_offer.h"

#include <QCoreApplication>
#include <QLocale>
#include <QPainter>
#include <QPainterPath>
#include <QVBoxLayout>

#include "app/style/flick_area.h"
#include "app/style/label.h"
#include "app/style/question.h"
#include "app/style/theme.h"
#include "app/view/thumbnail.h"

namespace fb {
namespace {

constexpr int offer_row_height = 84;
constexpr QSize offer_picture_size(96, 68);

/// A picture of the work, its title and its time. Discarding it can be undone for as long as the question is open.
class AbandonedRow : public QWidget {
  Q_DECLARE_TR_FUNCTIONS(RecoveryOffer)

 public:
  AbandonedRow(const AbandonedWork& abandoned, const std::function<void()>& recovered,
               const std::function<void()>& changed)
      : abandoned_(abandoned), discard_(Button::icon_only(Icon::Trash, tr("Discard"), Button::Look::Danger)) {
    setAccessibleName(abandoned.work.title);
    setFixedHeight(offer_row_height);
    auto* recover = new Button(tr("Recover"), Button::Look::Primary);
    auto* keep = new Button(tr("Keep it"), Button::Look::Link);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(12);
    row->addStretch(1);
    for (Button* button : {discard_, recover, keep}) row->addWidget(button);
    keep->hide();
    const auto toggle = [this, recover, keep, changed] {
      is_discarded_ = !is_discarded_;
      keep->setVisible(is_discarded_);
      for (Button* button : {discard_, recover}) button->setVisible(!is_discarded_);
      update();
      changed();
    };
    connect(recover, &Button::clicked, this, recovered);
    connect(discard_, &Button::clicked, this, toggle);
    connect(keep, &Button::clicked, this, toggle);
  }

  [[nodiscard]] bool is_discarded() const { return is_discarded_; }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    if (picture_.isNull())
      picture_ = render_thumbnail(abandoned_.work.world, 2 * offer_picture_size, devicePixelRatioF());
    const QRect frame(QPoint(1, (height() - offer_picture_size.height()) / 2), offer_picture_size);
    QPainterPath outline;
    outline.addRoundedRect(QRectF(frame).adjusted(0.5, 0.5, -0.5, -0.5), corner_radius, corner_radius);
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.setOpacity(is_discarded_ ? 0.5 : 1);
    painter.setClipPath(outline);
    painter.drawImage(frame, picture_);
    painter.setClipping(false);
    painter.strokePath(outline, theme().border);

    const int left = frame.right() + 14;
    const auto write = [&](const QString& text, const QFont& font, const QColor& color, int baseline) {
      painter.setFont(font);
      painter.setPen(color);
      painter.drawText(left, baseline,
                       painter.fontMetrics().elidedText(text, Qt::ElideRight, discard_->x() - left - 4));
    };
    write(abandoned_.work.title, ui_font(15, QFont::DemiBold), theme().text, height() / 2 - 4);
    write(is_discarded_ ? tr("Discarded") : when(), ui_font(13), theme().muted, height() / 2 + 16);
  }

 private:
  [[nodiscard]] QString when() const {
    const QDateTime& changed = abandoned_.changed;
    if (changed.date() != QDate::currentDate()) return QLocale().toString(changed, QLocale::ShortFormat);
    return tr("Today at %1").arg(QLocale().toString(changed.time(), QLocale::ShortFormat));
  }

  const AbandonedWork& abandoned_;
  Button* discard_;
  QImage picture_;
  bool is_discarded_ = false;
};

}  // namespace

std::optional<AbandonedWork> offer_abandoned_work(QWidget& window) {
  const std::vector<AbandonedWork> found = find_abandoned_work();
  if (found.empty()) return std::nullopt;
  constexpr int none = -1;
  Question question(window, AbandonedRow::tr("Recover unsaved work?"),
                    AbandonedRow::tr("Freebody closed before these changes were saved."));
  Button& leave = question.add_answer(AbandonedRow::tr("Decide later"), Button::Look::Filled, none);
  std::vector<AbandonedRow*> rows;
  const auto relabel = [&, later = leave.text()] {
    leave.set_label(std::ranges::all_of(rows, &AbandonedRow::is_discarded) ? AbandonedRow::tr("Done") : later);
  };

  auto* list = new QWidget;
  auto* column = new QVBoxLayout(list);
  column->setContentsMargins({});
  column->setSpacing(0);
  const int count = static_cast<int>(found.size());
  for (int index = 0; index < count; ++index) {
    rows.push_back(new AbandonedRow(
        found[index], [&question, index] { question.answer(index); }, relabel));
    column->addWidget(rows.back());
  }
  auto* area = new FlickArea;
  area->set_content(list);
  area->setFixedHeight(std::min(count * offer_row_height, offer_row_height * 7 / 2));
  question.add(area);

  const int chosen = question.ask().value_or(none);
  for (int index = 0; index < count; ++index) {
    if (rows[index]->is_discarded()) found[index].file->erase();
  }
  return chosen == none ? std::nullopt : std::optional(found[chosen]);
}

}  // namespace fb
