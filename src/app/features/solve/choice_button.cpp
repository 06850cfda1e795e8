#include "app/features/solve/choice_button.h"

#include <QPainter>
#include <algorithm>

#include <utility>
#include "app/forms/quantity_picker.h"
#include "app/forms/quantity_words.h"
#include "app/style/button.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "app/style/theme.h"
#include "document/document.h"
#include "document/instruments.h"
#include "engine/observe/quantity.h"
#include "io/report.h"

namespace fb {

ChoiceButton::ChoiceButton(const QString& name) {
  setAccessibleName(name);
  setAttribute(Qt::WA_Hover);
  setCursor(Qt::PointingHandCursor);
  setFocusPolicy(Qt::TabFocus);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  connect(this, &ChoiceButton::pressed, this, &finish_typing);
}

void ChoiceButton::show_choice(const QString& text) {
  setText(text);
  setShortcut({});
  setAccessibleDescription(text);
}

QSize ChoiceButton::sizeHint() const { return {96, touch_target}; }

void ChoiceButton::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(isDown() ? theme().accent_soft : theme().sunken);
  painter.drawRoundedRect(rect(), corner_radius, corner_radius);
  paint_icon(painter, Icon::Down, QRectF(width() - 26, (height() - 16) / 2.0, 16, 16),
             underMouse() ? theme().text : theme().muted);
  const QRect room = rect().adjusted(12, 0, -28, 0);
  painter.setFont(ui_font(14, QFont::Medium));
  painter.setPen(theme().text);
  painter.drawText(room, Qt::AlignVCenter, painter.fontMetrics().elidedText(text(), Qt::ElideMiddle, room.width()));
  paint_focus_ring(painter, *this, rect(), corner_radius);
}

std::vector<std::string> likely_quantities(const Document& document) {
  constexpr std::size_t most = 8;
  std::vector<std::string> likely;
  for (const Texts& some :
       {answer_formulas(document.world(), *document.system()), graphed_formulas(document.world())}) {
    for (const std::string& formula : some) {
      if (formula != "t" && likely.size() < most && std::ranges::count(likely, formula) == 0) likely.push_back(formula);
    }
  }
  likely.emplace_back("t");
  return likely;
}

QuantityButton::QuantityButton(const QString& name, const Document& document, const std::string& formula)
    : ChoiceButton(name), document_(document) {
  choose(formula);
  connect(this, &QuantityButton::clicked, this, &QuantityButton::offer);
}

void QuantityButton::choose(const std::string& formula) {
  formula_ = formula;
  show_choice(quantity_words(document_.world(), formula));
  emit changed();
}

void QuantityButton::offer() {
  const std::vector<std::string> formulas = likely_quantities(document_);
  QStringList options;
  for (const std::string& formula : formulas) options.append(quantity_words(document_.world(), formula));
  const auto take = [this](const std::string& formula) -> std::optional<InputError> {
    try {
      choose(Quantity(*document_.system(), formula).formula());
    } catch (const InputError& error) {
      return error;
    }
    return std::nullopt;
  };
  offer_choices(*this, options + QStringList(tr("Another…")), static_cast<int>(options.indexOf(text())),
                [this, formulas, take](int index) {
                  if (std::cmp_less(index, formulas.size())) {
                    choose(formulas[static_cast<std::size_t>(index)]);
                  } else {
                    offer_quantities(*this, document_, tr("Choose"), take);
                  }
                });
}

}  // namespace fb
