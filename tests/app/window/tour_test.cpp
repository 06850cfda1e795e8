#include <QClipboard>
#include <QScrollArea>
#include <QTranslator>

#include "app/features/help/guide_page.h"
#include "app/features/lesson/lesson_screen.h"
#include "app/features/solve/chart_strip.h"
#include "app/forms/key_board.h"
#include "app/forms/quantity_picker.h"
#include "app/style/button.h"
#include "app/style/card.h"
#include "app/style/popover.h"
#include "app/style/theme.h"
#include "app/support/panel_test.h"
#include "io/world_file.h"
#include "model/lesson_kinds.h"

namespace fb {
namespace {

/// One part of every kind. No name in it could be taken for a word.
constexpr std::string_view every_kind = R"json({
  "freebody": 1, "collisions": {}, "parameters": {"θ": {"value": "30°", "min": "0°", "max": "90°"}},
  "bodies": [{"name": "A", "radius": 0.1}, {"name": "B", "position": [1, 0], "radius": 0.1}],
  "forces": [{"type": "spring", "name": "S", "between": ["A", [0, 1]], "stiffness": 9}, {"type": "custom", "name": "F", "body": "A", "x": "t"},
             {"type": "free_spring", "name": "P", "anchor": [3, 0], "tip": [2, 0], "stiffness": 1, "capture": 0.3},
             {"type": "drag", "name": "D", "body": "A", "linear": 1}, {"type": "inverse_square", "name": "Q", "between": ["A", "B"], "k": 1},
             {"type": "periodic", "name": "W", "body": "B", "amplitude": [1, 0], "frequency": 1},
             {"type": "central", "name": "C", "between": ["A", "B"], "magnitude": "r"}],
  "constraints": [{"type": "cable", "name": "K", "through": ["A", [0.5, 2], "B"]}, {"type": "rod", "name": "R", "between": ["A", "B"]}],
  "tracks": [{"name": "T", "points": [[0, -1], [1, -1], [2, 0]]}, {"name": "U", "y": "x^2 / 4 - 2"},
             {"name": "V", "segments": [{"length": 1, "angle": "-30°"}, {"radius": 0.5, "to": 0}], "origin": [-3, 0]}],
  "annotations": [{"type": "ruler", "name": "L", "between": ["A", [0, -1]]}, {"type": "target", "name": "X", "at": [2, 1]},
                  {"type": "protractor", "name": "Y", "through": ["A", [0.5, 2], "B"]}, {"type": "note", "name": "N", "text": "1 + 1", "at": "B"}],
  "halts": [{"when": "t = 1"}, {"on": "land"}], "graphs": [{"y": ["A.x", "B.x"]}, {"type": "constraints"}, {"x": "A.x", "y": ["A.y"]}]})json";

/// Marks every string that is looked up, with a character that takes no room.
class MarkingTranslator : public QTranslator {
 public:
  static constexpr QChar mark{0x200b};

  MarkingTranslator() { QCoreApplication::installTranslator(this); }
  [[nodiscard]] bool isEmpty() const override { return false; }
  QString translate(const char* /*context*/, const char* source, const char* /*comment*/,
                    int /*count*/) const override {
    return *source == 0 ? QString() : QString::fromUtf8(source) + mark;
  }
};

template <class Outer>
bool lies_in(const QWidget* widget) {
  return widget != nullptr && (qobject_cast<const Outer*>(widget) != nullptr || lies_in<Outer>(widget->parentWidget()));
}

/// Opens every panel in turn, and looks over all that is on the screen. If FREEBODY_PICTURES names a folder, a picture
/// of each goes there.
class Tour : MarkingTranslator, public PanelTest, public testing::WithParamInterface<QSize> {
 protected:
  Tour() {
    window.resize(GetParam());
    apply_theme(qEnvironmentVariableIsSet("FREEBODY_DARK") ? ThemeChoice::Dark : ThemeChoice::Light);
    open(every_kind);
    if (button(marked("Details")) != nullptr) go({"Details", "Make the panel taller"});
  }

