#pragma once

#include <QTimer>
#include <QWidget>

namespace fb {

class BackgroundTask;
class Button;

/// The button that starts a task. While that runs, its progress and Cancel stand in its place.
class TaskBar : public QWidget {
  Q_OBJECT

 public:
  TaskBar(const QString& action, BackgroundTask& task);

 signals:
  void requested();

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void follow_task();

  BackgroundTask& task_;
  Button* start_;
  Button* cancel_;
  QTimer ticker_;
};

}  // namespace fb
