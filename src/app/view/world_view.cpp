#include "app/view/world_view.h"

#include <QGraphicsItem>
#include <algorithm>
#include <utility>

#include "app/style/theme.h"
#include "app/view/angles.h"
#include "app/view/diagram.h"
#include "app/view/framing.h"
#include "app/view/painters.h"
#include "document/document.h"
#include "document/energy_zero.h"
#include "document/playback.h"
#include "engine/core/system.h"
#include "model/display_kinds.h"

namespace fb {
namespace {

// One item paints a whole layer: an item for each body is many times slower in a crowd.
class LayerItem : public QGraphicsItem {
 public:
  explicit LayerItem(std::function<void(QPainter&)> painting) : painting_(std::move(painting)) {}

  [[nodiscard]] QRectF boundingRect() const override { return {0, 0, 1e5, 1e5}; }
  void paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) override {
    painting_(*painter);
  }

 private:
  std::function<void(QPainter&)> painting_;
};

}  // namespace

WorldView::WorldView(Document& document, Playback& playback, QWidget* parent)
    : QGraphicsView(parent), document_(document), playback_(playback) {
  setScene(new QGraphicsScene(this));
  scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
  setViewportUpdateMode(FullViewportUpdate);
  setRenderHint(QPainter::Antialiasing);
  setFrameShape(NoFrame);
  setAlignment(Qt::AlignLeft | Qt::AlignTop);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setInteractive(false);
  // The backdrop covers every pixel, so nothing need be painted beneath it.
  viewport()->setAutoFillBackground(false);
  viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
  setAccessibleName(tr("World view"));

  add_layer([this](QPainter& painter, const Scene& /*shown*/) { painter.drawPixmap(0, 0, backdrop_); });
  add_layer(std::bind_front(&WorldView::paint_runs, this));
  add_layer(paint_zero_line);
  add_layer(paint_angles);
  add_layer(paint_links);
  add_layer(paint_bodies);
  add_layer(paint_annotations);
  add_layer(paint_arrows);
  add_layer(paint_handles);
  add_layer([this](QPainter& painter, const Scene& shown) {
    paint_labels(painter, shown, covered_, backdrop_tracks_);
    if (overlay_) overlay_(painter, shown);
  });

  awaiting_run_.setSingleShot(true);
  awaiting_run_.setInterval(60);
  connect(&awaiting_run_, &QTimer::timeout, viewport(), qOverload<>(&QWidget::update));

  glide_.setStartValue(0.0);
  glide_.setEndValue(1.0);
  glide_.setDuration(280);
  glide_.setEasingCurve(QEasingCurve::OutCubic);
  connect(&glide_, &QVariantAnimation::valueChanged, this,
          [this](const QVariant& fraction) { set_camera(glide_from_.toward(glide_target_, fraction.toDouble())); });

  connect(&document, &Document::opened, this, [this] {
    awaits_first_run_ = true;
    user_moved_camera_ = false;
    reserved_ = {};
  });
  connect(&document, &Document::selection_changed, this, &WorldView::repaint_all);
  connect(&document, &Document::world_changed, this, &WorldView::follow_world);
  connect(&theme_notifier(), &ThemeNotifier::changed, this, [this] {
    looks_system_.reset();
    repaint_all();
  });
  connect(&playback, &Playback::recording_changed, this, &WorldView::follow_recording);
  connect(&playback, &Playback::frame_changed, viewport(), qOverload<>(&QWidget::update));
  connect(&playback, &Playback::state_changed, this, [this] {
    if (std::exchange(was_playing_, playback_.is_playing()) == playback_.is_playing()) return;
    if (was_playing_) keep_run_in_view();
    viewport()->update();
  });
}

void WorldView::add_layer(const Painting& painting) {
  scene()->addItem(new LayerItem([this, painting](QPainter& painter) {
    if (painted_) painting(painter, *painted_);
  }));
}

const Looks& WorldView::looks() const {
  if (!looks_ || looks_system_ != document_.system()) {
    looks_system_ = document_.system();
    energy_zero_ = energy_zero(*looks_system_);
    return looks_.emplace(document_.world());
  }
  return *looks_;
}

