#include "app/features/gallery/gallery_card.h"

#include <QPainter>
#include <QPainterPath>
#include <QTextLayout>
#include <algorithm>
#include <utility>

#include "app/platform/reply.h"
#include "app/style/button.h"
#include "app/style/card.h"
#include "app/style/label.h"
#include "app/style/theme.h"
#include "app/view/thumbnail.h"
#include "document/jobs.h"
#include "model/given_values.h"

namespace fb {
namespace {

constexpr int picture_height = 150;
constexpr int question_lines = 4;
constexpr int question_line_height = 18;

/// Wraps the text beneath `line`, and cuts the last line short if need be.
void draw_question(QPainter& painter, QRect line, const QString& text) {
  QTextLayout layout(text, painter.font());
  layout.beginLayout();
  for (int count = 1; count <= question_lines; ++count) {
    QTextLine wrapped = layout.createLine();
    if (!wrapped.isValid()) break;
    wrapped.setLineWidth(line.width());
    const QString rest = text.mid(wrapped.textStart());
    painter.drawText(line, Qt::AlignTop,
                     count < question_lines ? rest.left(wrapped.textLength())
                                            : painter.fontMetrics().elidedText(rest, Qt::ElideRight, line.width()));
    line.translate(0, question_line_height);
  }
  layout.endLayout();
}

}  // namespace

GalleryCard::GalleryCard(World world, const QString& file_name, JobQueue& painter)
    : world_(std::move(world)), painter_(painter) {
  const QString title = to_qt(world_.settings.get(settings_key::title));
  setText(title.isEmpty() ? file_name : title);
  setShortcut({});
  setAccessibleName(text());
  setAccessibleDescription(
      to_qt(with_given_values(world_, world_.settings.get(settings_key::description))).simplified());
  setAttribute(Qt::WA_Hover);
  setCursor(Qt::PointingHandCursor);
  setFocusPolicy(Qt::TabFocus);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  connect(&theme_notifier(), &ThemeNotifier::changed, this, [this] { pictured_size_ = {}; });
}

QString GalleryCard::topic() const { return to_qt(world_.settings.get(settings_key::topic)); }

bool GalleryCard::matches(const QString& words) const {
  const QString all = text() + u' ' + topic() + u' ' + accessibleDescription();
  return std::ranges::all_of(words.split(u' ', Qt::SkipEmptyParts),
                             [&all](const QString& word) { return all.contains(word, Qt::CaseInsensitive); });
}

QSize GalleryCard::sizeHint() const { return {260, picture_height + 64 + question_lines * question_line_height}; }

QSize GalleryCard::picture_size() const { return {width() - 2, picture_height}; }

void GalleryCard::draw_picture() {
  const Reply<QImage> show(this, [this](const QImage& picture) {
    picture_ = picture;
    update();
  });
  painter_.run(
      [show, world = world_, size = picture_size(), ratio = devicePixelRatioF()](const JobQueue::Report& report) {
        const Fallible<QImage> picture = outcome_of([&] { return render_thumbnail(world, size, ratio); });
        // If there is an error, opening the world will say why.
        if (picture.error() == nullptr) report([show, picture] { show(picture.value()); });
        return JobQueue::Left::Nothing;
      });
}

void GalleryCard::paintEvent(QPaintEvent* /*event*/) {
  // A picture takes a run of the world, so it waits until its card is in sight.
  if (std::exchange(pictured_size_, picture_size()) != picture_size()) draw_picture();

  QPainter painter(this);
  paint_card(painter, rect());
  QPainterPath outline;
  outline.addRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), card_radius, card_radius);
  const QRect frame(QPoint(1, 1), picture_size());
  painter.setClipPath(outline);
  painter.fillRect(frame, theme().canvas);
  painter.drawImage(frame, picture_);
  painter.fillRect(0, frame.bottom(), width(), 1, theme().border);
  painter.setClipping(false);
  painter.strokePath(outline, isDown() || underMouse() ? theme().accent : theme().border);

  const QRect line(14, frame.bottom() + 12, width() - 28, 20);
  const auto write = [&](const QString& text, const QFont& font, const QColor& color, int offset) {
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(line.translated(0, offset), Qt::AlignTop,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, line.width()));
  };
  write(topic().toUpper(), ui_font(11, QFont::DemiBold), theme().accent, 0);
  write(text(), ui_font(15, QFont::DemiBold), theme().text, 17);
  painter.setFont(ui_font(13));
  painter.setPen(theme().muted);
  draw_question(painter, line.translated(0, 41), accessibleDescription());
  paint_focus_ring(painter, *this, rect(), card_radius);
}

}  // namespace fb