  static QString marked(const QString& name) { return name + MarkingTranslator::mark; }
  void go(std::initializer_list<const char*> buttons) {
    for (const char* name : buttons) tap_button(button(marked(name)) != nullptr ? marked(name) : name);
  }
  void close_popovers() {
    for (Popover* popover : all_shown<Popover>()) popover->close();
  }

  void inspect(const QString& scene) {
    SCOPED_TRACE(scene.toStdString());
    settle();
    for (const QWidget* widget : all_shown<QWidget>()) {
      const bool is_control = widget->inherits("QAbstractButton") || widget->inherits("QLineEdit") ||
                              widget->inherits("QPlainTextEdit") ||
                              (widget->inherits("QAbstractSlider") && !widget->inherits("QScrollBar"));
      if (is_control) inspect_control(*widget);
      if (const auto* label = qobject_cast<const QLabel*>(widget)) inspect_label(*label);
    }
    if (const QString pictures = qEnvironmentVariable("FREEBODY_PICTURES"); !pictures.isEmpty()) {
      QTest::qWait(400);  // Until panels have scrolled and the camera has come to rest.
      window.grab().save(QStringLiteral("%1/%2-%3.png").arg(pictures).arg(window.width()).arg(scene));
    }
  }

 private:
  void inspect_control(const QWidget& control) {
    SCOPED_TRACE(control.metaObject()->className() + (" " + control.accessibleName().toStdString()));
    EXPECT_FALSE(control.accessibleName().isEmpty());
    EXPECT_GE(std::min(control.width(), control.height()), touch_target);
    inspect_place(control);
    inspect_words(control, control.accessibleName());
    if (const auto* flat = qobject_cast<const Button*>(&control)) {
      EXPECT_FALSE(flat->is_cut_short());
    }
    for (const QWidget* other : control.parentWidget()->findChildren<QAbstractButton*>(Qt::FindDirectChildrenOnly)) {
      EXPECT_FALSE(other != &control && other->isVisible() && other->geometry().intersects(control.geometry()));
    }
  }

  void inspect_label(const QLabel& label) {
    SCOPED_TRACE(label.text().toStdString());
    inspect_place(label);
    inspect_words(label, label.text());
    EXPECT_GE(label.height(), label.heightForWidth(label.width()));
    const QStringList unbroken =
        label.wordWrap() ? label.text().split(QRegularExpression("\\s")) : label.text().split(u'\n');
    for (const QString& piece : unbroken) EXPECT_GE(label.width(), label.fontMetrics().horizontalAdvance(piece));
  }

  /// Nothing is cut off, but by scrolling up and down.
  void inspect_place(const QWidget& widget) {
    bool scrolls = false;
    for (const QWidget* outer = widget.parentWidget(); outer != nullptr; outer = outer->parentWidget()) {
      scrolls |= qobject_cast<const QScrollArea*>(outer->parentWidget()) != nullptr;
      QRect box(widget.mapTo(outer, QPoint()), widget.size());
      if (scrolls) box = {box.left(), 0, box.width(), 1};
      EXPECT_TRUE(box.isEmpty() || outer->rect().contains(box)) << outer->metaObject()->className();
    }
  }

  /// Keys and quantities are words of the formula language, which is the same everywhere.
  static void inspect_words(const QWidget& widget, const QString& text) {
    if (lies_in<KeyBoard>(&widget) || lies_in<QuantityPicker>(&widget) || text.contains(MarkingTranslator::mark))
      return;
    EXPECT_FALSE(text.contains(QRegularExpression("(?<![.\\w])[A-Za-z]{3}"))) << "It cannot be translated.";
  }
};

