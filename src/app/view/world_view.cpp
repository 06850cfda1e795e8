#include "app/view/world_view.h"

#include <QGraphicsItem>
#include <algorithm>
#include <utility>

#include "app/document/document.h"
#include "app/document/playback.h"
#include "app/style/theme.h"
#include "app/view/diagram.h"
#include "app/view/framing.h"
#include "app/view/painters.h"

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
  setAccessibleName(tr("World view"));

  add_layer(std::bind_front(&WorldView::paint_backdrop, this));
  add_layer(std::bind_front(&WorldView::paint_runs, this));
  add_layer(paint_links);
  add_layer(paint_bodies);
  add_layer(paint_arrows);
  add_layer([this](QPainter& painter, const Scene& shown) {
    paint_labels(painter, shown, covered_, backdrop_tracks_);
    if (overlay_) overlay_(painter, shown);
  });

  glide_.setStartValue(0.0);
  glide_.setEndValue(1.0);
  glide_.setDuration(280);
  glide_.setEasingCurve(QEasingCurve::OutCubic);
  connect(&glide_, &QVariantAnimation::valueChanged, this,
          [this](const QVariant& fraction) { set_camera(glide_from_.toward(glide_target_, fraction.toDouble())); });

  connect(&document, &Document::opened, this, [this] {
    awaits_first_run_ = true;
    user_moved_camera_ = false;
  });
  connect(&document, &Document::selection_changed, this, &WorldView::repaint_all);
  connect(&theme_notifier(), &ThemeNotifier::changed, this, &WorldView::repaint_all);
  connect(&playback, &Playback::recording_changed, this, &WorldView::follow_recording);
  connect(&playback, &Playback::frame_changed, viewport(), qOverload<>(&QWidget::update));
  connect(&playback, &Playback::state_changed, this, [this] {
    if (!std::exchange(was_playing_, playback_.is_playing()) && was_playing_) keep_run_in_view();
    viewport()->update();
  });
}

void WorldView::add_layer(const Painting& painting) {
  scene()->addItem(new LayerItem([this, painting](QPainter& painter) {
    if (painted_) painting(painter, *painted_);
  }));
}

Scene WorldView::current_scene() const {
  Scene shown(document_.world(), *document_.system(), playback_.snapshot(), camera_);
  shown.scales = scales_;
  // A runaway's arrow stops growing, but not while a finger is pulling it.
  for (std::size_t body = 0; body < shown.discs.size() && !forecast_shown_; ++body) {
    const double longest = 2.6 * comfortable_arrow_length(camera_);
    shown.scales.velocity = std::min(shown.scales.velocity, longest / norm(shown.snapshot.bodies[body].velocity));
  }
  shown.selection = document_.selection();
  shown.highlighted_force = document_.highlighted_force();
  shown.editable = !playback_.is_playing();
  if (const Stop* stop = playback_.stop()) shown.culprits = stop->culprits();
  return shown;
}

void WorldView::paintEvent(QPaintEvent* event) {
  painted_.emplace(current_scene());
  QGraphicsView::paintEvent(event);
  painted_.reset();
}

void WorldView::paint_scenery(QPainter& painter, const Scene& shown, const std::vector<QRectF>& covered) const {
  painter.fillRect(camera_.viewport(), theme().canvas);
  painter.setRenderHint(QPainter::Antialiasing);
  paint_grid(painter, shown);
  paint_tracks(painter, shown);
  paint_halt_lines(painter, shown);
  paint_coordinates(painter, shown, covered);
  for (const auto& [owner, marks] : marks_) {
    painter.save();
    marks.painting(painter, shown);
    painter.restore();
  }
  if (const Recording* ghost = playback_.ghost()) {
    painter.setOpacity(0.18);
    paint_trails(painter, shown, *ghost, {0, ghost->times.size()}, TrailStyle::Solid);
    painter.setOpacity(1);
  }
}

void WorldView::paint_picture(QPainter& painter) const {
  Scene shown = current_scene();
  shown.selection.reset();
  shown.editable = false;
  painter.save();
  painter.setClipRect(camera_.viewport());
  paint_scenery(painter, shown, {});
  painter.setOpacity(0.5);
  paint_trails(painter, shown, playback_.recording(), {0, playback_.recording().count_until(playback_.time())},
               TrailStyle::Solid);
  painter.setOpacity(1);
  paint_links(painter, shown);
  paint_bodies(painter, shown);
  paint_arrows(painter, shown);
  paint_labels(painter, shown, {}, tracks_on_screen(shown));
  painter.restore();
}

