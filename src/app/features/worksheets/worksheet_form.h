#pragma once

#include <QWidget>

#include "app/platform/background_task.h"
#include "app/platform/platform.h"

class QLabel;

namespace fb {

class ChipGroup;
class Document;
class Entry;

/// Draws versions of the open world's questions, and saves them as a PDF, as Moodle XML or as a CSV key.
class WorksheetForm : public QWidget {
  Q_OBJECT

 public:
  WorksheetForm(Document& document, Platform platform, QWidget* parent = nullptr);

 signals:
  void saved(const QString& message);

 private:
  QWidget* whole_number_row(const QString& name, Entry*& entry, qulonglong& number, qulonglong least, qulonglong most);
  void draw();
  void save(const QString& suffix, const std::string& bytes, const QString& message);

  Document& document_;
  Platform platform_;
  qulonglong count_ = 30;
  qulonglong seed_ = 1;
  Entry* count_entry_ = nullptr;
  Entry* seed_entry_ = nullptr;
  ChipGroup* format_;
  QLabel* problem_;
  QLabel* warnings_;
  BackgroundTask task_;
};

}  // namespace fb
