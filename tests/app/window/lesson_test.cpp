// Lessons, the working, graph tools and presenting, by real touches. If FREEBODY_PICTURES names a folder, pictures and
// the worksheets go there.

#include <QClipboard>

#include "app/features/graphs/graph_area.h"
#include "app/features/graphs/graph_card.h"
#include "app/features/graphs/graph_probe.h"
#include "app/features/lesson/lesson_screen.h"
#include "app/features/lesson/prediction_figure.h"
#include "app/features/lesson/sketch_pad.h"
#include "app/features/sharing/mail_draft.h"
#include "app/features/working/equation_sheet.h"
#include "app/platform/preferences.h"
#include "app/style/slider.h"
#include "app/style/toast.h"
#include "app/support/task_test.h"
#include "app/view/figure.h"
#include "app/view/plot.h"
#include "compile/compile.h"
#include "engine/run/simulation.h"
#include "io/files.h"
#include "io/link.h"
#include "io/world_file.h"
#include "model/lesson_kinds.h"
#include "model/parameters.h"

namespace fb {
namespace {

class Teaching : public TaskTest {
 protected:
  LessonScreen& lesson() { return *all_shown<LessonScreen>().at(0); }

  void open_lesson(const char* name, QSize size) {
    window.resize(size);
    window.files().open_file(QStringLiteral("examples/lessons/%1.freebody").arg(name));
    ASSERT_TRUE(
        eventually([this] { return lesson().playback().is_settled() && lesson().playback().recording().complete; }));
  }

  void check_and_watch() {
    tap_button("Check and run");
    ASSERT_TRUE(eventually([this] { return says("the answer is"); }));
    lesson().playback().set_speed(20);
    ASSERT_TRUE(eventually([this] { return lesson().playback().stop() != nullptr; }));
  }

  void answer(int question, const QString& number) {
    QStringList keys;
    for (const QChar key : number) keys << key;
    tap_entry(QStringLiteral("Answer %1").arg(question));
    tap_keys(keys << "Done");
  }

  /// All that the screen says, to the eye or to a screen reader.
  QString all_words() {
    QString words = window.windowTitle();
    for (const QWidget* widget : lesson().findChildren<QWidget*>())
      words += widget->accessibleName() + widget->accessibleDescription() + widget->toolTip() +
               widget->property("text").toString() + u'\n';
    return words;
  }

  /// Two questions on the incline example, by touch.
  void make_the_incline_lesson() {
    window.files().open_copy(load_world("examples/incline.freebody"));
    settle();
    actions = 0;
    act_on({"Lesson", "Add a question"});
    tap_button("Speed of A");
    act_on({"Add a question"});
    tap_button("Tension in the rope");
    actions += 2;
    act_on({"New numbers change θ", "New numbers change μ", "Students may move m2"});
  }

  void keep(const QString& name) {
    const QString pictures = qEnvironmentVariable("FREEBODY_PICTURES");
    if (pictures.isEmpty()) return;
    QTest::qWait(400);
    window.grab().save(pictures + u'/' + name + ".png");
  }

