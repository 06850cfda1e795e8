#include "app/features/working/equation_sheet.h"

#include <QMouseEvent>
#include <QPainter>

#include "app/style/label.h"
#include "app/style/theme.h"
#include "app/view/typesetting.h"
#include "io/equation_text.h"

namespace fb {
namespace {

constexpr int diagram_height = 250;
constexpr double line_pitch = 28;
constexpr double run_on_indent = 22;

}  // namespace

EquationSheet::EquationSheet(QWidget* parent) : QWidget(parent) {
  setAccessibleName(tr("Equations"));
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void EquationSheet::show_working(std::optional<IsolatedDiagram> diagram, std::vector<EquationGroup> groups) {
  diagram_ = std::move(diagram);
  groups_ = std::move(groups);
  setAccessibleDescription(plain());
  lay_out();
}

void EquationSheet::light(const std::optional<ForceLabel>& force) {
  lit_ = force;
  update();
}

QString EquationSheet::plain() const {
  QStringList lines;
  for (const EquationGroup& group : groups_) {
    lines << QString();
    if (!group.heading.isEmpty()) lines << group.heading;
    for (const MathLine& line : group.lines) lines << to_qt(plain_text(line));
  }
  return lines.join(u'\n').trimmed();
}

QString EquationSheet::latex() const {
  std::string text;
  for (const EquationGroup& group : groups_) {
    if (!group.heading.isEmpty()) text += latex_words(group.heading.toStdString()) + "\n";
    if (group.lines.empty()) continue;
    text += "\\begin{gather*}\n";
    for (const MathLine& line : group.lines)
      text += latex_text(line) + (&line == &group.lines.back() ? "\n" : " \\\\\n");
    text += "\\end{gather*}\n";
  }
  return to_qt(text);
}

void EquationSheet::lay_out() {
  pieces_.clear();
  headings_.clear();
  double top = diagram_ ? diagram_height : 0;
  for (const EquationGroup& group : groups_) {
    top += 10;
    if (!group.heading.isEmpty()) {
      const double high = QFontMetricsF(ui_font(13, QFont::Medium))
                              .boundingRect(QRectF(0, 0, width(), 0), Qt::TextWordWrap, group.heading)
                              .height();
      top += headings_.emplace_back(group.heading, QRectF(0, top, width(), high + 4)).second.height();
    }
    for (const MathLine& line : group.lines) {
      double left = 0;
      for (const MathPiece& piece : line) {
        const double wide = typeset_width(piece);
        if (left > run_on_indent && left + wide > width()) {
          left = run_on_indent;
          top += line_pitch - 4;
        }
        pieces_.emplace_back(&piece, QRectF(left, top, wide, line_pitch));
        left += wide;
      }
      top += line_pitch;
    }
  }
  setFixedHeight(static_cast<int>(top) + 4);
  update();
}

void EquationSheet::paint(QPainter& painter) const {
  painter.setRenderHint(QPainter::Antialiasing);
  if (diagram_) diagram_->paint(painter, QRectF(0, 0, width(), diagram_height), lit_);
  painter.setFont(ui_font(13, QFont::Medium));
  painter.setPen(theme().muted);
  for (const auto& [heading, box] : headings_) painter.drawText(box, Qt::TextWordWrap, heading);
  for (const auto& [piece, box] : pieces_) {
    const QColor ink = piece->force ? force_color(piece->force.value_or(ForceLabel{}).kind) : theme().text;
    painter.setPen(Qt::NoPen);
    painter.setBrush(translucent(ink, 0.18));
    if (lit_ && piece->force == lit_) painter.drawRoundedRect(box.adjusted(0, 2, 2, -1), 6, 6);
    painter.setPen(ink);
    typeset(painter, *piece, box.topLeft() + QPointF(0, 19));
  }
}

QRectF EquationSheet::box_of(const ForceLabel& force) const {
  const auto found = std::ranges::find_if(pieces_, [&](const auto& each) { return each.first->force == force; });
  return found != pieces_.end() ? found->second : QRectF();
}

void EquationSheet::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  paint(painter);
}

void EquationSheet::resizeEvent(QResizeEvent* event) {
  if (event->size().width() != event->oldSize().width()) lay_out();
}

void EquationSheet::mousePressEvent(QMouseEvent* event) { event->accept(); }

// A term is smaller than a finger, so the nearest one within a finger's reach takes the tap.
void EquationSheet::mouseReleaseEvent(QMouseEvent* event) {
  const QPointF at = event->position();
  std::optional<ForceLabel> nearest;
  double least = touch_target / 2.0;
  for (const auto& [piece, box] : pieces_) {
    const double distance = std::hypot(at.x() - std::clamp(at.x(), box.left(), box.right()), at.y() - box.center().y());
    if (!piece->force || distance >= least) continue;
    least = distance;
    nearest = piece->force;
  }
  if (rect().contains(at.toPoint())) emit tapped(nearest == lit_ ? std::nullopt : nearest);
}

}  // namespace fb
