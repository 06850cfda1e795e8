#include "app/features/preferences/preferences_form.h"

#include "app/forms/form.h"
#include "app/platform/preferences.h"
#include "app/style/chip_group.h"
#include "app/style/label.h"
#include "app/style/popover.h"

namespace fb {

void offer_preferences(QWidget& anchor, Document& document, Playback& playback) {
  auto* page = new Page(document, playback);
  page->add(make_label(Page::tr("Preferences"), TextRole::Title));
  page->add_heading(Page::tr("Theme"));
  // In the order of ThemeChoice.
  auto* themes = new ChipGroup({Page::tr("As the system"), Page::tr("Light"), Page::tr("Dark")});
  themes->choose(static_cast<int>(theme_choice()));
  QObject::connect(themes, &ChipGroup::chosen, themes,
                   [](int index) { prefer_theme(static_cast<ThemeChoice>(index)); });
  page->add(themes);
  page->add_heading(Page::tr("New worlds and bodies"));
  add_draft_fields(*page, draft_subject(*page, preferred_defaults(), prefer_defaults));
  new Popover(anchor, page, 340);
}

}  // namespace fb
