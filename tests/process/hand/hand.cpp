// An input plugin that works the app for a test. It reads one command a line from standard input:
//   tap NAME    taps the button or field with this accessible name
//   menu TEXT   chooses this item of the menu
//   keys KEYS   presses keys such as Ctrl+S
//   type TEXT   types into the field that has the focus
//   press X Y   and also move and release: the mouse, in a window of 1440 by 900
//   close       presses the window's close button
//   look        prints all the text in sight, on one line
#include <unistd.h>

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QGenericPlugin>
#include <QLabel>
#include <QSocketNotifier>
#include <QTest>
#include <QTimer>
#include <iostream>

#include "app/support/aiming.h"

namespace fb {
namespace {

QWidget& main_window() {
  for (QWidget* window : QApplication::topLevelWidgets()) {
    if (window->inherits("fb::MainWindow")) return *window;
  }
  qFatal("There is no window.");
}

// Of several, the last lies on top.
void tap_named(const QString& name) {
  QWidget* target = nullptr;
  for (QWidget* widget : main_window().findChildren<QWidget*>()) {
    if (widget->isVisible() && widget->accessibleName() == name && widget->focusPolicy() != Qt::NoFocus)
      target = widget;
  }
  if (target == nullptr) qFatal("Nothing in sight is called %s.", qUtf8Printable(name));
  finish_layouts();
  scroll_to(*target);
  const QPoint centre = target->mapTo(&main_window(), target->rect().center());
  if (const QWidget* top = main_window().childAt(centre); top != target && !target->isAncestorOf(top))
    qFatal("%s is covered by a %s.", qUtf8Printable(name), top != nullptr ? top->metaObject()->className() : "frame");
  QTest::mouseClick(main_window().windowHandle(), Qt::LeftButton, {}, centre);
}

void choose_item(const QString& text) {
  for (QAction* action : main_window().findChildren<QAction*>()) {
    if (action->text() == text) return action->trigger();
  }
  qFatal("No menu has %s.", qUtf8Printable(text));
}

void print_sight() {
  QStringList texts{"title: " + main_window().windowTitle(), "clipboard: " + QApplication::clipboard()->text()};
  for (const QWidget* widget : main_window().findChildren<QWidget*>()) {
    if (!widget->isVisible()) continue;
    const auto* label = qobject_cast<const QLabel*>(widget);
    texts.append(label != nullptr ? label->text() : widget->accessibleName());
  }
  texts.removeAll(QString());
  std::cout << "[" << texts.join("][").replace('\n', ' ').toStdString() << "]" << std::endl;
}

void obey(const QString& line) {
  main_window().resize(1440, 900);
  const QString verb = line.section(' ', 0, 0);
  const QString object = line.section(' ', 1);
  if (verb == "tap") tap_named(object);
  if (verb == "menu") choose_item(object);
  if (verb == "keys") QTest::keySequence(main_window().windowHandle(), QKeySequence(object));
  if (verb == "type") QTest::keyClicks(QApplication::focusWidget(), object);
  const QPoint point(object.section(' ', 0, 0).toInt(), object.section(' ', 1).toInt());
  if (verb == "press") QTest::mousePress(main_window().windowHandle(), Qt::LeftButton, {}, point);
  if (verb == "move") QTest::mouseMove(main_window().windowHandle(), point);
  if (verb == "release") QTest::mouseRelease(main_window().windowHandle(), Qt::LeftButton, {}, point);
  if (verb == "close") {
    QCloseEvent close;
    QApplication::sendEvent(main_window().windowHandle(), &close);
  }
  if (verb == "look") print_sight();
}

}  // namespace

class HandPlugin : public QGenericPlugin {
  Q_OBJECT
  Q_PLUGIN_METADATA(IID QGenericPluginFactoryInterface_iid FILE "hand.json")

 public:
  QObject* create(const QString& /*key*/, const QString& /*specification*/) override {
    auto* hand = new QObject;
    auto* input = new QSocketNotifier(STDIN_FILENO, QSocketNotifier::Read, hand);
    connect(input, &QSocketNotifier::activated, hand, [this] { take_command(); });
    return hand;
  }

 private:
  // QTest handles events in mid-command, and the next command must wait for its end.
  void take_command() {
    if (is_busy_) return;
    QByteArray line;
    for (char byte = 0; read(STDIN_FILENO, &byte, 1) == 1 && byte != '\n';) line += byte;
    if (line.isEmpty()) qFatal("The test has gone.");
    is_busy_ = true;
    QTimer::singleShot(0, this, [this, line] {
      obey(QString::fromUtf8(line));
      is_busy_ = false;
    });
  }

  bool is_busy_ = false;
};

}  // namespace fb

#include "hand.moc"