Scene WorldView::current_scene() const {
  const World& world = document_.world();
  const bool zoomed = user_moved_camera_ && world.view.get(view_key::zoom_markers);
  Scene shown(world, looks(), *document_.system(), playback_.snapshot(), camera_,
              zoomed ? std::clamp(camera_.scale() / framed_scale_, 0.2, 5.0) : 1);
  shown.scales = scales_;
  if (const std::optional<double> given = shown.looks.force_per_length) shown.scales.force = camera_.scale() / *given;
  // A runaway's arrow stops growing, but not while a finger is pulling it.
  if (!forecast_shown_) {
    double fastest = 0;
    for (const BodyState& body : shown.snapshot.bodies) fastest = std::max(fastest, norm(body.velocity));
    shown.scales.velocity = std::min(shown.scales.velocity, 2.6 * comfortable_arrow_length(camera_) / fastest);
  }
  shown.selection = document_.selection();
  shown.highlighted_force = document_.highlighted_force();
  shown.editable = !playback_.is_playing() && !is_only_shown_;
  if (zero_line_shown_ && shown.system.parameters.gravity() != 0) shown.energy_zero = energy_zero_;
  if (const Stop* stop = playback_.stop()) shown.culprits = stop->culprits();
  return shown;
}

std::vector<Tag> WorldView::tags() const {
  const Scene shown = current_scene();
  LabelPlacer placer = placer_for(shown, arrows_in(shown), covered_, tracks_on_screen(shown));
  return place_tags(shown, placer);
}

void WorldView::paintEvent(QPaintEvent* event) {
  awaiting_run_.stop();
  Scene& shown = painted_.emplace(current_scene());
  refresh_backdrop(shown);
  add_angles(shown, backdrop_tracks_);
  QGraphicsView::paintEvent(event);
  painted_.reset();
}

void WorldView::add_angles(Scene& shown, const std::vector<QPolygonF>& tracks) const {
  shown.angles = ramp_angles(shown, tracks);
  if (!shown.world.view.get(view_key::angles)) return;
  for (const AngleMark& angle : collision_angles(shown, playback_.recording())) shown.angles.push_back(angle);
}

void WorldView::paint_scenery(QPainter& painter, const Scene& shown, const std::vector<QRectF>& covered) const {
  painter.fillRect(camera_.viewport().adjusted(0, 0, 1, 1), shown.colors.canvas);
  painter.setRenderHint(QPainter::Antialiasing);
  paint_grid(painter, shown);
  paint_tracks(painter, shown);
  paint_halt_lines(painter, shown);
  std::vector<QRectF> hidden = covered;
  hidden.push_back(shown.zero_tab().value_or(QRectF()));
  paint_coordinates(painter, shown, hidden);
  for (const auto& [owner, marks] : marks_) {
    painter.save();
    marks.painting(painter, shown);
    painter.restore();
  }
  if (const Recording* ghost = playback_.ghost()) {
    Looks grey = shown.looks;
    for (BodyLook& look : grey.bodies) look.color = blended(shown.colors.canvas, shown.colors.ink, 0.25F);
    Scene faded(shown.world, grey, shown.system, shown.snapshot, camera_, shown.marker_scale);
    faded.selection = shown.selection;
    paint_trails(painter, faded, *ghost, {0, ghost->times.size()}, TrailStyle::Solid);
  }
}

void WorldView::paint_picture(QPainter& painter) const {
  Scene shown = current_scene();
  shown.selection.reset();
  shown.editable = false;
  shown.energy_zero.reset();
  const std::vector<QPolygonF> tracks = tracks_on_screen(shown);
  add_angles(shown, tracks);
  painter.save();
  painter.setClipRect(camera_.viewport());
  paint_scenery(painter, shown, {});
  paint_strobe(painter, shown, playback_.recording());
  painter.setOpacity(trail_opacity);
  paint_trails(painter, shown, playback_.recording(), {0, playback_.recording().count_until(playback_.time())},
               TrailStyle::Solid);
  painter.setOpacity(1);
  paint_angles(painter, shown);
  paint_links(painter, shown);
  paint_bodies(painter, shown);
  paint_annotations(painter, shown);
  paint_arrows(painter, shown);
  paint_labels(painter, shown, {}, tracks);
  painter.restore();
}

