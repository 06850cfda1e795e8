#pragma once

#include <QStringList>

#include "app/platform/platform.h"
#include "app/style/card.h"

namespace fb {

class Document;
class Page;
class Playback;

/// Where a teacher adds questions, chooses what may change, previews the lesson and saves worksheets.
class LessonPanel : public Pane {
  Q_OBJECT

 public:
  LessonPanel(Document& document, Playback& playback, Platform platform, QWidget* parent = nullptr);

 signals:
  void closed();
  void preview_requested();
  void message(const QString& text);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void follow_world();

  Document& document_;
  Playback& playback_;
  QWidget* holder_;
  Page* page_ = nullptr;  ///< of the questions and the sliders
  QStringList shape_;
};

}  // namespace fb
