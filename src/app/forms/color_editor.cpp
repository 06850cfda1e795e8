#include "app/forms/color_editor.h"

#include <QAbstractButton>
#include <QPainter>

#include "app/style/button.h"
#include "app/style/flow_layout.h"
#include "app/style/label.h"
#include "app/style/theme.h"

namespace fb {
namespace {

class Swatch : public QAbstractButton {
 public:
  explicit Swatch(QColor color) : color_(color) {
    setAccessibleName(color.name());
    setCheckable(true);
    setFocusPolicy(Qt::TabFocus);
  }

  [[nodiscard]] QSize sizeHint() const override { return {touch_target, touch_target}; }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QPointF centre = QRectF(rect()).center();
    painter.setPen(QPen(color_, 2));
    if (isChecked()) painter.drawEllipse(centre, 18, 18);
    painter.setBrush(color_);
    painter.drawEllipse(centre, 13, 13);
    paint_focus_ring(painter, *this, rect(), corner_radius);
  }

 private:
  QColor color_;
};

}  // namespace

QWidget* color_editor(const FieldBinding& binding) {
  auto* editor = new QWidget;
  auto* flow = new FlowLayout(editor, 4);
  for (std::size_t index = 0; index < series_color_count; ++index) {
    const std::string name = series_color(index).name().toStdString();
    auto* swatch = new Swatch(series_color(index));
    flow->addWidget(swatch);
    QObject::connect(swatch, &Swatch::clicked, swatch, [binding, name, swatch] {
      swatch->setChecked(true);
      binding.set(name);
    });
    binding.page().follow_world([binding, swatch, name] { swatch->setChecked(binding.get<std::string>() == name); });
  }
  Entry* entry = binding.make_entry(binding.label(), Entry::Content::Words);
  entry->setPlaceholderText(QStringLiteral("#rrggbb"));
  entry->on_commit([binding](const QString& typed) {
    return binding.try_set(typed.isEmpty() ? std::nullopt : std::optional<Value>(typed.trimmed().toStdString()));
  });
  binding.page().follow_world([binding, entry] { entry->show_value(to_qt(binding.get<std::string>())); });
  flow->addWidget(entry);
  return editor;
}

}  // namespace fb
