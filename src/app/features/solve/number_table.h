#pragma once

#include <QWidget>

#include "io/table.h"

namespace fb {

/// The first rows of a table, as tall as they need. Its description holds the same cells as text.
class NumberTable : public QWidget {
  Q_OBJECT

 public:
  NumberTable(const QString& name, Table table, std::size_t most_rows);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  Table table_;
  std::size_t hidden_rows_;
};

}  // namespace fb
