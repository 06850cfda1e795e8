#pragma once

#include <map>
#include <string>

#include "app/features/answer/other_units.h"
#include "app/features/answer/solved_value.h"
#include "app/style/card.h"

namespace fb {

class AnswerCheck;
class Document;
class Jobs;
class Playback;
struct Stop;

/// Why the run stopped and the answer there, with any warnings: in words and three digits, or on request as formulas
/// with all the digits that hold. It shows, hides and sizes itself.
class AnswerCard : public Card {
  Q_OBJECT

 public:
  AnswerCard(Document& document, Playback& playback, Jobs& jobs, QWidget* parent = nullptr);

  /// A line for each thing, with all its digits, as Copy gives it.
  [[nodiscard]] const QString& text() const { return text_; }
  /// The values and the notes, in words and the usual few digits.
  [[nodiscard]] QString in_words() const;

  /// They stay until the world changes.
  void show_solved(const std::vector<SolvedValue>& unknowns);
  /// Makes it a low strip of this width, with two values in a row. With 0, it is a column as narrow as it can be. What
  /// is too tall scrolls.
  void set_room(int strip_width, int greatest_height);

 signals:
  /// It has something else to say or has changed its size, and may need placing.
  void resized();
  void solve_requested();

 private:
  /// Returns whether it has something else to say.
  bool rewrite();
  void refresh();
  [[nodiscard]] QString heading(const Stop* stop) const;
  [[nodiscard]] QString sentence(const Stop* stop) const;
  [[nodiscard]] QString value_text(const Stop& stop, std::size_t line, int most_digits, const ShownUnit& unit) const;
  [[nodiscard]] QString shown_text(const Stop& stop, std::size_t line) const;
  [[nodiscard]] QString solved_text(const SolvedValue& unknown, int digits) const;
  [[nodiscard]] QString line_name(const Stop& stop, std::size_t line) const;
  /// `key` is that under which the taps on its unit are counted.
  QWidget* make_line(const QString& name, const QString& value, const std::string& key);
  void show_again();
  [[nodiscard]] QString reliability_note() const;
  [[nodiscard]] QStringList notes(const Stop* stop) const;
  void fill(const Stop* stop);
  void offer_more();
  QWidget* make_buttons(const Stop* stop);

  Document& document_;
  Playback& playback_;
  AnswerCheck* check_;
  QWidget* content_ = nullptr;
  QString text_;
  std::vector<SolvedValue> solved_;
  int strip_width_ = 0;
  int greatest_height_ = QWIDGETSIZE_MAX;
  bool shows_all_digits_ = false;
  std::map<std::string, std::size_t> unit_taps_;  ///< by formula
};

}  // namespace fb
