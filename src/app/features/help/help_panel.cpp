#include "app/features/help/help_panel.h"

#include <QPainter>
#include <QVBoxLayout>

#include "app/features/help/guide_page.h"
#include "app/forms/page.h"
#include "app/style/button.h"
#include "app/style/flick_area.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "app/style/theme.h"

namespace fb {
namespace {

class GestureSign : public QWidget {
 public:
  explicit GestureSign(Icon icon) : icon_(icon) { setFixedSize(touch_target + 6, touch_target); }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().accent_soft);
    painter.drawRoundedRect(0, 0, touch_target, touch_target, corner_radius, corner_radius);
    paint_icon(painter, icon_, QRect(8, 8, 28, 28), theme().accent);
  }

 private:
  Icon icon_;
};

void explain(QLayout& list, Icon icon, const QString& what, const QString& how) {
  QLabel* title = make_label(what);
  title->setFont(ui_font(14, QFont::DemiBold));
  title->setWordWrap(true);
  auto* sign = new GestureSign(icon);
  QWidget* row = side_by_side({sign, stacked({title, make_label(how, TextRole::Note)}, 1)}, 1);
  row->layout()->setAlignment(sign, Qt::AlignTop);
  list.addWidget(row);
}

void add_gestures(QLayout& list) {
  list.addWidget(make_label(HelpPanel::tr("Drawing"), TextRole::Heading));
  explain(list, Icon::Track, HelpPanel::tr("Draw a track in one stroke"),
          HelpPanel::tr("It becomes a line, a corner, an arc, a loop or a smooth curve."));
  explain(list, Icon::Keys, HelpPanel::tr("Tap a number on the figure to type it"),
          HelpPanel::tr("A mass, or a selected track's length, slope or radius. Parameter makes it a slider."));
  explain(
      list, Icon::Block, HelpPanel::tr("Body offers shapes"),
      HelpPanel::tr("Tap to place one, or drag to throw it. Draw a beam from end to end, and a polygon all round."));
  explain(list, Icon::Cable, HelpPanel::tr("Draw a rope the way it runs"),
          HelpPanel::tr("At the top of a slope it gets a pulley. It goes round any disc that it passes."));
  explain(list, Icon::Toolbox, HelpPanel::tr("More has joints and measures"),
          HelpPanel::tr("Pin, weld and motor; ruler, protractor, target and note."));
  explain(list, Icon::Action, HelpPanel::tr("When… then… makes things happen"),
          HelpPanel::tr("Choose a moment, and then a cut, a kick or a burst."));
  list.addWidget(make_label(HelpPanel::tr("On a body"), TextRole::Heading));
  explain(list, Icon::Tap, HelpPanel::tr("Tap to select"),
          HelpPanel::tr("Its numbers and forces appear. A double tap opens them in portrait."));
  explain(list, Icon::Drag, HelpPanel::tr("Drag to move"),
          HelpPanel::tr("A hint says if it will rest on a track or hang plumb. Anchors and pulleys move too."));
  explain(list, Icon::Hold, HelpPanel::tr("Hold, then drag, for a velocity"),
          HelpPanel::tr(
              "Holding shows its position and velocity. Or drag the tip of its arrow. With a mouse, right-drag."));
  explain(list, Icon::Motor, HelpPanel::tr("Twist two fingers to turn a shape"),
          HelpPanel::tr("Or drag its θ handle. The ω handle sets its spin."));
  explain(list, Icon::TwoFingers, HelpPanel::tr("Tap two at once to join them"),
          HelpPanel::tr("With a spring, rod, cable or force. With a mouse, shift-click."));
  list.addWidget(make_label(HelpPanel::tr("On the background"), TextRole::Heading));
  explain(list, Icon::Pinch, HelpPanel::tr("Drag to pan, pinch to zoom"),
          HelpPanel::tr("Or scroll, or press + and −. 0 shows the whole run."));
  explain(list, Icon::DoubleTap, HelpPanel::tr("Double tap to add"),
          HelpPanel::tr("Or right-click. On an anchor or a pulley it removes, as Delete does."));
  explain(list, Icon::TwoFingers, HelpPanel::tr("Two-finger double tap to find a body"),
          HelpPanel::tr("Or press F. Again for the next."));
  list.addWidget(make_label(HelpPanel::tr("On a graph"), TextRole::Heading));
  explain(list, Icon::Hold, HelpPanel::tr("Hold, then drag, to read values"), HelpPanel::tr("With a mouse, hover."));
  explain(list, Icon::Pinch, HelpPanel::tr("Pinch to enlarge or restore"),
          HelpPanel::tr("Swipe or scroll for more graphs."));
  explain(list, Icon::TwoFingers, HelpPanel::tr("Two-finger tap to export"),
          HelpPanel::tr("Its menu has all of these too."));
  explain(list, Icon::DoubleTap, HelpPanel::tr("Double tap to remove"), HelpPanel::tr("On a gap, it adds a graph."));
  list.addWidget(make_label(HelpPanel::tr("Anywhere"), TextRole::Heading));
  explain(list, Icon::Play, HelpPanel::tr("Space plays and pauses"),
          HelpPanel::tr("Comma and full stop step, and Home rewinds."));
  explain(list, Icon::Undo, HelpPanel::tr("Change your mind"),
          HelpPanel::tr("A second finger or Esc cancels a drag. %1 undoes.")
              .arg(QKeySequence(QKeySequence::Undo).toString(QKeySequence::NativeText)));
}

}  // namespace

HelpPanel::HelpPanel(QWidget* parent) : Pane({}, parent) {
  auto* content = new QWidget;
  auto* list = new QVBoxLayout(content);
  list->setContentsMargins(18, 10, 16, 20);
  list->setSpacing(12);
  Button* close = Button::icon_only(Icon::Close, tr("Close help"));
  auto* guide = new Button(tr("User guide"), Button::Look::Soft);
  connect(close, &Button::clicked, this, &HelpPanel::closed);
  connect(guide, &Button::clicked, this, [guide] {
    auto* done = new Button(tr("Close the guide"), Button::Look::Soft);
    connect(done, &Button::clicked, new Popover(*guide, new GuidePage, 820, done), &Popover::close);
  });
  list->addWidget(side_by_side({make_label(tr("Gestures"), TextRole::Title), guide, close}, 0));
  add_gestures(*list);
  list->addStretch(1);
  auto* area = new FlickArea;
  area->set_content(content);
  auto* frame = new QVBoxLayout(this);
  frame->setContentsMargins(1, 1, 0, 0);
  frame->addWidget(area);
}

}  // namespace fb
