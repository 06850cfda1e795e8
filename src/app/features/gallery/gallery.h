#pragma once

#include <QStringList>
#include <QThreadPool>
#include <QWidget>

#include "model/world.h"

class QLabel;
class QLineEdit;

namespace fb {

class Button;
class CardSection;
class ChipGroup;
class Toast;

/// The user's library and recent worlds, and the examples, by topic and by search.
class Gallery : public QWidget {
  Q_OBJECT

 public:
  explicit Gallery(QWidget* parent = nullptr);
  ~Gallery() override {
    example_painter_.clear();
    own_painter_.clear();
  }

  [[nodiscard]] Toast& toast() const { return *toast_; }
  /// Puts a file first among the recent worlds, which last in QSettings. Call it after opening or saving one.
  void add_recent(const QString& path);
  /// Offers a way back to the open world, which emits `closed`.
  void set_closable(bool closable);

 signals:
  /// An example, to be opened as a copy.
  void world_chosen(const fb::World& world);
  void file_chosen(const QString& path);
  void new_requested();
  void open_requested();
  void paste_requested();
  void closed();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;

 private:
  QWidget* make_header();
  void load_examples();
  void load_own_worlds();
  void filter();

  QThreadPool example_painter_;
  QThreadPool own_painter_;  ///< apart, so that a slow world of the user's holds up no example
  QLineEdit* search_;
  QWidget* back_ = nullptr;
  Button* paste_ = nullptr;
  ChipGroup* topics_;
  QStringList topic_names_;
  CardSection* library_;
  CardSection* recent_;
  CardSection* examples_;
  QLabel* nothing_found_;
  Toast* toast_;
};

}  // namespace fb
