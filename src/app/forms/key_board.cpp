#include "app/forms/key_board.h"

#include <QGridLayout>
#include <QMap>
#include <QVBoxLayout>
#include <algorithm>

#include "app/style/button.h"
#include "app/style/theme.h"

namespace fb {
namespace {

constexpr QSize wide_key(50, touch_target);

QString key_caption(const QString& text) {
  static const QMap<QString, QString> signs{{"/", "÷"}, {"*", "×"}, {"-", "−"}, {"^", "xʸ"}, {"sqrt", "√"}};
  return signs.value(text, text);
}

Button* without_focus(Button* button) {
  button->setFocusPolicy(Qt::NoFocus);
  return button;
}

}  // namespace

KeyBoard::KeyBoard(int greatest_width)
    : functions_(without_focus(new Button({}, Button::Look::Soft))),
      letters_(without_focus(new Button({}, Button::Look::Soft))) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(4);
  // A # is a place for a key that is no text. Each page has Backspace there at the end of its first row.
  add_page(QStringLiteral("7 8 9 / ( # 4 5 6 * ) ^ 1 2 3 - π sqrt( 0 . e + , °"), 6, wide_key);
  add_page(QStringLiteral("sin( cos( tan( exp( ln( # asin( acos( atan( atan2( log10( abs( min( max( mod( hypot( sgn( "
                          "step( < > = ? : )"),
           6, wide_key);
  const QSize letter_key(std::min(touch_target, (greatest_width + 4) / 10 - 4), touch_target);
  for (const auto& [keys, other] :
       {std::pair(QStringLiteral("q w e r t y u i o # a s d f g h j k l p # z x c v b n m . _ θ φ α β μ ω λ ρ τ #"),
                  Keys::Capitals),
        std::pair(
            QStringLiteral("Q W E R T Y U I O # A S D F G H J K L P # Z X C V B N M . _ && || <= >= != Δ Ω ² ³ #"),
            Keys::Letters)}) {
    QGridLayout* grid = add_page(keys, 10, letter_key);
    Button* shift = without_focus(Button::icon_only(Icon::Up, tr("Shift"), Button::Look::Soft));
    connect(shift, &Button::clicked, this, [this, page = other] { turn_to(page); });
    shift->setFixedSize(letter_key);
    grid->addWidget(shift, 2, 0);
    Button* space = without_focus(new Button(tr("space"), Button::Look::Filled));
    space->setFont(ui_font(11));
    if (space->fontMetrics().horizontalAdvance(space->text()) + 4 > letter_key.width())
      space->setText(QStringLiteral("␣"));
    space->setFixedSize(letter_key);
    connect(space, &Button::clicked, this, [this] { emit typed(QStringLiteral(" ")); });
    grid->addWidget(space, 3, 9);
  }
  column->addWidget(make_commands());
  turn_to(Keys::Digits);
}

QGridLayout* KeyBoard::add_page(const QString& keys, int columns, QSize key_size) {
  auto* grid = new QGridLayout(pages_.emplace_back(new QWidget));
  grid->setContentsMargins({});
  grid->setSpacing(4);
  layout()->addWidget(pages_.back());
  const QStringList texts = keys.split(u' ');
  for (int index = 0; index < texts.size(); ++index) {
    const QString& text = texts[index];
    if (text == u"#") continue;
    const QString name = text.size() > 1 && text.endsWith(u'(') ? text.chopped(1) : text;
    Button* key = without_focus(new Button(key_caption(name), Button::Look::Filled));
    key->setAccessibleName(name);
    key->setFixedSize(key_size);
    if (key->text().size() <= 2 && name != u"ln") key->setFont(ui_font(17, QFont::Medium));
    connect(key, &Button::clicked, this, [this, text] {
      emit typed(text);
      if (shown_ == Keys::Capitals) turn_to(Keys::Letters);
      if (shown_ == Keys::Functions) turn_to(Keys::Digits);
    });
    grid->addWidget(key, index / columns, index % columns);
  }
  Button* erase =
      make_command(Button::icon_only(Icon::Backspace, tr("Backspace"), Button::Look::Soft), Qt::Key_Backspace);
  erase->setFixedSize(key_size);
  erase->setAutoRepeat(true);
  grid->addWidget(erase, 0, columns - 1);
  return grid;
}

Button* KeyBoard::make_command(Button* button, Qt::Key key) {
  connect(without_focus(button), &Button::clicked, this, [this, key] { emit commanded(key); });
  return button;
}

QWidget* KeyBoard::make_commands() {
  auto* commands = new QWidget;
  auto* row = new QHBoxLayout(commands);
  row->setContentsMargins({});
  row->setSpacing(4);
  row->addStretch(1);
  for (Button* key :
       {functions_, letters_, make_command(Button::icon_only(Icon::Back, tr("Cursor left")), Qt::Key_Left),
        make_command(Button::icon_only(Icon::Forward, tr("Cursor right")), Qt::Key_Right),
        make_command(Button::icon_only(Icon::Close, tr("Cancel")), Qt::Key_Escape),
        make_command(Button::icon_only(Icon::Check, tr("Done"), Button::Look::Primary), Qt::Key_Return)}) {
    key->setFixedSize(wide_key);
    row->addWidget(key);
  }
  connect(functions_, &Button::clicked, this,
          [this] { turn_to(shown_ == Keys::Functions ? Keys::Digits : Keys::Functions); });
  connect(letters_, &Button::clicked, this,
          [this] { turn_to(shown_ >= Keys::Letters ? Keys::Digits : Keys::Letters); });
  return commands;
}

void KeyBoard::turn_to(Keys keys) {
  shown_ = keys;
  for (QWidget* page : pages_) page->hide();
  pages_.at(static_cast<std::size_t>(keys))->show();
  functions_->set_label(keys == Keys::Functions ? tr("123") : tr("f(x)"));
  letters_->set_label(keys >= Keys::Letters ? tr("123") : tr("abc"));
  layout()->invalidate();
  emit page_turned();
}

}  // namespace fb
