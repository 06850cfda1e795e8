#pragma once

#include <QTextDocument>
#include <QWidget>

namespace fb {

/// docs/user-guide.md with its pictures, as tall as it is at any width.
class GuidePage : public QWidget {
  Q_OBJECT

 public:
  GuidePage();

  [[nodiscard]] QString text() const { return document_.toPlainText(); }
  [[nodiscard]] bool hasHeightForWidth() const override { return true; }
  [[nodiscard]] int heightForWidth(int width) const override;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void style_text();
  void flow_to(int width) const;

  mutable QTextDocument document_;
  mutable int flowed_width_ = 0;
};

}  // namespace fb