TEST_P(Tour, EveryKindOfPart) {
  inspect("overview");
  std::vector<PartRef> parts{{Section::Settings}};
  for (const Section section : list_sections) {
    for (std::size_t index = 0; index < world().list(section).size(); ++index) parts.push_back({section, index});
  }
  for (const PartRef part : parts) {
    document().select(part);
    const QString name = QString::fromStdString(place_of(world(), part)).replace(u' ', u'-');
    inspect("part-" + name);
    for (const char* fold : {"Appearance", "View and timeline", "More settings"}) {
      if (button(marked(fold)) != nullptr) go({fold});
    }
    inspect("more-" + name);
  }
}

TEST_P(Tour, TheKeypadAndTheForceTable) {
  go({"A"});
  tap_button(marked("Drag") + " · D");
  inspect("force-row");
  tap_entry(marked("Mass"));
  inspect("keypad-digits");
  for (const char* page : {"f(x)", "abc"}) {
    tap_keys({marked(page)});
    inspect(QStringLiteral("keypad-") + page[0]);
  }
  tap_keys({marked("Cancel")});
  document().select(PartRef{Section::Tracks, 1});
  tap_entry(marked("y"));
  inspect("keypad-curve");
}

TEST_P(Tour, ThePalettes) {
  if (button(marked("Make the panel shorter")) != nullptr) go({"Make the panel shorter"});
  go({"Body"});
  inspect("shapes");
  go({"More"});
  inspect("more-tools");
}

TEST_P(Tour, EveryBuilder) {
  go({"Build"});
  for (const char* builder : {"Incline", "Double incline", "Curve", "Box", "Bridge", "Lattice", "Gas", "Rope"}) {
    go({builder});
    inspect("build-" + QString(builder).toLower().replace(u' ', u'-'));
  }
}

TEST_P(Tour, EveryOtherPanel) {
  const auto visit = [this](const QString& scene, std::initializer_list<const char*> buttons) {
    go(buttons);
    inspect(scene);
    close_popovers();
  };
  tap_button(marked("Edit parameter θ"));
  visit("parameter", {});
  visit("stop-when", {"Stop when…"});
  visit("stop-at-value", {"Stop when…", "At a value"});
  visit("stop-on-event", {"Stop when…", "On an event"});
  visit("when", {"When… then…"});
  go({"When… then…", "Then…"});
  visit("then", {});

  visit("export", {"Export"});
  visit("help", {"Help"});
  go({"User guide"});
  EXPECT_TRUE(shown<GuidePage>(marked("User guide")).text().contains("A first problem"));
  visit("guide", {});
  for (const char* item : {"Preferences…", "Shelf…"}) {
    go({"Menu"});
    choose(marked(item));
    visit(QString(item).toLower().chopped(1), {});
  }
  playback().seek(1);
  visit("graphs", {"Close help"});
  visit("add-graph", {"Add a graph"});
  visit("quantities", {"Add a graph", "Another quantity…"});
}

TEST_P(Tour, EveryAnalysis) {
  const auto wait_for = [this](const char* name) {
    ASSERT_TRUE(eventually([&] { return button(marked(name)) != nullptr; })) << name;
  };
  open(
      R"json({"freebody": 1, "parameters": {"θ": {"value": "30°", "min": "10°", "max": "80°"}, "v": {"value": 9, "min": 6, "max": 12, "unit": "m/s"}},
    "bodies": [{"name": "A", "velocity": ["v cos(θ)", "v sin(θ)"]}], "tracks": [{"name": "T", "y": "0"}],
    "halts": [{"on": "land"}], "graphs": [{"y": ["A.y"]}], "report": ["A.x"]})json");
  go({"Play"});
  wait_for("Solve for…");
  go({"Solve for…", "Number to vary", "A"});
  inspect("solve-number");
  close_popovers();
  type_into(marked("Target value"), "6");
  go({"Find solutions"});
  wait_for("Apply");
  inspect("solve");
  go({"Sweep", "Vary another", "v", "Read another", "Run the sweep"});
  wait_for("Copy table");
  inspect("sweep");
  QGuiApplication::clipboard()->setText(
      "t,x,y\n0.2,1.4,1.2\n0.4,2.9,2\n0.6,4.2,2.5\n0.8,5.5,2.4\n1,7.1,2.1\n1.2,8.4,1.4");
  go({"Fit", "Paste a table"});
  ASSERT_TRUE(eventually([this] { return !all_shown<ChartStrip>().isEmpty(); }));
  inspect("fit-table");
  go({"Find the best fit"});
  wait_for("Apply");
  inspect("fit");
  go({"Check"});
  type_into(marked("My formula"), "v t / 2 - 6t^2");
  wait_for("Compare");
  inspect("check");
}

