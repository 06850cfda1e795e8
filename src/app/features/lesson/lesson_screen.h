#pragma once

#include <QPointer>
#include <QWidget>

#include "analysis/worksheet.h"
#include "app/features/lesson/lesson_progress.h"
#include "app/platform/background_task.h"
#include "app/platform/platform.h"
#include "app/view/camera.h"
#include "document/document.h"
#include "document/playback.h"

class QLabel;
class QStackedWidget;

namespace fb {

class Button;
class ChipGroup;
class FlickArea;
class Page;
class Pane;
class PredictionFigure;
class QuestionCard;
class Toast;

/// A lesson as a student sees it. It works on a copy of the world, which only its sliders change and nothing saves.
/// Whatever could show an answer is made when the predictions are in, and goes when the numbers change.
class LessonScreen : public QWidget {
  Q_OBJECT

 public:
  /// `way_back` names where its Back button leads. `world` must compile. It keeps up `progress`, which outlives it.
  LessonScreen(const World& world, const QString& way_back, LessonProgress& progress, Platform platform,
               QWidget* parent = nullptr);
  ~LessonScreen() override;

  [[nodiscard]] Document& document() { return document_; }
  [[nodiscard]] Playback& playback() { return playback_; }
  [[nodiscard]] Toast& toast() const { return *toast_; }

 signals:
  void closed();
  void edit_requested();

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void make_top_bar(const QString& way_back);
  void make_bottom_bar();
  void make_questions();
  void fit_tabs();
  void make_cards();
  void show_figure_for(QuestionCard* card);
  void paint_predictions(QPainter& painter, const Camera& camera) const;
  void check();
  void reveal(const ProblemVersion& key, const std::vector<std::vector<double>>& curves);
  void show_the_run();
  void conceal();
  void draw_new_numbers();

  World original_;
  LessonProgress& progress_;
  Platform platform_;
  Document document_;
  Playback playback_;
  BackgroundTask task_;
  Pane* top_bar_;
  QStackedWidget* figures_;
  Pane* side_;
  QStackedWidget* bottom_;
  Toast* toast_;
  PredictionFigure* figure_ = nullptr;
  ChipGroup* tabs_ = nullptr;
  QStackedWidget* pages_ = nullptr;
  FlickArea* questions_ = nullptr;
  Page* page_ = nullptr;
  QWidget* card_holder_ = nullptr;
  QLabel* warnings_ = nullptr;
  Button* back_ = nullptr;
  Button* hand_in_ = nullptr;
  Button* new_numbers_in_list_ = nullptr;
  Button* new_numbers_ = nullptr;
  std::vector<QuestionCard*> cards_;
  QuestionCard* attended_ = nullptr;
  std::vector<QPointer<QWidget>> passing_;  ///< what belongs to the present numbers
  bool is_revealed_ = false;
};

}  // namespace fb