  /// The acceleration of the incline example, up the slope.
  static double incline_acceleration(const World& incline) {
    const ParameterValues values(incline);
    const auto given = [&](const char* name) { return values.find(name).value_or(0); };
    return 9.81 * (given("m2") - 2 * std::sin(given("θ")) - 2 * given("μ") * std::cos(given("θ"))) / (2 + given("m2"));
  }
};

TEST_F(Teaching, ATeacherMakesALessonAndThirtyVersionsInTwentyTouches) {
  make_the_incline_lesson();
  const QString pdf = qEnvironmentVariable("FREEBODY_PICTURES", folder.path()) + "/incline.pdf";
  prompts.choose(pdf);
  act_on({"PDF, A4", "Save worksheets…"});
  ASSERT_TRUE(eventually([this] { return window.toast().text() == "Saved 30 versions in incline.pdf"; }));
  EXPECT_LE(actions, 20);
  const QByteArray bytes = QByteArray::fromStdString(read_file(pdf.toStdString()));
  EXPECT_TRUE(bytes.startsWith("%PDF-"));
  EXPECT_EQ(bytes.count("/Type /Page\n"), 32);
  keep("teacher");

  prompts.choose(folder.filePath("key.csv"));
  act_on({"CSV key", "Save worksheets…"});
  ASSERT_TRUE(eventually([this] { return window.toast().text().endsWith("key.csv"); }));
  const QStringList rows =
      QString::fromStdString(read_file(folder.filePath("key.csv").toStdString())).trimmed().split(u'\n');
  ASSERT_EQ(rows.size(), 31);
  for (const QString& row : rows.mid(1)) {
    const QStringList cells = row.split(u',');
    const double angle = qDegreesToRadians(cells[1].toDouble());
    const double acceleration = 9.81 * (3 - 2 * std::sin(angle) - 2 * cells[2].toDouble() * std::cos(angle)) / 5;
    EXPECT_NEAR(cells[3].toDouble(), std::sqrt(3 * acceleration), 1e-8);
    EXPECT_NEAR(cells[4].toDouble(), 3 * (9.81 - acceleration), 1e-8);
  }

  fill("Versions", {"9", "9", "9"});
  act_on({"Save worksheets…"});
  EXPECT_TRUE(eventually([this] { return says("999 versions are asked for, but the steps give only 357"); }));
  act_on({"Preview"});
  EXPECT_TRUE(says("Find the speed of A when A has travelled 1.5"));
  tap_button("Edit");
  EXPECT_TRUE(view().isVisible());
}

// web/tests/lesson.test.ts runs this, and answers in a browser what it leaves in FREEBODY_SHARED.
TEST_F(Teaching, ATeacherMakesALessonAndSharesIt) {
  const QDir shared(qEnvironmentVariable("FREEBODY_SHARED", folder.path()));
  set_link_address(qEnvironmentVariable("FREEBODY_SITE", "https://school.example/"));
  make_the_incline_lesson();
  tap_button("Menu");
  choose("Share as a link…");
  tap_button("Copy link");
  const std::string link = QGuiApplication::clipboard()->text().toStdString();
  EXPECT_EQ(linked_world(link), world());
  write_file(shared.filePath("link.txt").toStdString(), link);
  prompts.choose(shared.filePath("lesson.html"));
  tap_button("Save web page…");
  EXPECT_TRUE(eventually([this] { return says("Saved lesson.html"); }));
}

TEST_F(Teaching, AStudentPredictsWronglyReadsTheWorkingAndGetsNewNumbersRight) {
  make_the_incline_lesson();
  document().edit("", [](World& edited) { edited.questions[0].set(question_key::hint, "Both bodies speed up."); });
  const std::string path = folder.filePath("lesson.freebody").toStdString();
  save_world(world(), path);
  const std::string saved = read_file(path);
  document().open({});
  window.resize(600, 900);
  window.files().open_file(QString::fromStdString(path));
  keep("student-asked");
  for (const char* secret : {"2.95", "20.7", "1.01", "Both bodies"})
    EXPECT_FALSE(all_words().contains(secret)) << secret;
  EXPECT_TRUE(lesson().findChildren<WorldView*>().isEmpty());
  for (const char* tool : {"Play", "Body", "Export", "Menu", "Undo"}) EXPECT_EQ(button(tool), nullptr) << tool;
  tap_button("Check and run");
  EXPECT_TRUE(says("Make your prediction first."));

  answer(1, "4");
  answer(2, "20,7");
  check_and_watch();
  EXPECT_TRUE(says("Not quite. You said 4 m/s, and the answer is 2.95 m/s."));
  EXPECT_TRUE(says("Hint: Both bodies speed up."));
  EXPECT_TRUE(says("Right. You said 20.7 N"));
  keep("student-told");
  const World before = lesson().document().world();
  drag({300, 100}, {200, 160});
  QTest::keyClick(&window, Qt::Key_Delete);
  EXPECT_EQ(lesson().document().world(), before);

  tap_button("Working");
  EXPECT_TRUE(shown<EquationSheet>("Equations").plain().contains("ΣF_∥ = −mg sin θ + T − f = ma_∥"));
  keep("student-working");
  tap_button("New numbers");
  ASSERT_TRUE(eventually([&] { return lesson().document().world() != before; }));
  EXPECT_FALSE(all_words().contains("ΣF"));
  const double acceleration = incline_acceleration(lesson().document().world());
  answer(1, QString::number(std::sqrt(3 * acceleration), 'g', 3));
  answer(2, QString::number(3 * (9.81 - acceleration), 'g', 3));
  check_and_watch();
  EXPECT_FALSE(says("Not quite"));

  tap_button("Hand in");
  QTest::keyClicks(&tap_entry("Your name"), "=1+1");
  tap_button("Copy my answers");
  const QString handed_in = QGuiApplication::clipboard()->text();
  EXPECT_EQ(handed_in.count("Right."), 3);
  EXPECT_TRUE(handed_in.contains("Name: =1+1\n") && handed_in.contains("Try 2"));

  auto& slider = shown<Slider>("m2 slider");
  tap(reach(slider, slider.point_at(0.9)));
  EXPECT_FALSE(all_words().contains("the answer is"));
  prompts.answer = "Cancel";
  EXPECT_TRUE(window.close());
  EXPECT_EQ(read_file(path), saved);
}

TEST_F(Teaching, AfterALessonTheGalleryLeadsBackToTheOpenWorld) {
  window.files().open_copy(load_world("examples/incline.freebody"));
  open_lesson("04-off-a-table", {1280, 800});
  act_on({"Gallery", "Back"});
  EXPECT_NE(button("Body"), nullptr);
}

TEST_F(Teaching, APredictionMayBeAMarkOrASketch) {
  open_lesson("04-off-a-table", {1280, 800});
  answer(1, "0.49");
  tap_button("Mark");
  auto& figure = shown<PredictionFigure>("Figure");
  tap(reach(figure, figure.camera().to_screen({2 * std::sqrt(2.4 / 9.81), 0}) + QPointF(9, 0)));
  keep("mark");
  check_and_watch();
  EXPECT_TRUE(says("Right. You marked"));
  keep("mark-told");

  open_lesson("02-top-of-a-throw", {1280, 800});
  answer(2, "7.3");
  tap_button("Sketch");
  auto& pad = shown<SketchPad>("Sketch");
  drag(reach(pad, {25, 100}), reach(pad, {pad.width() - 25.0, 104}));
  keep("sketch");
  check_and_watch();
  EXPECT_TRUE(says("check the sign. You gave no number"));
  keep("sketch-told");
  tap_button("Gallery");
  open_lesson("02-top-of-a-throw", {1280, 800});
  EXPECT_TRUE(button("Hand in")->isEnabled());
  tap_button("For teachers");
  tap_button("Edit a copy of this lesson");
  EXPECT_EQ(world().questions.size(), 2U);
  EXPECT_TRUE(document().path().isEmpty());
}

TEST_F(Teaching, ARightSketchIsNotToldThatItsNumberIsRight) {
  open_lesson("02-top-of-a-throw", {800, 1280});
  answer(2, "1");
  tap_button("Sketch");
  auto& pad = shown<SketchPad>("Sketch");
  drag(reach(pad, {25, pad.height() * 0.75}), reach(pad, {pad.width() - 25.0, pad.height() * 0.75}));
  check_and_watch();
  EXPECT_TRUE(says("The shape is right. You gave no number"));
  EXPECT_FALSE(says("Right."));
  keep("sketch-right");
}

TEST_F(Teaching, EveryBundledLessonPlaysToItsStop) {
  for (const QFileInfo& file : QDir("examples/lessons").entryInfoList(QDir::Files)) {
    SCOPED_TRACE(file.baseName().toStdString());
    open_lesson(qPrintable(file.baseName()), {1000, 600});
    keep(file.baseName() + "-asked");
    for (std::size_t question = 1; question <= lesson().document().world().questions.size(); ++question)
      type_into(QStringLiteral("Answer %1").arg(question), "12345");
    check_and_watch();
    EXPECT_TRUE(says("Hint:"));
    keep(file.baseName() + "-told");
  }
}

TEST(PrintedFigure, IsGreyAndDoesNotDependOnWhatIsAsked) {
  const auto printed = [](const World& world) {
    const std::shared_ptr<const System> system = compile(world);
    const Snapshot start = Simulation(system).snapshot();
    QImage image(600, 300, QImage::Format_RGB32);
    QPainter painter(&image);
    paint_figure(painter, *system, start, figure_camera(*system, start, {}, image.size()), Ink::BlackAndWhite);
    painter.end();
    return image;
  };
  for (const auto& entry : std::filesystem::directory_iterator("examples/lessons"))
    EXPECT_TRUE(printed(load_world(entry.path())).allGray()) << entry.path();
  World world = load_world("examples/lessons/22-heavy-windlass.freebody");
  World heavier = world;
  heavier.parameters[0].value = 5.0;
  EXPECT_NE(printed(world), printed(heavier));
  for (World* each : {&world, &heavier}) each->questions[0].set(question_key::answer, "bucket.mass");
  EXPECT_EQ(printed(world), printed(heavier));
}

TEST_F(Teaching, ATermOfTheWorkingLightsItsArrowAndTheAccountsFollowThePlayhead) {
  window.files().open_copy(load_world("examples/incline.freebody"));
  play();
  act_on({"Working"});
  auto& sheet = shown<EquationSheet>("Equations");
  const ForceLabel friction{ForceKind::Friction, PartRef{Section::Tracks, 0}};
  tap(reach(sheet, sheet.box_of(friction).center() + QPointF(0, -15)));
  EXPECT_EQ(document().highlighted_force(), friction);
  // m g sin θ d, T d and μ m g cos θ d, for d = 1.5 m.
  ASSERT_TRUE(eventually([this] { return shown<EquationSheet>("Accounts").plain().contains("W_g + W_T + W_f"); }));
  EXPECT_TRUE(shown<EquationSheet>("Accounts")
                  .plain()
                  .contains(QRegularExpression("−14\\.7\\d+ \\+ 31\\.07\\d* − 7\\.6\\d+ = 8\\.71")));
  keep("working");
  act_on({"Level"});
  EXPECT_TRUE(sheet.plain().contains("ΣF_x = T cos θ − N sin θ − f cos θ"));
  act_on({"Copy the working"});
  tap_button("As LaTeX");
  EXPECT_TRUE(QGuiApplication::clipboard()->text().contains(R"(\Sigma F_{x}=T\text{ cos }\theta)"));
  act_on({"Copy the working"});
  tap_button("As a picture");
  EXPECT_GT(QGuiApplication::clipboard()->image().height(), 1000);
  act_on({"Count from here"});
  EXPECT_TRUE(shown<EquationSheet>("Accounts").plain().startsWith("Pause at another moment"));
}

TEST_F(Teaching, GraphsGiveSlopeAreaAndTheRunBefore) {
  open(dropped_ball);
  const auto measured = [this](const char* name) {
    EXPECT_TRUE(eventually([&] { return !shown<GraphProbe>(name).values().empty(); }));
    return shown<GraphProbe>(name).values().at(0);
  };
  playback().seek(0.5);
  act_on({"Graph 1 menu"});
  tap_button("Slope at the playhead");
  EXPECT_NEAR(measured("Slope"), -5, 1e-7);
  EXPECT_EQ(shown<GraphProbe>("Slope").accessibleDescription(), "Slope −5.000 m/s");
  keep("slope");
  act_on({"Graph 1 menu"});
  tap_button("Area from here");
  play();
  // ∫ (5 − 5t²) dt from ½ to 1.
  EXPECT_NEAR(measured("Area"), 25.0 / 24, 1e-9);
  document().edit("", [](World& edited) { edited.parameters[0].value = 8.0; });
  act_on({"Graph 1 menu"});
  tap_button("Full screen");
  settle();
  const GraphCard& card = *all_shown<GraphCard>().at(0);
  EXPECT_GT(card.width(), 1150);
  EXPECT_FALSE(card.plot().drawn_points(1).isEmpty());
  keep("area");
  act_on({"Graph 1 menu"});
  tap_button("Leave full screen");
  act_on({"Add a graph"});
  tap_button("Motion of ball: x, v and a");
  EXPECT_EQ(world().graphs.size(), 4U);
  for (const QSize size : {QSize(600, 800), QSize(1000, 700), QSize(1280, 800), QSize(1920, 1080)}) {
    window.resize(size);
    settle();
    if (button("Graphs") != nullptr) tap_button("Graphs");
    for (const GraphCard* each : all_shown<GraphCard>()) EXPECT_GE(each->plot().height(), 160) << size.width();
  }
}

TEST_F(Teaching, PresentingHasLargeTextSlidersAndNoTools) {
  window.files().open_copy(load_world("examples/incline.freebody"));
  act_on({"Menu"});
  choose("Present");
  for (const char* tool : {"Body", "Stop when…", "Build"}) EXPECT_EQ(button(tool), nullptr) << tool;
  play();
  EXPECT_TRUE(says("Speed of A: 2.95"));
  keep("presenting");
  auto& slider = shown<Slider>("θ slider");
  tap(reach(slider, slider.point_at(0)));
  EXPECT_TRUE(says("θ = 10°"));
  act_on({"Stop presenting"});
  EXPECT_NE(button("Body"), nullptr);
}

TEST_F(Teaching, PresentingSaysWhenFewDigitsHold) {
  window.files().open_copy(parse_world(R"({"freebody": 2, "bodies": [{"name": "A", "position": [3, 5]}],
    "solver": {"integrator": "euler", "dt": 0.004}, "halts": [{"when": "A.y = 0"}], "report": ["A.x"]})"));
  act_on({"Menu"});
  choose("Present");
  play();
  EXPECT_TRUE(eventually([this] { return says("The step is too coarse"); }));
  keep("presenting-coarse");
}

TEST_F(Teaching, TheGalleryGroupsTheLessonsByTopic) {
  act_on({"Gallery", "Lessons"});
  EXPECT_TRUE(says("Lessons: Kinematics") && says("Lessons: Orbits"));
  EXPECT_EQ(button("Projectile"), nullptr);
  keep("course");
  tap_button("Braking distance");
  EXPECT_TRUE(says("A car brakes steadily from 72 km/h"));
}

TEST(MailDraft, HoldsTheWorldAndLetsNoTitleBecomeAHeader) {
  const QByteArray draft =
      QByteArray::fromStdString(mail_draft("Hi\r\nBcc: x", "θ \"1\".freebody", std::string(200, 'w')));
  EXPECT_FALSE(draft.contains("Bcc"));
  EXPECT_TRUE(draft.contains("filename*=UTF-8''%CE%B8%20%221%22.freebody\r\n"));
  EXPECT_EQ(QByteArray::fromBase64(draft.mid(draft.lastIndexOf("\r\n\r\n")).replace("---part---", "")),
            QByteArray(200, 'w'));
}

}  // namespace
}  // namespace fb
