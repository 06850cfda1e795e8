#pragma once

class QWidget;

namespace fb {

class Document;

/// Offers graphs that suit the world and the selected body, and any other quantity, beside `anchor`.
void offer_graphs(QWidget& anchor, Document& document);

}  // namespace fb
