#pragma once

#include <QWidget>
#include <functional>
#include <vector>

#include "app/style/button.h"

class QVBoxLayout;

namespace fb {

class Document;
class Playback;
class WorldView;

/// A column of controls that follow the world. Its owner refreshes it only while the parts it was built for exist.
class Page : public QWidget {
  Q_OBJECT

 public:
  using Refresh = std::function<void()>;

  /// With a view, its controls can use the sizes that things are drawn at.
  Page(Document& document, Playback& playback, WorldView* view = nullptr);

  [[nodiscard]] Document& document() const { return document_; }
  [[nodiscard]] Playback& playback() const { return playback_; }
  [[nodiscard]] WorldView* view() const { return view_; }

  /// Puts a widget beneath the others.
  void add(QWidget* widget);
  /// The same for a widget with padding of its own, such as a ListRow, so that its text lines up.
  void add_flush(QWidget* widget);
  void add_heading(const QString& text);
  /// Adds a button whose icon lines up with the rows.
  Button* add_link(Icon icon, const QString& text, Button::Look look = Button::Look::Link);

  /// Calls `refresh` now and after every edit.
  void follow_world(Refresh refresh);
  /// Calls `refresh` now and for every instant that is shown.
  void follow_frame(Refresh refresh);

  void world_changed() const;
  void frame_changed() const;

  /// Adds a row that folds and unfolds more of the page, which is made when it is first unfolded.
  void add_fold(const QString& title, const std::function<QWidget*()>& make_content);
  /// The titles of the folds that are open. Set them before the folds are added.
  [[nodiscard]] const QStringList& open_folds() const { return open_folds_; }
  void set_open_folds(const QStringList& titles) { open_folds_ = titles; }

 private:
  Document& document_;
  Playback& playback_;
  WorldView* view_;
  QVBoxLayout* column_;
  std::vector<Refresh> world_followers_;
  std::vector<Refresh> frame_followers_;
  QStringList open_folds_;
};

/// Widgets side by side. The one at `stretched` takes the spare room; with none there, it is left at the right.
QWidget* side_by_side(std::initializer_list<QWidget*> widgets, int stretched = -1);
/// Widgets one above another.
QWidget* stacked(const std::vector<QWidget*>& widgets, int gap = 6);

}  // namespace fb