void WorldView::refresh_backdrop(const Scene& shown) {
  const double ratio = viewport()->devicePixelRatio() * magnification_;
  if (!backdrop_is_stale_ && backdrop_.devicePixelRatio() == ratio && backdrop_culprits_ == shown.culprits &&
      backdrop_ghost_ == playback_.ghost())
    return;
  backdrop_culprits_ = shown.culprits;
  backdrop_ghost_ = playback_.ghost();
  backdrop_is_stale_ = false;
  const QSize size(qCeil(camera_.viewport().width() * ratio), qCeil(camera_.viewport().height() * ratio));
  if (backdrop_.size() != size) backdrop_ = QPixmap(size);
  backdrop_.setDevicePixelRatio(ratio);
  QPainter painter(&backdrop_);
  paint_scenery(painter, shown, covered_);
  backdrop_tracks_ = tracks_on_screen(shown);
}

void WorldView::paint_runs(QPainter& painter, const Scene& shown) {
  const Recording& recording = playback_.recording();
  paint_strobe(painter, shown, recording);
  trails_.paint(painter, shown, recording, playback_.frame().run);
  if (!forecast_shown_) return;
  painter.setOpacity(0.7);
  paint_trails(painter, shown, recording, {0, samples_worth_framing(recording)}, TrailStyle::Dotted);
}

bool WorldView::is_locked() const { return document_.world().view.get(view_key::lock); }

void WorldView::follow_world() {
  if (std::exchange(was_locked_, is_locked()) != is_locked() && is_locked() && !given_bounds_.is_empty()) frame_run();
  backdrop_is_stale_ = true;
  trails_.clear();
  // The new run is usually moments away, and painting the old one first would only hold it up.
  if (!awaiting_run_.isActive()) awaiting_run_.start();
}

void WorldView::follow_recording() {
  const Recording& recording = playback_.recording();
  const fb::Box bounds = view_bounds(document_.world(), {});
  const bool bounds_changed = bounds.low != given_bounds_.low || bounds.high != given_bounds_.high;
  given_bounds_ = bounds;
  if (awaits_first_run_) {
    hold_still();
    if (!user_moved_camera_) set_camera(framing_camera());
    scales_ = arrow_scales(recording, camera_, std::nullopt);
    awaits_first_run_ = !recording.complete && !playback_.is_playing();
  } else if (bounds_changed) {
    frame_run();
  } else if ((recording.complete || playback_.is_playing()) && !forecast_shown_) {
    if (recording.complete) scales_ = arrow_scales(recording, camera_, scales_);
    const Scene shown = current_scene();
    const bool all_in_view =
        std::ranges::all_of(shown.discs, [this](const Disc& disc) { return camera_.viewport().contains(disc.centre); });
    if (playback_.stop() != nullptr || !all_in_view) keep_run_in_view();
  }
  viewport()->update();
}

Camera WorldView::framing_camera() const {
  const World& world = document_.world();
  fb::Box region = interesting_region(world, looks(), *document_.system(), playback_.snapshot(), playback_.recording());
  for (const auto& [owner, marks] : marks_) {
    if (marks.extent.is_empty()) continue;
    region.include(marks.extent.low);
    region.include(marks.extent.high);
  }
  const QRectF free = camera_.viewport().marginsRemoved(insets_ + reserved_);
  const double share = std::pow(1 - reserved_.bottom() / camera_.viewport().height(), 2);
  // Bounds from the file have their own margin. A run needs one for arrows and labels, most of all for weights below.
  const double room = given_bounds_.is_empty() ? share * comfortable_arrow_length(camera_) : 16;
  const double below = 1.25 * room + 24 * share;
  // A normal force stands as tall as the weight hangs.
  const double for_arrows = given_bounds_.is_empty() && !world.tracks.empty() ? below : 0.7 * room;
  const double above = std::max(for_arrows, headroom_ + (given_bounds_.is_empty() ? 20 : 0));
  Camera framing = camera_;
  framing.frame(view_bounds(world, region), free.adjusted(room, above, -1.2 * room, -below));
  return framing;
}

