#pragma once

#include <QCoreApplication>
#include <QScrollArea>

namespace fb {

/// A change climbs one level of nested layouts in each pass, and until the last, widgets stand where no user sees them.
inline void finish_layouts() {
  constexpr int deepest_nesting = 16;
  for (int pass = 0; pass < deepest_nesting; ++pass) QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
}

inline void scroll_to(QWidget& target) {
  for (QWidget* outer = &target; outer != nullptr; outer = outer->parentWidget()) {
    if (auto* area = qobject_cast<QScrollArea*>(outer)) area->ensureWidgetVisible(&target);
  }
}

}  // namespace fb
