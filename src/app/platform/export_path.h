#pragma once

#include <QString>

class QWidget;

namespace fb {

/// Asks where to save a file of the kind that `suggested_name` ends in. An empty answer cancels.
QString choose_export_path(QWidget* parent, const QString& suggested_name);

}  // namespace fb
