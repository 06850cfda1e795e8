#pragma once

#include <QWidget>
#include <functional>
#include <vector>

class QVBoxLayout;

namespace fb {

class Document;
class Playback;

/// A column of controls that follow the world. Its owner refreshes it only while the parts it was built for exist.
class Page : public QWidget {
  Q_OBJECT

 public:
  using Refresh = std::function<void()>;

  Page(Document& document, Playback& playback);

  [[nodiscard]] Document& document() const { return document_; }
  [[nodiscard]] Playback& playback() const { return playback_; }

  /// Puts a widget beneath the others.
  void add(QWidget* widget);
  /// The same for a widget with padding of its own, such as a ListRow, so that its text lines up.
  void add_flush(QWidget* widget);
  void add_heading(const QString& text);

  /// Calls `refresh` now and after every edit.
  void follow_world(Refresh refresh);
  /// Calls `refresh` now and for every instant that is shown.
  void follow_frame(Refresh refresh);

  void world_changed() const;
  void frame_changed() const;

  /// Whether the rarely used fields are unfolded.
  [[nodiscard]] bool is_unfolded() const { return unfolded_; }
  void set_unfolded(bool unfolded) { unfolded_ = unfolded; }

 private:
  Document& document_;
  Playback& playback_;
  QVBoxLayout* column_;
  std::vector<Refresh> world_followers_;
  std::vector<Refresh> frame_followers_;
  bool unfolded_ = false;
};

/// Widgets side by side. The one at `stretched` takes the spare room; with none there, it is left at the right.
QWidget* side_by_side(std::initializer_list<QWidget*> widgets, int stretched = -1);
/// Widgets one above another.
QWidget* stacked(const std::vector<QWidget*>& widgets, int gap = 6);

}  // namespace fb
