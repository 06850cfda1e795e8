#pragma once

#include <QImage>
#include <QWidget>
#include <optional>
#include <string>

#include "app/platform/platform.h"
#include "formula/input_error.h"

class QLabel;

namespace fb {

class Document;
class Entry;
class QrView;

/// The link to a world as it is now, for the address that the user has set: to copy, as a QR code, or as a web page.
class LinkPanel : public QWidget {
  Q_OBJECT

 public:
  /// Shows one in a popover.
  static LinkPanel* offer(QWidget& anchor, const Document& document, Platform platform);

 signals:
  void message(const QString& text);

 private:
  LinkPanel(const Document& document, Platform platform);

  QWidget* make_code_part();
  QWidget* make_link_part();
  std::optional<InputError> use_address(const QString& typed);
  void show_link();
  [[nodiscard]] QString what_it_opens() const;
  void enlarge_code();
  void save_code();
  void save(const QString& suffix, const std::string& bytes);

  const Document& document_;
  Platform platform_;
  std::string link_;  ///< empty if there is none
  QImage code_;
  Entry* address_;
  QLabel* problem_;
  QLabel* about_;
  QrView* code_view_;
  QWidget* code_part_;
  QWidget* link_part_;
};

}  // namespace fb
