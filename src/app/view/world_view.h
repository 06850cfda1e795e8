#pragma once

#include <QGraphicsView>
#include <QTimer>
#include <QVariantAnimation>
#include <functional>
#include <map>

#include "app/view/tags.h"
#include "app/view/trails.h"

namespace fb {

class Document;
class Playback;

/// Shows the playback's instant through a camera of its own. It frames the run by itself until the user moves that.
class WorldView : public QGraphicsView {
  Q_OBJECT

 public:
  using Painting = std::function<void(QPainter&, const Scene&)>;

  WorldView(Document& document, Playback& playback, QWidget* parent = nullptr);

  [[nodiscard]] const Camera& camera() const { return camera_; }
  /// What is shown now. Do not keep it across an edit or a frame.
  [[nodiscard]] Scene current_scene() const;
  /// The numbers on it that can be tapped.
  [[nodiscard]] std::vector<Tag> tags() const;

  /// Paints what is on show, less controls and selection, over camera().viewport(). It uses no pixmaps, so suits SVG.
  void paint_picture(QPainter& painter) const;

  /// Whether the world forbids these two.
  [[nodiscard]] bool is_locked() const;
  void pan(QPointF pixels);
  void zoom(double factor, QPointF pivot);
  /// Frames the world's view or its whole run, and goes on doing so.
  void frame_run();
  /// Ends a glide of the camera where it is, so that the world does not slide from under a finger.
  void hold_still();

  /// Room along the edges that controls take, which framing leaves clear. Arrows may reach into the `headroom`, which
  /// is for cards along the top, but the world's parts stay below it.
  void set_insets(const QMarginsF& insets, double headroom);
  /// More room, for a card that would otherwise hide the run. The camera glides clear of it, unless the user has moved
  /// that.
  /// Returns whether it has that room.
  bool reserve(const QMarginsF& room);
  /// Whether to show the height from which the energy bars measure.
  void set_zero_line_shown(bool shown);
  /// Where controls lie over the view, which labels keep away from.
  void set_covered(std::vector<QRectF> covered);
  /// Drawn on top, for a gesture in progress. It may be empty.
  void set_overlay(Painting overlay);
  /// Extra marks of an owner, such as other runs or measured points, over the tracks and under the bodies. They are
  /// cached, so call it again when they change; an empty painting removes them. Framing takes in `extent`.
  void set_marks(const QString& owner, Painting painting, const fb::Box& extent = {});
  /// For a view that is only watched: it has no handles, and its text and lines are this many times their size.
  void show_only(double magnification);
  /// Whether to show where the bodies are going to go.
  void set_forecast_shown(bool shown);

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  struct Marks {
    Painting painting;
    fb::Box extent;
  };

  [[nodiscard]] const Looks& looks() const;
  void add_angles(Scene& shown, const std::vector<QPolygonF>& tracks) const;
  void take_camera();
  void follow_world();
  void paint_scenery(QPainter& painter, const Scene& shown, const std::vector<QRectF>& covered) const;
  void add_layer(const Painting& painting);
  void refresh_backdrop(const Scene& shown);
  void paint_runs(QPainter& painter, const Scene& shown);
  void follow_recording();
  void keep_run_in_view();
  [[nodiscard]] Camera framing_camera() const;
  void glide_to(const Camera& target);
  void set_camera(const Camera& camera);
  void repaint_all();

  Document& document_;
  Playback& playback_;
  Camera camera_;
  QMarginsF insets_;
  QMarginsF reserved_;
  double headroom_ = 0;
  bool zero_line_shown_ = false;
  QVariantAnimation glide_;
  Camera glide_from_;
  Camera glide_target_;
  bool user_moved_camera_ = false;
  double framed_scale_ = 1;  ///< the zoom before the user moved the camera
  bool awaits_first_run_ = true;
  bool was_playing_ = false;
  bool was_locked_ = false;
  fb::Box given_bounds_;
  ArrowScales scales_;

  // Read when first needed, as others may hear of an edit before the view does.
  mutable std::optional<Looks> looks_;
  mutable double energy_zero_ = 0;
  mutable std::shared_ptr<const System> looks_system_;

  std::optional<Scene> painted_;  ///< during a paint event
  QTimer awaiting_run_;
  QPixmap backdrop_;
  bool backdrop_is_stale_ = true;
  std::vector<QPolygonF> backdrop_tracks_;
  std::vector<PartRef> backdrop_culprits_;
  const Recording* backdrop_ghost_ = nullptr;
  TrailCache trails_;
  std::vector<QRectF> covered_;
  Painting overlay_;
  std::map<QString, Marks> marks_;
  bool forecast_shown_ = false;
  bool is_only_shown_ = false;
  double magnification_ = 1;
};

}  // namespace fb
