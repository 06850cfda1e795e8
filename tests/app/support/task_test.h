#pragma once

#include <QRegularExpression>

#include "app/features/answer/answer_card.h"
#include "app/platform/preferences.h"
#include "app/support/panel_test.h"
#include "app/view/world_view.h"
#include "support/strokes.h"

namespace fb {

/// Textbook problems set up from a new world by fingers alone. An action is a tap, a drag, or a value or formula on the
/// keypad. The tap that opens a field counts too. If FREEBODY_PICTURES names a folder, a picture of each step goes
/// there.
class TaskTest : public PanelTest {
 protected:
  TaskTest() {
    window.resize(1280, 800);
    window.files().open_copy({});
    start_afresh();
  }

  void start_afresh() {
    document().open(preferred_world());
    settle();
    view().hold_still();
    actions = 0;
  }

  void act_on(std::initializer_list<const char*> buttons) {
    for (const char* name : buttons) {
      tap_button(name);
      done();
    }
  }
  void act_at(QPointF point) {
    tap(point);
    done();
  }
  void act_along(const QPolygonF& path) {
    wait_a_second();
    press(0, path.front());
    for (const QPointF point : path.mid(1)) slide(0, point);
    lift(0);
    done();
  }
  /// With a finger's wobble. The path has y up, so make its start with `at`.
  void draw(const Turtle& path, unsigned seed) {
    const std::vector<Vec2> stroke = wobbled(path.points(), seed);
    wait_a_second();
    press(0, on_screen(stroke.front()));
    for (const Vec2 point : std::span(stroke).subspan(1)) move_to(0, on_screen(point));
    lift(0);
    done();
  }
  static Vec2 at(QPointF pixel) { return in_world(pixel); }

  /// The number on the figure whose text has this in it.
  void act_on_tag(const QString& text) {
    const std::vector<Tag> tags = view().tags();
    const auto tag = std::ranges::find_if(tags, [&](const Tag& each) { return each.text.contains(text); });
    ASSERT_NE(tag, tags.end()) << text.toStdString();
    act_at(tag->box.center());
  }

  void solve(const char* question) {
    act_on({"Solve", question});
    ASSERT_TRUE(eventually([this] { return window.findChild<AnswerCard*>()->text().contains("Solved"); }));
    settle();
  }

  void key_in(const QStringList& keys) {
    tap_keys(keys + QStringList("Done"));
    done();
  }
  void fill(const QString& field, const QStringList& keys) {
    tap_entry(field);
    done();
    key_in(keys);
  }
  void play() {
    play_to_stop();
    done();
  }

  /// A point that lies these fractions of the way across and down the view.
  QPointF spot(double across, double down) { return {across * view().width(), down * view().height()}; }

  /// `after` is a pattern for what stands before the number.
  double on_card(const QString& formula, const QString& after = {}) {
    const QString text = shown<AnswerCard>("Answer").text();
    const auto line =
        QRegularExpression("\n" + QRegularExpression::escape(formula) + " = " + after + "([−\\d.]+)").match(text);
    EXPECT_TRUE(line.hasMatch()) << text.toStdString();
    return line.captured(1).replace(u'−', u'-').toDouble();
  }

  int actions = 0;

 private:
  void done() {
    ++actions;
    settle();
    if (const QString pictures = qEnvironmentVariable("FREEBODY_PICTURES"); !pictures.isEmpty()) {
      QTest::qWait(400);  // Until the camera has come to rest.
      window.grab().save(QStringLiteral("%1/%2-%3.png")
                             .arg(pictures, testing::UnitTest::GetInstance()->current_test_info()->name())
                             .arg(actions, 2, 10, QChar(u'0')));
    }
    view().hold_still();
  }
};

}  // namespace fb