void WorldView::paint_backdrop(QPainter& painter, const Scene& shown) {
  if (backdrop_.isNull() || backdrop_.devicePixelRatio() != painter.device()->devicePixelRatio() ||
      backdrop_culprits_ != shown.culprits) {
    backdrop_culprits_ = shown.culprits;
    backdrop_ = blank_picture(painter, camera_);
    QPainter fresh(&backdrop_);
    paint_scenery(fresh, shown, covered_);
    backdrop_tracks_ = tracks_on_screen(shown);
  }
  painter.drawPixmap(0, 0, backdrop_);
}

void WorldView::paint_runs(QPainter& painter, const Scene& shown) {
  const Recording& recording = playback_.recording();
  trails_.paint(painter, shown, recording);
  if (!forecast_shown_) return;
  painter.setOpacity(0.7);
  paint_trails(painter, shown, recording, {0, samples_worth_framing(recording)}, TrailStyle::Dotted);
}

void WorldView::follow_recording() {
  const Recording& recording = playback_.recording();
  const fb::Box bounds = view_bounds(document_.world(), {});
  const bool bounds_changed = bounds.low != given_bounds_.low || bounds.high != given_bounds_.high;
  given_bounds_ = bounds;
  if (awaits_first_run_) {
    hold_still();
    if (!user_moved_camera_) camera_ = framing_camera();
    scales_ = arrow_scales(recording, camera_, std::nullopt);
    awaits_first_run_ = !recording.complete && !playback_.is_playing();
  } else if (bounds_changed) {
    frame_run();
  } else if ((recording.complete || playback_.is_playing()) && !forecast_shown_) {
    if (recording.complete) scales_ = arrow_scales(recording, camera_, scales_);
    const Scene shown = current_scene();
    const bool all_in_view = std::ranges::all_of(shown.discs, std::bind_front(&Scene::is_in_view, &shown));
    if (playback_.stop() != nullptr || !all_in_view) keep_run_in_view();
  }
  repaint_all();
}

Camera WorldView::framing_camera() const {
  const World& world = document_.world();
  fb::Box region = interesting_region(world, *document_.system(), playback_.snapshot(), playback_.recording());
  for (const auto& [owner, marks] : marks_) {
    if (marks.extent.is_empty()) continue;
    region.include(marks.extent.low);
    region.include(marks.extent.high);
  }
  const QRectF free = camera_.viewport().marginsRemoved(insets_);
  // Bounds from the file have their own margin. A run needs one for arrows and labels, most of all for weights below.
  const double room = given_bounds_.is_empty() ? comfortable_arrow_length(camera_) : 16;
  Camera framing = camera_;
  framing.frame(view_bounds(world, region), free.adjusted(room, 0.7 * room, -1.2 * room, -1.25 * room - 24));
  return framing;
}

void WorldView::keep_run_in_view() {
  if (user_moved_camera_ || !given_bounds_.is_empty()) return;
  const fb::Box run =
      interesting_region(document_.world(), *document_.system(), playback_.snapshot(), playback_.recording());
  const QRectF needed(camera_.to_screen({run.low.x, run.high.y}), camera_.to_screen({run.high.x, run.low.y}));
  if (!camera_.viewport().marginsRemoved(insets_).contains(needed.adjusted(-20, -20, 20, 20)))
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

void WorldView::pan(QPointF pixels) {
  hold_still();
  user_moved_camera_ = true;
  camera_.pan(pixels);
  repaint_all();
}

void WorldView::zoom(double factor, QPointF pivot) {
  hold_still();
  user_moved_camera_ = true;
  camera_.zoom(factor, pivot);
  repaint_all();
}

void WorldView::set_camera(const Camera& camera) {
  camera_ = camera;
  repaint_all();
}

void WorldView::repaint_all() {
  backdrop_ = {};
  trails_.clear();
  viewport()->update();
}

void WorldView::resizeEvent(QResizeEvent* event) {
  QGraphicsView::resizeEvent(event);
  setSceneRect(viewport()->rect());
  camera_.resize(viewport()->size());
  set_insets(insets_);
}

void WorldView::set_insets(const QMarginsF& insets) {
  insets_ = insets;
  hold_still();
  set_camera(user_moved_camera_ ? camera_ : framing_camera());
  scales_ = arrow_scales(playback_.recording(), camera_, std::nullopt);
}

void WorldView::set_covered(std::vector<QRectF> covered) {
  covered_ = std::move(covered);
  backdrop_ = {};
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

void WorldView::set_forecast_shown(bool shown) {
  scales_ = current_scene().scales;
  forecast_shown_ = shown;
  follow_recording();
}

}  // namespace fb
