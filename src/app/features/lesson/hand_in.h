#pragma once

#include <QString>
#include <functional>

#include "app/platform/platform.h"

namespace fb {

/// Offers to copy or save a student's answers, under a name that the student types. `say` is told where they went.
void offer_to_hand_in(QWidget& anchor, Platform platform, const QString& title, const QString& answers,
                      const std::function<void(const QString&)>& say);

}  // namespace fb
