#pragma once

#include <QString>
#include <functional>

class QWidget;

namespace fb {

enum class UnsavedChoice { Save, Discard, Cancel };
enum class ConflictChoice { Replace, SaveAs, Cancel };

/// The only questions that block the app. An empty path cancels.
struct Dialogs {
  std::function<QString()> choose_world_to_open;
  std::function<QString(const QString& suggested_path)> choose_where_to_save;
  std::function<UnsavedChoice(const QString& title)> ask_about_unsaved;
  std::function<ConflictChoice(const QString& file_name)> ask_about_changed_file;
};

Dialogs system_dialogs(QWidget* parent);

}  // namespace fb
