#pragma once

#include <QWidget>

class QButtonGroup;

namespace fb {

class AnalysisPanel;
class Document;
class ExportPanel;
class GraphArea;
class HelpPanel;
class Inspector;
class LessonPanel;
class Pane;
class Playback;
class Stage;
class TopBar;
class TransportBar;
class WorkingPanel;
struct Platform;

/// Lays out an open world. In landscape a panel stands beside it and the graphs lie under it; in portrait they take
/// turns in one sheet, so that the world never changes size under a finger.
class Workspace : public QWidget {
  Q_OBJECT

 public:
  enum class Panel { Inspector, Export, Help, Analysis, Working, Lesson };

  Workspace(Document& document, Playback& playback, const Platform& platform, QWidget* parent = nullptr);

  [[nodiscard]] TopBar& top_bar() const { return *top_bar_; }
  [[nodiscard]] Stage& stage() const { return *stage_; }

  void show_panel(Panel panel);

 signals:
  void preview_requested();

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  Pane* make_tabs();
  void connect_analysis();
  void connect_teaching();
  void close_panel();
  void arrange();

  const Document& document_;
  TopBar* top_bar_;
  Stage* stage_;
  QButtonGroup* tab_group_;
  Pane* tabs_;
  GraphArea* graphs_;
  Inspector* inspector_;
  ExportPanel* export_;
  HelpPanel* help_;
  AnalysisPanel* analysis_;
  WorkingPanel* working_;
  LessonPanel* lesson_;
  TransportBar* transport_;
  Panel panel_ = Panel::Inspector;
  bool sheet_open_ = false;
  bool sheet_tall_ = false;
};

}  // namespace fb
