#include "app/support/panel_test.h"

#include <QLabel>
#include <algorithm>

#include "app/features/graphs/graph_area.h"
#include "app/style/numbers.h"
#include "app/support/aiming.h"

namespace fb {

PanelTest::PanelTest() {
  window.findChild<GraphArea*>()->recognizer().set_clock([this] { return now; });
}

void PanelTest::tap_keys(const QStringList& keys) {
  for (const QString& key : keys) {
    ASSERT_TRUE(eventually([this] { return !all_shown<Keypad>().isEmpty(); }));
    const auto buttons = all_shown<Keypad>().first()->findChildren<QAbstractButton*>();
    const auto found = std::ranges::find_if(buttons, [&key](const QAbstractButton* button) {
      return button->isVisible() && button->accessibleName() == key;
    });
    ASSERT_NE(found, buttons.end()) << key.toStdString();
    ASSERT_TRUE(window.rect().contains((*found)->mapTo(&window, (*found)->rect().center()))) << key.toStdString();
    tap(reach(**found, (*found)->rect().center()));
  }
  let_window_catch_up();
}

void PanelTest::let_window_catch_up() {
  constexpr int deepest_nesting = 8;
  for (int turn = 0; turn < deepest_nesting; ++turn) QCoreApplication::processEvents();
}

void PanelTest::tap_button(const QString& name) {
  WindowTest::tap_button(name);
  let_window_catch_up();
}

QPointF PanelTest::reach(QWidget& widget, QPointF point) {
  scroll_to(widget);
  return view().viewport()->mapFromGlobal(widget.mapToGlobal(point));
}

Entry& PanelTest::tap_entry(const QString& name) {
  auto& entry = shown<Entry>(name);
  tap(reach(entry, entry.rect().center()));
  EXPECT_TRUE(eventually([&entry] { return entry.hasFocus(); }));
  return entry;
}

void PanelTest::type_into(const QString& name, const QString& text) {
  Entry& entry = tap_entry(name);
  entry.selectAll();
  entry.insert(text);
  QTest::keyPress(&entry, Qt::Key_Return);
  settle();
}

bool PanelTest::says(const QString& text) {
  return std::ranges::any_of(all_shown<QLabel>(),
                             [&text](const QLabel* label) { return with_breaks(label->text()).contains(text); });
}

}  // namespace fb
