#pragma once

#include <QLineEdit>
#include <QPointer>
#include <functional>
#include <optional>

#include "app/forms/keypad.h"
#include "formula/input_error.h"

class QLabel;

namespace fb {

/// A line to type in, with its unit at the right. What is typed is offered on Return or on leaving; if refused, it
/// stays, with the spot marked, until it is mended or Escape is pressed.
class Entry : public QLineEdit {
  Q_OBJECT

 public:
  using Commit = std::function<std::optional<InputError>(const QString& typed)>;
  /// A formula brings up the keypad, with its keys if a finger or a pen tapped it. The system's keyboard then stays
  /// away.
  enum class Content { Formula, Words };

  Entry(const QString& name, Content content, QWidget* parent = nullptr);
  ~Entry() override;

  void on_commit(Commit commit);
  /// Where the reason for a refusal is shown. Several entries may share one label.
  void explain_in(QLabel* label);
  void set_unit(const QString& unit);
  /// Names that the keypad offers.
  void set_names(const QStringList& names) {
    help_.names = [names] { return names; };
  }
  void set_help(FormulaHelp help) { help_ = std::move(help); }
  /// As a tap of a finger does: takes the focus, selects the text and brings up the keys.
  void start_typing();

  /// What the world holds. It does not disturb typing, nor a refused entry unless it has changed.
  void show_value(const QString& text);
  void refuse(const InputError& error);
  [[nodiscard]] bool is_refused() const { return refused_; }

  [[nodiscard]] QSize sizeHint() const override;
  [[nodiscard]] QSize minimumSizeHint() const override;
  [[nodiscard]] QVariant inputMethodQuery(Qt::InputMethodQuery query) const override;

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void focusInEvent(QFocusEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  Keypad& keypad();
  [[nodiscard]] bool has_help() const { return help_.names || help_.check; }
  /// Dead keys need the input method too, so a formula has it as soon as a mouse or a real key is used.
  void allow_input_method(bool allowed);
  void commit();
  void revert();
  void set_refused(bool refused);
  void mark(qsizetype start, qsizetype length);

  Content content_;
  Commit commit_;
  QPointer<QLabel> reason_;
  QPointer<Keypad> keypad_;
  QString unit_;
  QString held_;
  FormulaHelp help_;
  bool refused_ = false;
  bool just_focused_ = false;
  bool has_input_method_;
};

/// The cause of an error as a sentence.
QString reason_of(const InputError& error);

/// Shows the reason in a label, or hides the label if there is no error.
void show_reason(QLabel& label, const std::optional<InputError>& error);

}  // namespace fb
