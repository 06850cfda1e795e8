#pragma once

#include <QDir>

namespace fb {

/// A folder of the app's own among the user's data. It is made if it can be.
QDir data_folder(const QString& name);

}  // namespace fb
