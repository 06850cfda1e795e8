#pragma once

#include <QString>
#include <vector>

#include "document/document.h"

namespace fb {

class WorldView;
struct Recording;

/// Something in a run that is probably not meant, and the edit that would put it right.
struct Doubt {
  QString text;
  QString remedy;
  Document::Change fix;
};

std::vector<Doubt> doubts_about(const Document& document, const Recording& recording, const WorldView& view);

}  // namespace fb
