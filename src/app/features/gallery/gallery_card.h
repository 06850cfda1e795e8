#pragma once

#include <QAbstractButton>
#include <QImage>

#include "model/world.h"

namespace fb {

class JobQueue;

/// A world's picture, title and question.
class GalleryCard : public QAbstractButton {
  Q_OBJECT

 public:
  /// `file_name` stands in for a missing title. The picture is drawn by `painter`.
  GalleryCard(World world, const QString& file_name, JobQueue& painter);

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const QImage& picture() const { return picture_; }
  [[nodiscard]] QString topic() const;
  /// Whether each of the words occurs in its title, topic or question.
  [[nodiscard]] bool matches(const QString& words) const;

  [[nodiscard]] QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  [[nodiscard]] QSize picture_size() const;
  void draw_picture();

  World world_;
  JobQueue& painter_;
  QImage picture_;
  QSize pictured_size_;  ///< for which the picture is drawn or on its way
};

}  // namespace fb
