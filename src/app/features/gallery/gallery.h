#pragma once

#include <QHash>
#include <QStringList>
#include <QWidget>
#include <memory>

#include "app/platform/platform.h"
#include "model/world.h"

class QLabel;
class QLineEdit;

namespace fb {

class Button;
class CardSection;
class ChipGroup;
class Toast;
struct OwnWorlds;

/// The user's library and recent worlds, and the examples, by topic and by search.
class Gallery : public QWidget {
  Q_OBJECT

 public:
  explicit Gallery(Platform platform, QWidget* parent = nullptr);

  [[nodiscard]] Toast& toast() const { return *toast_; }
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
  CardSection* course_section(const QString& topic);
  void load_own_worlds();
  void show_own_worlds(const OwnWorlds& worlds);
  void filter();

  Storage& storage_;
  std::unique_ptr<JobQueue> example_painter_;
  std::unique_ptr<JobQueue> own_painter_;  ///< apart, so that a slow world of the user's holds up no example
  QLineEdit* search_;
  QWidget* back_ = nullptr;
  QLabel* headline_ = nullptr;
  Button* paste_ = nullptr;
  Button* open_ = nullptr;
  ChipGroup* topics_;
  QStringList topic_names_;
  CardSection* library_;
  CardSection* recent_;
  CardSection* examples_;
  QWidget* course_;
  QHash<QString, CardSection*> course_sections_;  ///< by topic
  QLabel* nothing_found_;
  Toast* toast_;
};

}  // namespace fb
