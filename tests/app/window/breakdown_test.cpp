#include <QLabel>

#include "app/support/window_test.h"
#include "breakdowns/worlds.h"
#include "io/world_file.h"
#include "model/display_kinds.h"
#include "model/edits.h"

namespace fb {
namespace {

class AppBreakdown : public WindowTest {
 protected:
  QString text_in_sight() {
    QCoreApplication::processEvents();
    QStringList texts;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
      if (widget->isVisible()) texts.append(widget->property("text").toString());
    }
    return texts.join(u'\n');
  }

  void expect_nothing_undefined() {
    document().select(PartRef{Section::Bodies, 0});
    const QString text = text_in_sight();
    EXPECT_FALSE(text.contains(QRegularExpression(R"(\b(nan|inf)\b)", QRegularExpression::CaseInsensitiveOption)))
        << text.toStdString();
    for (const BodyState& body : playback().snapshot().bodies) {
      EXPECT_TRUE(is_finite(body.position) && is_finite(body.velocity));
    }
    EXPECT_FALSE(window.grab().isNull());
  }
};

TEST_F(AppBreakdown, StopsAtAFiniteStateAndSaysWhy) {
  for (const std::filesystem::path& path : breakdown_worlds("stops")) {
    SCOPED_TRACE(path);
    window.files().open_file(path.c_str());
    ASSERT_TRUE(eventually([this] {
      playback().set_speed(20);
      playback().play();
      return playback().stop() != nullptr;
    }));
    const QRegularExpression expected(world().settings.get(settings_key::description).c_str());
    document().select(PartRef{Section::Bodies, 0});  // The description, which would match itself, goes out of sight.
    EXPECT_TRUE(eventually([&] { return text_in_sight().contains(expected); })) << text_in_sight().toStdString();
    expect_nothing_undefined();
  }
}

TEST_F(AppBreakdown, ACrawlCanBePausedAndLeft) {
  for (const std::filesystem::path& path : breakdown_worlds("crawls")) {
    SCOPED_TRACE(path);
    World crawler = load_world(path);
    crawler.view.set(view_key::rate, 3.0).set(view_key::duration, 10.0);
    window.files().open_copy(crawler);
    tap_button("Play");
    ASSERT_TRUE(eventually([this] { return playback().lagging_fraction().has_value(); }));
    tap_button("Pause");
    EXPECT_FALSE(playback().is_playing());
    expect_nothing_undefined();
  }
  open(R"({"freebody": 1})");
}

TEST_F(AppBreakdown, DraggingARodToNoLengthIsRefused) {
  open(
      R"({"freebody": 1, "bodies": [{}, {"position": [1, 0]}], "constraints": [{"type": "rod", "between": ["A", "B"]}]})");
  const World before = world();
  const std::optional<InputError> refusal = document().edit({}, [](World& changed) { move_body(changed, 1, {}); });
  EXPECT_EQ(refusal.value_or(InputError("")).place(), "rod rod1");
  EXPECT_EQ(world(), before);
}

}  // namespace
}  // namespace fb
