#include "app/features/gallery/gallery_card.h"
#include "app/support/panel_test.h"

namespace fb {
namespace {

using GalleryTest = PanelTest;

TEST_F(GalleryTest, TopicsAndSearchNarrowTheCards) {
  tap_button("Orbits");
  EXPECT_NE(button("Kepler's orbit"), nullptr);
  EXPECT_EQ(button("Projectile"), nullptr);
  tap_button("All");
  shown<QLineEdit>("Search").setText("PULLEYS atwood");
  EXPECT_EQ(all_shown<GalleryCard>(), QList{&shown<GalleryCard>("Atwood machine")});
  shown<QLineEdit>("Search").setText("quantum");
  EXPECT_TRUE(says("Nothing matches"));
}

TEST_F(GalleryTest, EveryExampleGetsAPicture) {
  EXPECT_GE(all_shown<GalleryCard>().size(), 40);
  for (GalleryCard* card : all_shown<GalleryCard>()) {
    card->grab();
    ASSERT_TRUE(eventually([card] { return !card->picture().isNull(); })) << card->text().toStdString();
    QImage blank = card->picture();
    blank.fill(blank.pixel(0, 0));
    EXPECT_NE(card->picture(), blank) << card->text().toStdString();
  }
}

}  // namespace
}  // namespace fb
