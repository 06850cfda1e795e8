#include "app/window/help_panel.h"

#include <QBoxLayout>
#include <QKeySequence>

#include "app/style/button.h"
#include "app/style/flick_area.h"
#include "app/style/label.h"

namespace fb {

HelpPanel::HelpPanel(QWidget* parent) : Pane({}, parent) {
  auto* content = new QWidget;
  auto* list = new QVBoxLayout(content);
  list->setContentsMargins(20, 12, 12, 20);
  list->setSpacing(3);

  Button* close = Button::icon_only(Icon::Close, tr("Close help"));
  connect(close, &Button::clicked, this, &HelpPanel::closed);
  auto* header = new QHBoxLayout;
  header->addWidget(make_label(tr("How to"), TextRole::Title), 1);
  header->addWidget(close);
  list->addLayout(header);

  const auto explain = [&](const QString& what, const QString& how) {
    list->addSpacing(11);
    list->addWidget(make_label(what, TextRole::Strong));
    list->addWidget(make_label(how, TextRole::Note));
  };
  const auto keys = [](QKeySequence::StandardKey key) { return QKeySequence(key).toString(QKeySequence::NativeText); };
  explain(tr("Move a body"),
          tr("Drag it. It settles on a surface and slides along its wire. Anchors and pulleys move too."));
  explain(tr("Set a velocity"),
          tr("Drag the tip of its arrow. For a body at rest, hold it and then drag, or drag with the right button."));
  explain(tr("Type exact numbers"), tr("Tap a body, link or track. Every field takes a formula, such as 20 cos(35°)."));
  explain(tr("Look around"), tr("Drag the background, and pinch or scroll to zoom. Keys: + and − zoom, 0 shows the "
                                "whole run, F finds a body."));
  explain(tr("Build"), tr("Pick a tool and drag in the world. Double tap the background for a pulley. Tap two bodies "
                          "at once, or shift-click, to join them."));
  explain(tr("Run"), tr("Space plays and pauses. Comma and full stop step back and forward, and Home rewinds. Drag "
                        "along the timeline to see any instant."));
  explain(tr("Get an answer"),
          tr("“Stop when…” halts the run at the exact instant that something happens, and shows the values there."));
  explain(tr("Change your mind"), tr("A second finger or Esc cancels a drag. Delete removes the selection. %1 undoes.")
                                      .arg(keys(QKeySequence::Undo)));
  list->addStretch(1);

  auto* area = new FlickArea;
  area->set_content(content);
  auto* frame = new QVBoxLayout(this);
  frame->setContentsMargins(1, 1, 0, 0);
  frame->addWidget(area);
}

}  // namespace fb
