#include "app/browser/page_events.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>

#include "app/browser/browser_storage.h"
#include "app/browser/kept_preferences.h"
#include "app/platform/preferences.h"
#include "app/window/main_window.h"
#include "io/files.h"
#include "io/world_file.h"

namespace fb {
namespace {

std::string progress_text(const LessonsProgress& progress) {
  QJsonObject lessons;
  for (const auto& [lesson, each] : progress) {
    if (each.tries.isEmpty() && !each.as_left) continue;
    lessons[QString::fromStdString(lesson)] =
        QJsonObject{{"tries", QJsonArray::fromStringList(each.tries)},
                    {"world", QString::fromStdString(each.as_left ? world_text(*each.as_left) : "")}};
  }
  return QJsonDocument(lessons).toJson(QJsonDocument::Compact).toStdString();
}

LessonsProgress parse_progress(const std::string& text) {
  LessonsProgress progress;
  const QJsonObject lessons = QJsonDocument::fromJson(QByteArray::fromStdString(text)).object();
  for (const QString& lesson : lessons.keys()) {
    const Fallible<World> world =
        outcome_of([&] { return parse_world(lessons[lesson][u"world"].toString().toStdString()); });
    progress[lesson.toStdString()] = {lessons[lesson][u"tries"].toVariant().toStringList(),
                                      world.error() == nullptr ? std::optional(world.value()) : std::nullopt};
  }
  return progress;
}

QString text_of(const QWidget& widget) {
  if (const auto* label = qobject_cast<const QLabel*>(&widget)) return label->text();
  if (const auto* button = qobject_cast<const QAbstractButton*>(&widget)) return button->text();
  const auto* entry = qobject_cast<const QLineEdit*>(&widget);
  return entry != nullptr ? entry->text() : QString();
}

void add_control(const val& controls, const QWidget& widget, const QRect& box, const QString& text) {
  const QPoint corner = widget.mapToGlobal(box.topLeft());
  val control = val::object();
  control.set("kind", std::string(widget.metaObject()->className()));
  control.set("name", js_text(widget.accessibleName()));
  control.set("text", js_text(text));
  control.set("enabled", widget.isEnabled());
  control.set("x", corner.x());
  control.set("y", corner.y());
  control.set("width", box.width());
  control.set("height", box.height());
  controls.call<void>("push", control);
}

// The page has only a canvas, so this is how a test finds what to touch.
void list_controls(const val& controls) {
  for (const QWidget* widget : QApplication::allWidgets()) {
    const QRect in_sight = widget->visibleRegion().boundingRect();
    if (in_sight.isEmpty()) continue;
    add_control(controls, *widget, in_sight, text_of(*widget));
    if (const auto* menu = qobject_cast<const QMenu*>(widget)) {
      for (QAction* action : menu->actions()) {
        if (action->isVisible()) add_control(controls, *menu, menu->actionGeometry(action), action->text());
      }
    }
  }
}

}  // namespace

void attach_to_page(MainWindow& window, BrowserStorage& storage, KeptPreferences& preferences) {
  window.lessons_progress() = parse_progress(host().call<std::string>("recallTries"));
  if (link_address().isEmpty()) set_link_address(qt_text(host()["address"]));
  const auto show_title = [](const QString& title) {
    val::global("document").set("title", js_text(QString(title).replace("[*][*]", "[*]")));
  };
  QObject::connect(&window, &QWidget::windowTitleChanged, show_title);

  val app = val::object();
  app.set("maxFileBytes", max_file_bytes);
  app.set("openLink", callback([&window](const val& link) { window.files().open_link(qt_text(link)); }));
  app.set("openFile", callback([&](const val& upload) { window.files().open_file(storage.receive(upload)); }));
  app.set("listControls", callback(list_controls));
  app.set("keepWork", callback([&](const val& /*nothing*/) {
            window.autosave().catch_up();
            preferences.keep();
            host().call<void>("keepTries", progress_text(window.lessons_progress()));
          }));
  host().call<void>("attach", app);
}

}  // namespace fb
