#pragma once

#include <optional>

#include "app/features/recovery/recovery_file.h"

class QWidget;

namespace fb {

/// Lists all abandoned work, if there is any, and returns the piece that the user wants back. What is neither
/// recovered nor discarded stays for another time.
std::optional<AbandonedWork> offer_abandoned_work(QWidget& window);

}  // namespace fb