TEST_P(Tour, WorkingLessonsAndPresenting) {
  document().edit("", [](World& edited) {
    edited.questions = {Part(question_kind()).set(question_key::ask, "?").set(question_key::answer, "A.x")};
    edited.parameters[0].step = "5°";
    edited.settings.set(lesson_key::lesson, true).set(lesson_key::sliders, {"θ"});
  });
  go({"Working"});
  inspect("working");
  go({"Lesson"});
  inspect("lesson-panel");
  go({"Preview"});
  inspect("lesson");
  type_into(marked("Answer 1"), "1");
  go({"Check and run"});
  ASSERT_TRUE(eventually([this] { return says("the answer is"); }));
  inspect("lesson-told");
  go({"Graphs"});
  inspect("lesson-graphs");
  go({"Hand in"});
  inspect("hand-in");
  close_popovers();
  go({"Edit", "Menu"});
  choose(marked("Present"));
  inspect("presenting");
}

INSTANTIATE_TEST_SUITE_P(Sizes, Tour,
                         testing::Values(QSize(600, 800), QSize(600, 900), QSize(1280, 800), QSize(1920, 1080)));

/// The scenes of the user guide. scripts/pictures keeps them.
class Guide : public PanelTest {
 protected:
  void keep(const QString& name, const QRect& area) {
    let_window_catch_up();
    const QString pictures = qEnvironmentVariable("FREEBODY_PICTURES", folder.path());
    EXPECT_TRUE(window.grab(area).save(pictures + u'/' + name + ".png"));
  }
};

TEST_F(Guide, HasItsPictures) {
  window.files().open_copy(load_world("examples/incline.freebody"));
  settle();
  tap_button("A");
  play_to_stop();
  keep("screenshot", window.rect());

  window.files().open_copy(load_world("resources/pieces/loop.freebody"));
  settle();
  document().select(PartRef{Section::Tracks, 0});
  keep("loop", QRect(view().mapTo(&window, QPoint()), view().size()));

  window.files().open_copy(load_world("examples/incline.freebody"));
  play_to_stop();
  tap_button("Working");
  keep("working", window.rect());
  for (const char* name : {"Lesson", "Add a question", "Tension in the rope"}) tap_button(name);
  keep("lesson", window.rect());

  window.resize(1000, 640);
  window.files().open_copy(load_world("examples/lessons/04-off-a-table.freebody"));
  type_into("Answer 1", "0.5");
  type_into("Answer 2", "0.6");
  tap_button("Check and run");
  ASSERT_TRUE(eventually([this] { return window.findChild<LessonScreen*>()->playback().stop() != nullptr; }));
  keep("student", window.rect());

  window.resize(1100, 720);
  window.files().open_copy({});
  for (const char* name : {"Build", "Curve"}) tap_button(name);
  tap_entry("y(x)");
  tap_keys({"sqrt", "4", "-", "x", "^", "2", ")"});
  const QRect card = all_shown<Popover>().first()->findChild<Card*>()->geometry();
  keep("formula", all_shown<Keypad>().first()->geometry() | card.adjusted(-12, -8, 12, 16));

  QFile guide("docs/user-guide.md");
  ASSERT_TRUE(guide.open(QFile::ReadOnly));
  for (const auto& link : QRegularExpression(R"(!\[.*\]\((.*)\))").globalMatch(guide.readAll())) {
    EXPECT_FALSE(QImage(":/docs/" + link.captured(1)).isNull()) << link.captured(1).toStdString();
  }
}

}  // namespace
}  // namespace fb
