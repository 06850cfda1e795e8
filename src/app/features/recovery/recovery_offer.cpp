#include "app/features/recovery/recovery_offer.h"

#include <QCoreApplication>
#include <QLocale>
#include <QPainter>
#include <QPainterPath>
#include <QVBoxLayout>
#include <utility>

#include "app/features/files/world_files.h"
#include "app/features/recovery/autosave.h"
#include "app/features/recovery/recovery_file.h"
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
      : work_(abandoned.work),
        changed_(abandoned.changed),
        discard_(Button::icon_only(Icon::Trash, tr("Discard"), Button::Look::Danger)) {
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
    if (picture_.isNull()) picture_ = render_thumbnail(work_.world, 2 * offer_picture_size, devicePixelRatioF());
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
    write(work_.title, ui_font(15, QFont::DemiBold), theme().text, height() / 2 - 4);
    write(is_discarded_ ? tr("Discarded") : when(), ui_font(13), theme().muted, height() / 2 + 16);
  }

 private:
  [[nodiscard]] QString when() const {
    if (changed_.date() != QDate::currentDate()) return QLocale().toString(changed_, QLocale::ShortFormat);
    return tr("Today at %1").arg(QLocale().toString(changed_.time(), QLocale::ShortFormat));
  }

  UnsavedWork work_;
  QDateTime changed_;
  Button* discard_;
  QImage picture_;
  bool is_discarded_ = false;
};

void ask_which(QWidget& window, const std::vector<AbandonedWork>& found, const Reply<AbandonedWork>& reply) {
  static constexpr int none = -1;
  auto* question = new Question(window, AbandonedRow::tr("Recover unsaved work?"),
                                AbandonedRow::tr("Freebody closed before these changes were saved."));
  Button& leave = question->add_answer(AbandonedRow::tr("Decide later"), Button::Look::Filled, none);
  const auto rows = std::make_shared<std::vector<AbandonedRow*>>();
  const auto relabel = [rows, &leave, later = leave.text()] {
    leave.set_label(std::ranges::all_of(*rows, &AbandonedRow::is_discarded) ? AbandonedRow::tr("Done") : later);
  };

  auto* list = new QWidget;
  auto* column = new QVBoxLayout(list);
  column->setContentsMargins({});
  column->setSpacing(0);
  const int count = static_cast<int>(found.size());
  for (int index = 0; index < count; ++index) {
    rows->push_back(new AbandonedRow(
        found[index], [question, index] { question->answer(index); }, relabel));
    column->addWidget(rows->back());
  }
  auto* area = new FlickArea;
  area->set_content(list);
  area->setFixedHeight(std::min(count * offer_row_height, offer_row_height * 7 / 2));
  question->add(area);

  question->ask([rows, held = found, reply](std::optional<int> value) mutable {
    for (std::size_t index = 0; index < held.size(); ++index) {
      if (rows->at(index)->is_discarded()) held[index].backup->remove();
    }
    if (value.value_or(none) == none) return;
    // The others are let go first, so that they count as abandoned again.
    const AbandonedWork chosen = std::exchange(held, {}).at(*value);
    reply(chosen);
  });
}

void recover(Storage* storage, WorldFiles* files, Autosave* autosave, const AbandonedWork& chosen) {
  const auto announce = [files](const std::vector<AbandonedWork>& rest) {
    emit files->message(rest.empty()
                            ? AbandonedRow::tr("Recovered. It is not saved yet.")
                            : AbandonedRow::tr("Recovered. The rest is under “Recover unsaved work” in the menu."));
  };
  files->open_unsaved(chosen.work.world, chosen.work.file, [=, backup = chosen.backup] {
    autosave->adopt(backup);
    find_abandoned_work(*storage, {files, announce});
  });
}

}  // namespace

void offer_abandoned_work(QWidget& window, Storage& storage, WorldFiles& files, Autosave& autosave) {
  const Reply<AbandonedWork> chosen(&autosave, std::bind_front(recover, &storage, &files, &autosave));
  find_abandoned_work(storage, {&window, [&window, chosen](const std::vector<AbandonedWork>& found) {
                                  if (!found.empty()) ask_which(window, found, chosen);
                                }});
}

}  // namespace fb
