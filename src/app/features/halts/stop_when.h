#pragma once

#include <QWidget>
#include <vector>

#include <functional>
#include "engine/core/events.h"
#include "model/part.h"

class QLabel;

namespace fb {

class ChipGroup;
class Document;
class Entry;
class Playback;
class Popover;
class QuantityPicker;

/// Builds a halt or an action by taps. It offers the usual moments for the world, and any other: at a time, when a
/// quantity reaches a value, or on an event.
class StopWhen : public QWidget {
  Q_OBJECT

 public:
  enum class Outcome { Halt, Action };

  /// Opens it in a popover beside `anchor`.
  static void offer(QWidget& anchor, Document& document, const Playback& playback, Outcome outcome);

 private:
  /// In the order of their chips.
  enum class Mode { Time, Quantity, Event };

  StopWhen(QWidget& anchor, Document& document, const Playback& playback, Outcome outcome);

  QWidget* make_halt_list();
  QWidget* make_shortcuts();
  QWidget* make_event_form();
  QWidget* make_footer();
  [[nodiscard]] Mode mode() const;
  void show_mode();
  void list_subjects();
  [[nodiscard]] std::string left_side() const;
  [[nodiscard]] Part halt() const;
  void ask_for_value(const std::string& formula);
  void add(const Part& halt);
  void offer_effects(const Part& moment);

  QWidget& anchor_;
  Document& document_;
  Outcome outcome_;
  std::function<void(World&)> complete_;  ///< of the usual halt that waits for its value
  double suggested_time_;
  Popover* popover_ = nullptr;
  ChipGroup* modes_;
  QuantityPicker* picker_;
  ChipGroup* events_;
  ChipGroup* subjects_;
  QStringList subject_names_;
  QWidget* event_form_ = nullptr;
  QWidget* condition_row_ = nullptr;
  QLabel* left_side_;
  ChipGroup* comparisons_;
  Entry* value_;
  QLabel* reason_;
};

}  // namespace fb
