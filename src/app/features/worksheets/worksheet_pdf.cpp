#include "app/features/worksheets/worksheet_pdf.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QPainter>
#include <QPdfWriter>
#include <QTextLayout>

#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "app/view/figure.h"
#include "compile/compile.h"
#include "document/recorder.h"
#include "model/given_values.h"
#include "model/lesson_kinds.h"

namespace fb {
namespace {

/// Writes down the pages, in pixels of 1/96 inch.
class PageWriter {
  Q_DECLARE_TR_FUNCTIONS(WorksheetPdf)

 public:
  PageWriter(QPdfWriter& pdf, QString title) : pdf_(pdf), painter_(&pdf), title_(std::move(title)) {}

  void version(const ProblemVersion& version, std::size_t number) {
    if (number > 1) turn_page();
    heading(tr("Version %1").arg(number));
    paragraph(tr("Name: ") + QString(40, u'_'), ui_font(14), 18);
    paragraph(to_qt(problem_text(version.world)), ui_font(15), 12);
    figure(version.world);
    const std::size_t count = version.answers.size();
    for (std::size_t index = 0; index < count; ++index) {
      const std::string ask = with_given_values(version.world, version.world.questions[index].get(question_key::ask));
      paragraph(QStringLiteral("%1.  ").arg(index + 1) + to_qt(ask), ui_font(15), 0);
      // The room that is left is for the student's working.
      top_ += std::clamp((pdf_.height() - top_) / static_cast<double>(count - index) - 80, 16.0, 190.0);
      paragraph(with_unit(tr("Answer: ") + QString(20, u'_'), version.answers[index].unit), ui_font(14), 16);
    }
  }

  void key(const Worksheet& sheet) {
    turn_page();
    heading(tr("Key"));
    for (std::size_t index = 0; index < sheet.versions.size(); ++index) {
      const ProblemVersion& version = sheet.versions[index];
      QStringList numbers;
      for (const std::string& name : sheet.drawn)
        numbers << to_qt(name + " = " + with_given_values(version.world, "{" + name + "}"));
      QStringList answers;
      for (const KeyAnswer& answer : version.answers)
        answers << QStringLiteral("(%1)  ").arg(answers.size() + 1) +
                       with_unit(format_digits(answer.value), answer.unit);
      make_room(46);
      paragraph(tr("Version %1:  ").arg(index + 1) + numbers.join(QStringLiteral(",  ")), ui_font(12), 0);
      paragraph(answers.join(QStringLiteral("       ")), ui_font(14, QFont::DemiBold), 9);
      for (const std::string& warning : version.warnings) paragraph(to_qt(warning), ui_font(12), 9);
    }
  }

 private:
  void turn_page() {
    pdf_.newPage();
    top_ = 0;
  }

  void make_room(double height) {
    if (top_ + height > pdf_.height()) turn_page();
  }

  void heading(const QString& what) {
    paragraph(title_ + QStringLiteral(" – ") + what, ui_font(21, QFont::DemiBold), 14);
  }

  void paragraph(QString text, const QFont& font, double gap_after) {
    QTextLayout layout(text.replace(u'\n', QChar::LineSeparator), font, &pdf_);
    QTextOption wrapping;
    wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(wrapping);
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine())
      line.setLineWidth(pdf_.width());
    layout.endLayout();
    painter_.setPen(Qt::black);
    for (int index = 0; index < layout.lineCount(); ++index) {
      const QTextLine line = layout.lineAt(index);
      make_room(line.height());
      line.draw(&painter_, {0, top_});
      top_ += 1.15 * line.height();
    }
    top_ += gap_after;
  }

  void figure(World world) {
    const QSizeF size(pdf_.width(), 340);
    world.graphs.clear();
    const std::shared_ptr<const System> system = compile(world);
    Recorder recorder(world, system, choose_pace(world, system, [] { return false; }));
    // The run only frames the figure, so a long one need not be gone through.
    for (int piece = 0; piece < 1000 && !recorder.is_complete(); ++piece) recorder.record_piece();
    const Recording recording = recorder.recording();
    const Snapshot start = recorder.frame_at(recording.times.front()).snapshot;
    make_room(size.height());
    painter_.save();
    painter_.translate(0, top_);
    paint_figure(painter_, *system, start, figure_camera(*system, start, recording, size), Ink::BlackAndWhite);
    painter_.restore();
    top_ += size.height() + 16;
  }

  QPdfWriter& pdf_;
  QPainter painter_;
  QString title_;
  double top_ = 0;
};

}  // namespace

std::string worksheet_pdf(const Worksheet& sheet, const QString& title, QPageSize::PageSizeId paper, Monitor& monitor) {
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  {
    QPdfWriter pdf(&buffer);
    pdf.setCreator(QStringLiteral("Freebody"));
    pdf.setResolution(96);
    pdf.setPageLayout({QPageSize(paper), QPageLayout::Portrait, {18, 18, 18, 18}, QPageLayout::Millimeter});
    PageWriter pages(pdf, title);
    for (std::size_t index = 0; index < sheet.versions.size(); ++index) {
      monitor.check();
      pages.version(sheet.versions[index], index + 1);
    }
    pages.key(sheet);
  }
  return buffer.data().toStdString();
}

}  // namespace fb
