#pragma once

#include <QPageSize>
#include <string>

#include "analysis/worksheet.h"

namespace fb {

/// A page for each version, in black and white, and then the key on pages of its own. Any thread may call it. Throws
/// AnalysisCancelled.
std::string worksheet_pdf(const Worksheet& sheet, const QString& title, QPageSize::PageSizeId paper, Monitor& monitor);

}  // namespace fb
