#pragma once

#include <QImage>
#include <QWidget>
#include <string>

namespace fb {

/// The browser build has no library for them.
#ifdef Q_OS_WASM
inline constexpr bool makes_qr_codes = false;
#else
inline constexpr bool makes_qr_codes = true;
#endif

/// Black on white, with a pixel for each square and the blank border that readers need. Null if the text is too long.
QImage qr_code(const std::string& text);

/// Shows a code as large as fits with every square a whole number of the screen's pixels.
class QrView : public QWidget {
  Q_OBJECT

 public:
  explicit QrView(QImage code = {});

  void set_code(QImage code);
  [[nodiscard]] bool hasHeightForWidth() const override { return true; }
  [[nodiscard]] int heightForWidth(int width) const override;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  [[nodiscard]] int pixels_across(int room) const;

  QImage code_;
};

}  // namespace fb
