#pragma once

#include <QScrollArea>

namespace fb {

/// A see-through area whose widget fills its width and scrolls up and down by flick, wheel or keys.
class FlickArea : public QScrollArea {
  Q_OBJECT

 public:
  explicit FlickArea(QWidget* parent = nullptr);

  /// Replaces the content. The old one lives until the event loop runs, since one of its controls may be calling.
  void set_content(QWidget* content);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void fit_content();
};

/// Scrolls the area that it lies in, once its layout has settled.
void scroll_into_sight(QWidget& widget);

}  // namespace fb
