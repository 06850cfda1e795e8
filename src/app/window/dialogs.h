#pragma once

#include <QString>
#include <functional>

class QWidget;

namespace fb {

enum class UnsavedChoice { Save, Discard, Cancel };

/// The only questions that block the app. An empty path cancels.
struct Dialogs {
  std::function<QString()> choose_world_to_open;
  std::function<QString(const QString& suggested_path)> choose_where_to_save;
  std::function<UnsavedChoice(const QString& title)> ask_about_unsaved;
};

Dialogs system_dialogs(QWidget* parent);

}  // namespace fb
