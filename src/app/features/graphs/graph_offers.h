#pragma once

#include <QString>

#include "model/world.h"

class QWidget;

namespace fb {

class Document;

using GraphOffers = std::vector<std::pair<QString, Part>>;

/// The usual graphs of a part, by name. Some parts have none.
GraphOffers graphs_of(const Document& document, PartRef part);

/// Offers graphs that suit the world and the selection, and any other quantity, beside `anchor`.
void offer_graphs(QWidget& anchor, Document& document);

}  // namespace fb
