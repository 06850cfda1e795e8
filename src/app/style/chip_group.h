#pragma once

#include <QStringList>
#include <QWidget>

class QButtonGroup;

namespace fb {

/// Options as wrapping buttons, all in sight, of which one at most is chosen.
class ChipGroup : public QWidget {
  Q_OBJECT

 public:
  explicit ChipGroup(const QStringList& options = {}, QWidget* parent = nullptr);

  /// Leaves none chosen.
  void set_options(const QStringList& options);
  /// As if it were tapped. Does nothing if there is no such option.
  void choose(int index);
  /// -1 if none is chosen.
  [[nodiscard]] int current() const;

 signals:
  void chosen(int index);

 private:
  QButtonGroup* group_;
};

}  // namespace fb
