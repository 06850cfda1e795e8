#include "app/features/help/guide_page.h"

#include <QAbstractTextDocumentLayout>
#include <QFile>
#include <QPaintEvent>
#include <QPainter>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextTable>
#include <algorithm>

#include "app/style/theme.h"

namespace fb {
namespace {

constexpr int guide_margin = 16;

std::vector<QTextFragment> fragments_of(const QTextDocument& document) {
  std::vector<QTextFragment> fragments;
  for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
    for (auto piece = block.begin(); !piece.atEnd(); ++piece) fragments.push_back(piece.fragment());
  }
  return fragments;
}

void restyle(QTextDocument& document, int position, int length, const QTextCharFormat& format) {
  QTextCursor cursor(&document);
  cursor.setPosition(position);
  cursor.setPosition(position + length, QTextCursor::KeepAnchor);
  cursor.mergeCharFormat(format);
}

void style_table(QTextTable& table) {
  QTextTableFormat format = table.format();
  format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
  format.setBorder(1);
  format.setBorderBrush(theme().border);
  format.setBorderCollapse(true);
  format.setCellPadding(6);
  format.setTopMargin(6);
  format.setBottomMargin(12);
  table.setFormat(format);
}

}  // namespace

GuidePage::GuidePage() {
  setAccessibleName(tr("User guide"));
  QFile file(QStringLiteral(":/docs/user-guide.md"));
  document_.setUndoRedoEnabled(false);
  document_.setDefaultFont(ui_font(14));
  if (file.open(QIODevice::ReadOnly)) document_.setMarkdown(QString::fromUtf8(file.readAll()));
  document_.setDocumentMargin(guide_margin);
  style_text();
  setAccessibleDescription(text());
}

void GuidePage::style_text() {
  for (QTextBlock block = document_.begin(); block.isValid(); block = block.next()) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    const int level = format.headingLevel();
    if (cursor.currentTable() != nullptr) continue;
    format.setTopMargin(level > 1 ? 20 : 4);
    format.setBottomMargin(8);
    cursor.setBlockFormat(format);
    if (level == 0) continue;
    QTextCharFormat lettering;
    lettering.setFont(ui_font(level == 1 ? 24 : 18, QFont::DemiBold));
    cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    cursor.setCharFormat(lettering);
  }
  for (QTextFrame* frame : document_.rootFrame()->childFrames()) {
    if (auto* table = qobject_cast<QTextTable*>(frame)) style_table(*table);
  }
}

void GuidePage::flow_to(int width) const {
  if (std::exchange(flowed_width_, width) == width) return;
  const double ratio = devicePixelRatio();
  for (const QTextFragment& fragment : fragments_of(document_)) {
    QTextImageFormat format = fragment.charFormat().toImageFormat();
    if (!format.isValid()) continue;
    // The pictures are taken at two pixels to the point.
    const QImage image(QStringLiteral(":/docs/") + format.name());
    const int wide = std::clamp(width - 2 * guide_margin, 1, std::max(1, image.width() / 2));
    const QImage scaled = image.scaledToWidth(qRound(wide * ratio), Qt::SmoothTransformation);
    document_.addResource(QTextDocument::ImageResource, format.name(), scaled);
    format.setWidth(wide);
    format.setHeight(scaled.height() / ratio);
    restyle(document_, fragment.position(), fragment.length(), format);
  }
  document_.setTextWidth(width);
}

int GuidePage::heightForWidth(int width) const {
  flow_to(width);
  return qCeil(document_.size().height());
}

void GuidePage::paintEvent(QPaintEvent* event) {
  flow_to(width());
  QPainter painter(this);
  QAbstractTextDocumentLayout::PaintContext context;
  context.palette = palette();
  context.clip = event->rect();
  document_.documentLayout()->draw(&painter, context);
}

}  // namespace fb
