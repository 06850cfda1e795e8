#include "app/panels/forms/keypad.h"

#include <QCoreApplication>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QStackedLayout>
#include <algorithm>

#include "app/style/button.h"
#include "app/style/card.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "app/style/theme.h"

namespace fb {
namespace {

constexpr int key_columns = 5;
constexpr int key_rows = 4;
constexpr int shadow_room = 18;
constexpr QSize key_size(50, touch_target);

}  // namespace

Keypad* Keypad::open_for(QLineEdit& field, const QStringList& names) {
  for (Keypad* open : field.window()->findChildren<Keypad*>(Qt::FindDirectChildrenOnly)) open->close();
  auto* keypad = new Keypad(field, names);
  keypad->place();
  keypad->show();
  return keypad;
}

void Keypad::show_refusal(const QString& reason) {
  refusal_->setText(reason);
  refusal_->show();
  place();
}

Keypad::Keypad(QLineEdit& field, const QStringList& names)
    : QWidget(field.window()),
      field_(&field),
      refusal_(make_label({}, TextRole::Error, this)),
      pages_(new QStackedLayout) {
  setAttribute(Qt::WA_DeleteOnClose);
  setAttribute(Qt::WA_NoMousePropagation);
  setContentsMargins(shadow_room, shadow_room, shadow_room, shadow_room);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  // A finger cannot hover for the field's tooltip, so its help is given here.
  if (const QString help = field.accessibleDescription(); !help.isEmpty()) {
    QLabel* label = make_label(help, TextRole::Note);
    label->setContentsMargins(14, 10, 14, 0);
    column->addWidget(label);
  }
  refusal_->setContentsMargins(14, 10, 14, 0);
  refusal_->hide();
  column->addWidget(refusal_);
  column->addLayout(pages_);
  add_page(QStringLiteral("7 8 9 / ( 4 5 6 * ) 1 2 3 - ^ 0 . e + °").split(u' '), tr("f(x)"));
  QStringList words = QStringLiteral("sin( cos( tan( sqrt( π exp( ln( abs( step( g").split(u' ');
  words += (names + QStringLiteral(", < > =").split(u' ')).mid(0, 2 * qsizetype{key_columns});
  add_page(words, tr("123"));
  field.installEventFilter(this);
}

void Keypad::add_page(const QStringList& keys, const QString& other_page) {
  auto* page = new QWidget;
  auto* grid = new QGridLayout(page);
  grid->setContentsMargins(8, 8, 8, 8);
  grid->setSpacing(4);
  const auto add = [&](Button* key, int row, int column, auto action) {
    key->setFocusPolicy(Qt::NoFocus);
    key->setFixedSize(key_size);
    grid->addWidget(key, row, column);
    connect(key, &Button::clicked, this, action);
  };
  for (int index = 0; index < keys.size(); ++index) {
    const QString& text = keys[index];
    const bool is_function = text.size() > 1 && text.endsWith(u'(');
    auto* key = new Button(is_function ? text.chopped(1) : text, Button::Look::Filled);
    if (text.size() == 1) key->setFont(ui_font(17, QFont::Medium));
    add(key, index / key_columns, index % key_columns, [this, text] { press(Qt::Key_unknown, text); });
  }
  add(Button::icon_only(Icon::Backspace, tr("Backspace"), Button::Look::Filled), 0, key_columns,
      [this] { press(Qt::Key_Backspace); });
  add(new Button(other_page, Button::Look::Soft), 1, key_columns,
      [this] { pages_->setCurrentIndex(1 - pages_->currentIndex()); });
  add(Button::icon_only(Icon::Close, tr("Cancel"), Button::Look::Filled), 2, key_columns,
      [this] { press(Qt::Key_Escape); });
  add(Button::icon_only(Icon::Check, tr("Done"), Button::Look::Primary), key_rows - 1, key_columns,
      [this] { press(Qt::Key_Return); });
  pages_->addWidget(page);
}

void Keypad::press(Qt::Key key, const QString& text) {
  if (!field_) return;
  QKeyEvent event(QEvent::KeyPress, key, Qt::NoModifier, text);
  QCoreApplication::sendEvent(field_, &event);
}

void Keypad::place() {
  if (!field_) return;
  layout()->invalidate();
  const int wide = pages_->sizeHint().width() + 2 * shadow_room;
  resize(wide, hasHeightForWidth() ? heightForWidth(wide) : sizeHint().height());
  const QRect field(field_->mapTo(parentWidget(), QPoint()), field_->size());
  const QSize room = parentWidget()->size();
  constexpr int gap = 6;
  const int below = field.bottom() + gap - shadow_room;
  const int top = below + height() - shadow_room <= room.height() ? below : field.top() - gap - height() + shadow_room;
  const int left = std::min(field.center().x() - width() / 2, room.width() - width() + shadow_room / 2);
  move(std::max(left, 0), std::max(top, 0));
}

void Keypad::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  paint_shadow(painter, contentsRect());
  paint_card(painter, contentsRect());
}

bool Keypad::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::FocusOut || event->type() == QEvent::Hide) close();
  return QWidget::eventFilter(watched, event);
}

}  // namespace fb