void WorldView::keep_run_in_view() {
  if (user_moved_camera_ || is_locked() || !given_bounds_.is_empty()) return;
  const fb::Box run =
      interesting_region(document_.world(), looks(), *document_.system(), playback_.snapshot(), playback_.recording());
  const QRectF needed(camera_.to_screen({run.low.x, run.high.y}), camera_.to_screen({run.high.x, run.low.y}));
  if (!camera_.viewport()
           .marginsRemoved(insets_ + reserved_ + QMarginsF(0, headroom_ - 10, 0, 0))
           .contains(needed.adjusted(-20, -20, 20, 20)))
    glide_to(framing_camera());
}

void WorldView::frame_run() {
  user_moved_camera_ = false;
  glide_to(framing_camera());
}

void WorldView::glide_to(const Camera& target) {
  hold_still();
  glide_from_ = camera_;
  glide_target_ = target;
  glide_.start();
}

void WorldView::hold_still() { glide_.stop(); }

void WorldView::take_camera() {
  hold_still();
  if (!std::exchange(user_moved_camera_, true)) framed_scale_ = camera_.scale();
}

void WorldView::pan(QPointF pixels) {
  if (is_locked()) return;
  take_camera();
  camera_.pan(pixels);
  repaint_all();
}

void WorldView::zoom(double factor, QPointF pivot) {
  if (is_locked()) return;
  take_camera();
  camera_.zoom(factor, pivot);
  repaint_all();
}

void WorldView::set_camera(const Camera& camera) {
  if (std::exchange(camera_, camera) != camera) repaint_all();
}

void WorldView::repaint_all() {
  backdrop_is_stale_ = true;
  trails_.clear();
  viewport()->update();
}

void WorldView::resizeEvent(QResizeEvent* event) {
  QGraphicsView::resizeEvent(event);
  camera_.resize(QSizeF(viewport()->size()) / magnification_);
  setSceneRect(camera_.viewport());
  reserved_ = {};
  set_insets(insets_, headroom_);
  repaint_all();
}

void WorldView::set_insets(const QMarginsF& insets, double headroom) {
  insets_ = insets;
  headroom_ = headroom;
  hold_still();
  set_camera(user_moved_camera_ ? camera_ : framing_camera());
  scales_ = arrow_scales(playback_.recording(), camera_, std::nullopt);
}

bool WorldView::reserve(const QMarginsF& room) {
  if (user_moved_camera_) return false;
  if (room.right() <= reserved_.right() && room.bottom() <= reserved_.bottom()) return true;
  if (document_.in_gesture() && forecast_shown_) return false;
  reserved_ = room;
  glide_to(framing_camera());
  return true;
}

void WorldView::set_zero_line_shown(bool shown) {
  if (std::exchange(zero_line_shown_, shown) != shown) repaint_all();
}

void WorldView::set_covered(std::vector<QRectF> covered) {
  if (covered == covered_) return;
  covered_ = std::move(covered);
  backdrop_is_stale_ = true;
  viewport()->update();
}

void WorldView::set_overlay(Painting overlay) {
  overlay_ = std::move(overlay);
  viewport()->update();
}

void WorldView::set_marks(const QString& owner, Painting painting, const fb::Box& extent) {
  marks_.erase(owner);
  if (painting) marks_[owner] = {std::move(painting), extent};
  if (!extent.is_empty() && !user_moved_camera_) glide_to(framing_camera());
  repaint_all();
}

void WorldView::show_only(double magnification) {
  is_only_shown_ = true;
  magnification_ = magnification;
  setTransform(QTransform::fromScale(magnification, magnification));
  given_bounds_ = view_bounds(document_.world(), {});
  awaits_first_run_ = !playback_.recording().complete;
}

void WorldView::set_forecast_shown(bool shown) {
  scales_ = current_scene().scales;
  forecast_shown_ = shown;
  follow_recording();
}

}  // namespace fb
