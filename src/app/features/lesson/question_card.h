#pragma once

#include <QWidget>
#include <optional>

#include "analysis/marking.h"
#include "app/view/camera.h"

class QLabel;

namespace fb {

class ChipGroup;
class Document;
class Entry;
class SketchPad;

/// One question of a lesson, for one set of numbers: it takes a prediction, and later says how that fared.
class QuestionCard : public QWidget {
  Q_OBJECT

 public:
  enum class Way { Number, Mark, Sketch };

  QuestionCard(const Document& document, std::size_t question, QWidget* parent = nullptr);

  [[nodiscard]] Way way() const;
  /// Its own, for the screen to show where there is room to draw. Null if the answer has no curve.
  [[nodiscard]] SketchPad* pad() const { return pad_; }
  /// Shows the present numbers, with no prediction made.
  void start_afresh();
  void take_mark(Vec2 place, double reach);
  /// If not, it says what is missing.
  bool check_is_ready();
  /// Says how the prediction fared. `curve` is the answer at the middle of each column of a sketch.
  void reveal(const KeyAnswer& key, const std::vector<double>& curve);
  /// The question, the prediction and the verdict, once it is revealed.
  [[nodiscard]] QString record() const;
  /// A line where the student expects a body to be, if the prediction is of that.
  void paint_prediction(QPainter& painter, const Camera& camera) const;

 signals:
  /// The student has turned to it, or chosen another way to answer it.
  void attended();

 private:
  /// An answer that is one coordinate of a body.
  struct Coordinate {
    double Vec2::*axis = nullptr;
    std::optional<std::size_t> from_start_of;
  };

  [[nodiscard]] std::string text(Key<std::string> key) const;
  [[nodiscard]] double origin(const Coordinate& coordinate) const;
  std::optional<InputError> take_number(const QString& typed);
  void show_way();

  const Document& document_;
  std::size_t question_;
  std::string unit_;
  std::optional<Coordinate> coordinate_;
  std::vector<Way> ways_{Way::Number};
  std::optional<double> predicted_;
  double reach_ = 0;
  QLabel* ask_;
  ChipGroup* way_chips_;
  Entry* entry_;
  QLabel* instruction_;
  QLabel* problem_;
  QLabel* verdict_;
  QLabel* hint_;
  SketchPad* pad_ = nullptr;
};

}  // namespace fb
