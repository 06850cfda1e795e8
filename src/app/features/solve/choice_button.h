#pragma once

#include <QAbstractButton>
#include <string>

namespace fb {

class Document;

/// Looks like a field, shows what is chosen, and is tapped to choose again. Its accessible name stays the same.
class ChoiceButton : public QAbstractButton {
  Q_OBJECT

 public:
  explicit ChoiceButton(const QString& name);

  void show_choice(const QString& text);
  [[nodiscard]] QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;
};

/// Chooses a quantity: one of the answer's or the graphs' in one tap, or any other.
class QuantityButton : public ChoiceButton {
  Q_OBJECT

 public:
  QuantityButton(const QString& name, const Document& document, const std::string& formula);

  [[nodiscard]] const std::string& formula() const { return formula_; }

 signals:
  void changed();

 private:
  void offer();
  void choose(const std::string& formula);

  const Document& document_;
  std::string formula_;
};

/// What the world reports and graphs, then the time.
std::vector<std::string> likely_quantities(const Document& document);

}  // namespace fb
