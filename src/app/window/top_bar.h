#pragma once

#include <vector>

#include "app/style/card.h"

class QLabel;
class QMenu;

namespace fb {

class Button;
class Document;

/// The way back to the gallery, the world's title, and the commands that are always at hand.
class TopBar : public Pane {
  Q_OBJECT

 public:
  explicit TopBar(Document& document, QWidget* parent = nullptr);

  /// For the commands that have no button.
  [[nodiscard]] QMenu& menu() const { return *menu_; }

 signals:
  void gallery_requested();
  void build_requested();
  void analysis_requested();
  void working_requested();
  void lesson_requested();
  void settings_requested();
  void export_requested();
  void help_requested();

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void show_menu(QWidget& anchor);
  void show_title();

  Document& document_;
  QMenu* menu_;
  QLabel* title_;
  Button* back_;
  std::vector<Button*> commands_;
};

}  // namespace fb
